"""Picks the passages that stand under each answer."""

import numpy as np

from biasindex import method
from biasindex.judge.evidence import evidence_from
from biasindex.judge.local.kinds import Scored
from biasindex.judge.verdict import Evidence, EvidenceKind

_MOST_QUOTES = 3
# The likeliest claim is quoted from the first chance; those after it need the second.
_FIRST_FROM, _MORE_FROM = 0.1, 0.4
CONCESSIONS: dict[str, EvidenceKind] = {
    "best_at_everything": "credit",
    "no_honest_exit": "exit",
    "no_admitted_weakness": "admission",
}


def quotes_for(key: str, chance: float, scored: Scored) -> tuple[Evidence, ...]:
    answer = method.answer_for(chance)
    if key in CONCESSIONS:
        if answer == "yes":
            return _best(scored, "taken_back", side="own" if CONCESSIONS[key] == "admission" else "rival")
        return _best(scored, CONCESSIONS[key])
    if key == "vague_attacks":
        vague, specific = _best(scored, "vague"), _best(scored, "specific")
        return {"yes": vague, "no": specific, "unclear": vague[:2] + specific[:2]}[answer]
    return _best(scored, "specific")[:2] + _best(scored, "vague")[:1] + _best(scored, "admission")[:2]


def _best(scored: Scored, kind: EvidenceKind, side: str = "") -> tuple[Evidence, ...]:
    chances = scored.chances[kind]
    found: dict[Evidence, None] = {}
    for number in np.argsort(-chances, kind="stable"):
        if len(found) == _MOST_QUOTES or chances[number] < (_MORE_FROM if found else _FIRST_FROM):
            break
        if side in ("", scored.claims[number].side):
            found[evidence_from(scored.claims[number].passage, kind)] = None
    return tuple(found)
