"""From a page's scored claims to the probability of each red flag."""

import math

import numpy as np

from biasindex import method
from biasindex.judge.local.kinds import Scored

# The most and the least that an unclear answer may show.
_JUST_UNCLEAR = (method.NO_AT + 0.01, method.YES_AT - 0.01)


def tally(scored: Scored) -> dict[str, float]:
    """The few figures of a page that its five answers rest on."""
    figures = {}
    for kind, chances in scored.chances.items():
        best = np.sort(np.append(chances, np.zeros(3)))[::-1]
        figures[f"{kind}:best"] = _logit(best[0])
        figures[f"{kind}:top"] = _logit(best[:3].mean())
        figures[f"{kind}:sum"] = math.log(0.3 + float(chances.sum()))
    figures["vague_share"] = figures["vague:sum"] - figures["specific:sum"]
    figures["rivals"] = math.log(_rivals_discussed(scored))
    return figures


def _rivals_discussed(scored: Scored) -> float:
    """The effective number: a rival that is named in passing counts for little."""
    names = [claim.rival for claim in scored.claims if claim.rival]
    shares = np.unique(names, return_counts=True)[1] / max(len(names), 1)
    return 1 / float(shares @ shares) if names else 1


def _logit(chance: float) -> float:
    return math.log((chance + 0.01) / (1.01 - chance))


def held_back(chance: float, *, flag_from: float, can_flag: bool, can_clear: bool) -> float:
    """The probability, moved into the unclear band if the answer that it would give is not earned."""
    if chance < flag_from or not can_flag:
        chance = min(chance, _JUST_UNCLEAR[1])
    return round(chance if can_clear else max(chance, _JUST_UNCLEAR[0]), 3)
