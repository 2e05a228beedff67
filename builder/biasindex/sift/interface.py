"""The one interface that every classifier has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from biasindex.sift.quality import QualityVector
from biasindex.sift.results import SearchResult


@dataclass(frozen=True, slots=True)
class Classified:
    """A vector for each result, in order, and what it took to get them."""

    vectors: Sequence[QualityVector]
    failed: int = 0
    cache_hits: int = 0
    llm_ok: int = 0
    llm_timeouts: int = 0
    llm_other_errors: int = 0
    warnings: tuple[str, ...] = ()


class Classifier(Protocol):
    name: str

    def classify(self, results: Sequence[SearchResult]) -> Classified: ...
