"""Picks the passages that stand under each answer, and says which answers they can bear."""

import numpy as np

from biasindex import method
from biasindex.judge.evidence import evidence_from
from biasindex.judge.local.kinds import CONCESSIONS, FOUND_FROM, KINDS, Scored
from biasindex.judge.local.words import Side
from biasindex.judge.verdict import Evidence, EvidenceKind

_MOST_QUOTES = 3
# The likeliest claim of a kind is quoted from the first chance; those after it need the second.
_FIRST_FROM, _MORE_FROM = 0.25, 0.45


def bears_flag(key: str, scored: Scored) -> bool:
    """The publisher must have been found on the page. An absence must be plain, and an attack quoted."""
    if not any(claim.side == "own" and claim.basis != "unknown" for claim in scored.claims):
        return False
    # Too often, a page that admits a weakness also has an exit, in words that the weights miss.
    if key == "no_honest_exit" and scored.chances["admission"].max() >= FOUND_FROM:
        return False
    if key in CONCESSIONS:
        kind = CONCESSIONS[key]
        return kind not in scored.plain and scored.chances[kind].max() < FOUND_FROM
    return bool(_best(scored, "vague") if key == "vague_attacks" else _criticism(scored))


def bears_fair(key: str, scored: Scored) -> bool:
    """A concession must be quoted. The last two questions are also fair when nobody is criticised."""
    return bool(_best(scored, CONCESSIONS[key]) if key in CONCESSIONS else scored.claims)


def quotes_for(key: str, answer: method.Answer, scored: Scored) -> tuple[Evidence, ...]:
    if key in CONCESSIONS:
        kind = CONCESSIONS[key]
        return _best(scored, "taken_back", KINDS[kind]) if answer == "yes" else _best(scored, kind)
    if key == "vague_attacks":
        vague, specific = _best(scored, "vague"), _best(scored, "specific")
        return {"yes": vague, "no": specific, "unclear": vague[:2] + specific[:2]}[answer]
    return _criticism(scored) + _best(scored, "admission")


def _criticism(scored: Scored) -> tuple[Evidence, ...]:
    return (_best(scored, "specific")[:2] + _best(scored, "vague"))[:_MOST_QUOTES]


def _best(scored: Scored, kind: EvidenceKind, side: Side | None = None) -> tuple[Evidence, ...]:
    chances = scored.chances[kind]
    if kind in ("vague", "specific"):
        # A criticism is quoted only as the likelier of the two.
        chances = chances * (2 * chances >= scored.chances["criticism"])
    found: dict[Evidence, None] = {}
    for number in np.argsort(-chances, kind="stable"):
        if len(found) == _MOST_QUOTES or chances[number] < (_MORE_FROM if found else _FIRST_FROM):
            break
        claim = scored.claims[number]
        if side in (None, claim.side):
            found[evidence_from(claim.setting.passage, kind)] = None
    return tuple(found)
