"""From a page's scored claims to the probability of each red flag."""

import math

import numpy as np

from biasindex import method
from biasindex.judge.local.kinds import CONCESSIONS, FOUND_FROM, Scored
from biasindex.judge.local.models import Linear, sigmoid

_LEAST_UNCLEAR, _MOST_UNCLEAR = method.NO_AT + 0.01, method.YES_AT - 0.01
# From this many drawbacks each, rivals have been criticised, and more of them add nothing.
_PLENTY_OF_DRAWBACKS = 2.5
_ROUNDUP_RIVALS = 2.7


def flag_chances(scored: Scored, model: Linear) -> dict[str, float]:
    """One concession settles its question, however one-sided the rest of the page is."""
    chances = dict(zip(method.QUESTION_KEYS, sigmoid(model.logits([tally(scored)]))[0].tolist(), strict=True))
    for key, kind in CONCESSIONS.items():
        if (best := float(scored.chances[kind].max(initial=0))) >= FOUND_FROM:
            chances[key] = min(chances[key], 1 - best)
    return chances


def tally(scored: Scored) -> dict[str, float]:
    """The few figures of a page that its five answers rest on."""
    figures = {}
    # Squaring keeps a long page's many faint claims from adding up to a clear one.
    counts = {kind: float(chances @ chances) for kind, chances in scored.chances.items()}
    for kind, chances in scored.chances.items():
        best = np.sort(np.append(chances, np.zeros(3)))[::-1]
        figures[f"{kind}:best"] = _logit(best[0])
        figures[f"{kind}:best_three"] = _logit(best[:3].mean())
        figures[f"{kind}:count"] = math.log(0.05 + counts[kind])
    vague, specific = (0.3 + float(scored.chances[kind].sum()) for kind in ("vague", "specific"))
    rivals = _rivals_discussed(scored)
    return figures | {
        "vague_share": math.log(vague / specific),
        "plain_exit": "exit" in scored.plain,
        "rivals": math.log(rivals),
        "is_roundup": rivals > _ROUNDUP_RIVALS,
        "drawbacks_a_rival": math.log(0.2 + min(counts["criticism"] / rivals, _PLENTY_OF_DRAWBACKS)),
    }


def _rivals_discussed(scored: Scored) -> float:
    """The effective number: a rival that is named in passing counts for little."""
    names = [claim.rival for claim in scored.claims if claim.rival]
    shares = np.unique(names, return_counts=True)[1] / max(len(names), 1)
    return 1 / float(shares @ shares) if names else 1


def _logit(chance: float) -> float:
    return math.log((chance + 0.01) / (1.01 - chance))


def held_back(chance: float, *, may_flag: bool, may_clear: bool) -> float:
    """The probability, moved into the unclear band if the answer that it would give is not earned."""
    return round(min(max(chance, 0 if may_clear else _LEAST_UNCLEAR), 1 if may_flag else _MOST_UNCLEAR), 3)
