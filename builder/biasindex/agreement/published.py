"""The reference index's agreement table, worked out again from its own labels and answers."""

import csv
from dataclasses import dataclass

from biasindex import method
from biasindex.agreement.scoring import Flags, agreement_rows
from biasindex.judge.measured import BUNDLED_TABLES, REFERENCE_JUDGE, AgreementTable
from biasindex.judge.share import Share
from biasindex.judge.verdict import Assessment

_BASES = {
    "panel": "panel-adjusted labels (Claude's, replaced where two other models both disagreed)",
    "original": "Claude's original labels",
}


@dataclass(frozen=True, slots=True)
class Reproduction:
    """Our arithmetic on one basis of labels, and the cells that the reference printed for it."""

    basis: str
    table: AgreementTable
    published: dict[str, Share]

    @property
    def differences(self) -> list[str]:
        return [
            f"{row.name}, {self.basis} labels: {row.result}, published as {self.published[row.key]}"
            for row in self.table.rows
            if row.result != self.published[row.key]
        ]


def reproduce_published() -> list[Reproduction]:
    return [Reproduction(basis, _table(basis), _published_cells(basis)) for basis in _BASES]


def _table(basis: str) -> AgreementTable:
    answers = {row["url"]: _assessment(row) for row in _rows("answers.csv")}
    pages = [(_flags(row), answers[row["url"]]) for row in _rows("labels.csv") if row["basis"] == basis]
    measured_on = (
        f"Measured by The Bias Index (thebiasindex.com, by Whimsical, MIT licence) on {len(pages)} "
        f"model-labelled pages that its wording was not tuned on, against {_BASES[basis]}. "
        "Intervals, baselines, precision and recall are worked out from its published answers."
    )
    return AgreementTable(REFERENCE_JUDGE, measured_on, agreement_rows(pages))


def _assessment(row: dict[str, str]) -> Assessment:
    """The reference takes the likeliest page type however sure it is, hence the confidence of 1."""
    return Assessment(row["page_type"], 1, {key: float(row[key]) for key in method.QUESTION_KEYS})


def _flags(row: dict[str, str]) -> Flags:
    if row["page_type"] != method.COMPARISON:
        return None
    return {key: row[key] == "true" for key in method.QUESTION_KEYS}


def _published_cells(basis: str) -> dict[str, Share]:
    rows = (row for row in _rows("published.csv") if row["basis"] == basis)
    return {row["check"]: Share(int(row["count"]), int(row["of"])) for row in rows}


def _rows(name: str) -> list[dict[str, str]]:
    with (BUNDLED_TABLES / "reference" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
