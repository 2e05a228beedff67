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
from biasindex.read.document import Table


class Marks:
    def __init__(self, reading: Reading, kinds: Mapping[EvidenceKind, Logistic]) -> None:
        self.reading, self.passages = reading, reading.page.passages
        signs = passage_signs(reading.passage_logits)
        self.probabilities = {kind: head.probabilities(signs) for kind, head in kinds.items()}

    def may_have(self, kind: EvidenceKind) -> bool:
        return bool((self.probabilities[kind] > method.NO_AT).any())

    @cached_property
    def sums(self) -> dict[str, float]:
        sums = {}
        for kind, probabilities in self.probabilities.items():
            sums[f"best_{kind}"] = _log_odds(probabilities.max(initial=0))
            sums[f"clear_{kind}"] = _log_clear_count(probabilities)
            sums[kind] = math.log1p(probabilities.sum())
        vague, specific = self.probabilities["vague"], self.probabilities["specific"]
        every_mark = np.concatenate(list(self.probabilities.values()))
        return sums | {
            "marks": _log_clear_count(every_mark),
            "best_mark": _log_odds(every_mark.max(initial=0)),
            "vague_share": _log_odds((vague.sum() + 0.1) / (vague.sum() + specific.sum() + 1)),
            "criticism_of_a_rival": math.log1p(np.maximum(vague, specific) @ self._shares()),
        }

    def _rival_count(self) -> int:
        """Those in the page's ranking, or those that it names at least half as much as its main rival."""
        named = self.reading.rivals
        main = sum(2 * rival.signs >= named[0].signs for rival in named)
        return max(1, main, len(self.reading.ranking.entries) - 1)

    def _shares(self) -> list[float]:
        """A row speaks of every rival if the columns are the products, and any other passage of one."""
        page, rivals = self.reading.page, self._rival_count()
        side_by_side = {
            number
            for number, block in enumerate(page.document.blocks)
            if isinstance(block, Table) and any(map(page.names.owns, block.rows[0][1:]))
        }
        return [1 if passage.block in side_by_side else 1 / rivals for passage in self.passages]


def passage_signs(logits: Floats) -> dict[str, Floats]:
    return dict(zip(EVIDENCE_KINDS, logits.T, strict=True))


def _log_clear_count(probabilities: Floats) -> float:
    """Squaring keeps a long page's many faint marks from adding up to a clear one."""
    return math.log(0.1 + probabilities @ probabilities)


def _log_odds(probability: float) -> float:
    return math.log((probability + 0.005) / (1.005 - probability))
