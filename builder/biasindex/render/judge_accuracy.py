"""How far a judge can be trusted, from its measured table."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter

from biasindex import method
from biasindex.judge.measured import BUNDLED_TABLES, AgreementTable, Row, flag_rows
from biasindex.judge.share import Share


@dataclass(frozen=True, slots=True)
class FlagRecord:
    """Over all five questions: the raised flags that were right, and the true flags that were missed."""

    right: Share
    missed: Share
    least_right: tuple[str, Share] | None
    most_missed: tuple[str, Share] | None


@dataclass(frozen=True, slots=True)
class DetectorRecord:
    measured_on: str
    precision: Share
    recall: Share


def flag_record(table: AgreementTable) -> FlagRecord:
    rows = [row for row in table.rows if row.key in method.QUESTION_KEYS]
    right = {row.name: row.precision for row in rows if row.precision and row.precision.of}
    missed = {row.name: _rest(row.recall) for row in rows if row.recall and row.recall.of}
    return FlagRecord(
        Share.total(right.values()),
        Share.total(missed.values()),
        min(
            ((name, share) for name, share in right.items() if share.count < share.of),
            key=_size,
            default=None,
        ),
        max(((name, share) for name, share in missed.items() if share.count), key=_size, default=None),
    )


def checks(table: AgreementTable) -> list[Row]:
    """The table's rows, and those over all five questions."""
    return [*table.rows, *flag_rows(table.rows)]


def blind_shares(sample: Mapping[str, int]) -> dict[str, Share]:
    """From a row of blind_agreement.sql."""
    return {
        "answers": Share(sample["answers_agreed"], sample["answers_decided"]),
        "types": Share(sample["types_agreed"], sample["pages"]),
        "right": Share(sample["flags_right"], sample["flags_raised"]),
        "raised": Share(sample["flags_right"], sample["true_flags"]),
    }


@cache
def self_ranking_record() -> DetectorRecord:
    return TypeAdapter(DetectorRecord).validate_json((BUNDLED_TABLES / "self_ranking.json").read_bytes())


def _rest(share: Share) -> Share:
    return Share(share.of - share.count, share.of)


def _size(named: tuple[str, Share]) -> float:
    return named[1].count / named[1].of
