"""An agreement table for a terminal, and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from biasindex.judge.measured import AgreementTable, Row, flag_rows
from biasindex.judge.share import Share

_HEADER = ("Check", "Result", "95% interval", "Target", "Majority", "Precision", "Recall")
LEGEND = (
    "A question's result is agreement on decided answers, on pages that both sides call a comparison.\n"
    "Majority is what always giving the commonest label would score on the same answers.\n"
    "Precision is the share of raised flags that are right; one on a page that is no comparison is wrong.\n"
    "Recall is the share of labelled flags that were raised."
)


def table_text(table: AgreementTable) -> str:
    judge = table.judge
    title = f"Judge {judge.name} ({judge.model}, method {judge.method_version})"
    return "\n".join([title, table.measured_on, "", rows_text(table.rows)])


def rows_text(rows: Sequence[Row]) -> str:
    lines = [_HEADER, *map(_cells, (*rows, *flag_rows(rows)))]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _cells(row: Row) -> tuple[str, ...]:
    return (
        row.name,
        str(row.result),
        row.result.interval_text,
        f"{row.target} {'met' if row.met else 'missed'}",
        row.majority.percent_text if row.majority else "",
        str(row.precision or ""),
        str(row.recall or ""),
    )


def table_json(table: AgreementTable) -> dict[str, Any]:
    return {"judge": asdict(table.judge), "measured_on": table.measured_on, "rows": [*map(_row, table.rows)]}


def _row(row: Row) -> dict[str, Any]:
    shares = {name: _share(getattr(row, name)) for name in ("result", "majority", "precision", "recall")}
    return {"key": row.key, "name": row.name, "target": row.target, "met": row.met} | shares


def _share(share: Share | None) -> dict[str, Any] | None:
    return None if share is None else asdict(share) | {"percent": share.percent, "interval": share.interval}
