"""What a held run would do to the index, for deciding whether to publish it."""

from collections.abc import Sequence
from dataclasses import dataclass

from biasindex.company import Company
from biasindex.rank.index import Correction, open_index
from biasindex.store.store import Store


@dataclass(frozen=True, slots=True)
class Figures:
    """`standing` is a key of method.STANDINGS."""

    standing: str
    rank: int | None
    red_flags: int
    pages_scored: int


@dataclass(frozen=True, slots=True)
class CompanyReview:
    """`before` is None for a company new to the site."""

    domain: str
    company: str
    before: Figures | None
    after: Figures


def review_held(
    store: Store, corrections: Sequence[Correction] = (), listed: Sequence[Company] | None = None
) -> list[CompanyReview]:
    """A row for each listed company that the held run checked."""
    with open_index(store, corrections, listed=listed, held=True) as index:
        return [
            CompanyReview(
                row["domain"],
                row["company"],
                Figures(**row["before"]) if row["before"]["standing"] else None,
                Figures(**row["after"]),
            )
            for row in index.rows("review")
        ]
