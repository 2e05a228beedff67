"""How likely each passage of a page is to be of each kind, and the sums that the answers rest on."""

import math
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from biasindex import method
from biasindex.judge.local.encoder import Floats
from biasindex.judge.local.heads import Logistic
from biasindex.judge.local.reading import Reading
from biasindex.judge.verdict import EVIDENCE_KINDS, EvidenceKind


class Marks:
    def __init__(self, reading: Reading, kinds: Mapping[EvidenceKind, Logistic]) -> None:
        self.reading, self.passages = reading, reading.page.passages
        signs = passage_signs(reading.passage_logits)
        self.probabilities = {kind: head.probabilities(signs) for kind, head in kinds.items()}

    def may_have(self, kind: EvidenceKind) -> bool:
        return bool((self.probabilities[kind] > method.NO_AT).any())

    @cached_property
    def sums(self) -> dict[str, float]:
        sums = self._rivals()
        for kind, probabilities in self.probabilities.items():
            sums[f"best_{kind}"] = _log_odds(probabilities.max(initial=0))
            sums[kind] = _log_count(probabilities)
        vague, specific = self.probabilities["vague"], self.probabilities["specific"]
        in_prose = np.array([passage.kind != "row" for passage in self.passages], bool)
        every_mark = np.concatenate(list(self.probabilities.values()))
        return sums | {
            "marks": _log_count(every_mark),
            "best_mark": _log_odds(every_mark.max(initial=0)),
            "vague_share": _log_odds((vague.sum() + 0.1) / (vague.sum() + specific.sum() + 1)),
            "criticism": _log_count(np.maximum(vague, specific)),
            "criticism_in_prose": _log_count(np.maximum(vague, specific)[in_prose]),
            "admission_in_prose": _log_count(self.probabilities["admission"][in_prose]),
        }

    def _rivals(self) -> dict[str, float]:
        """How many share the criticism. One that is named in passing counts for little."""
        signs = np.array([rival.signs for rival in self.reading.rivals] or [1])
        return {
            "rivals_named": math.log(signs.sum() ** 2 / (signs @ signs)),
            "rivals_listed": math.log(max(1, len(self.reading.ranking.entries) - 1)),
        }


def passage_signs(logits: Floats) -> dict[str, Floats]:
    return dict(zip(EVIDENCE_KINDS, logits.T, strict=True))


def _log_count(probabilities: Floats) -> float:
    """Squaring keeps a long page's many faint marks from adding up to a clear one."""
    return math.log(0.1 + probabilities @ probabilities)


def _log_odds(probability: float) -> float:
    return math.log((probability + 0.005) / (1.005 - probability))
