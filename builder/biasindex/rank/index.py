"""One edition of the index: the store's runs up to a date, with the named queries of `sql/` on top."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import jinja2
import orjson
import pyarrow as pa

from biasindex import method
from biasindex.company import Company
from biasindex.rank.listing import register_list
from biasindex.store.store import Store

Row = dict[str, Any]

# How much of each long list is shown.
LIMITS = {
    "head_to_heads": 2000,
    "head_to_head_pages": 8,
    "rivals": 8,
    "changed_pages": 6,
    "latest_corrections": 40,
}
_PAGES_A_SLICE = 75_000
# Queries that others build on.
_LAYERS = {
    "editions": "TABLE",
    "quoted_verdicts": "VIEW",
    "correction_texts": "TABLE",
    "corrections": "TABLE",
    "rulings": "TABLE",
    "versions": "TABLE",
    "standings": "TABLE",
    "current_pages": "VIEW",
    "leaderboard": "TABLE",
    "checks": "TABLE",
    "page_changes": "TABLE",
    "moves": "TABLE",
    "mentions": "TABLE",
    "rivalries": "TABLE",
    "open_answers": "TABLE",
}
_GIVEN_CORRECTIONS = pa.schema(
    [(name, pa.string()) for name in ("place", "url", "subject", "value", "reason", "pinned_text")]
    + [("quote", pa.string()), ("column", pa.string()), ("is_check", pa.bool_()), ("blind", pa.bool_())]
    + [("day", pa.date32()), ("before_run", pa.int32()), ("is_sealed", pa.bool_())]
    + [("position", pa.int32())]
)


class Correction(NamedTuple):
    place: str
    url: str
    subject: str
    value: str
    reason: str
    day: date
    pinned_text: str = ""
    # The passage that it rests on. A table row has its header as `column`.
    quote: str = ""
    column: str = ""
    # It may agree with the judge. A blind one was made without seeing the judge's answer.
    is_check: bool = False
    blind: bool = False
    # The run that was held when it was made, so that readers never saw the answer that it changes there.
    before_run: int | None = None
    # The desk found its quote in the text. One typed by hand waits for an update to look.
    is_sealed: bool = False


class PageRecords(NamedTuple):
    """A company's pages, as JSON arrays."""

    scored: bytes = b"[]"
    other: bytes = b"[]"


@cache
def _queries() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("sql")), undefined=jinja2.StrictUndefined
    )
    environment.globals.update(
        method=method,
        limits=LIMITS,
        keys=method.QUESTION_KEYS,
        subjects=method.SUBJECTS,
        qs=method.QUESTION_IDS,
        unread_outcomes=tuple(key for key, reason in method.SKIP_REASONS.items() if reason.unread),
    )
    return environment


def _sql(name: str, **options: bool) -> str:
    return _queries().get_template(f"{name}.sql").render(options)


def _by_company(pages: Iterable[tuple[Any, ...]]) -> Iterator[tuple[str, PageRecords]]:
    for owner, own in groupby(pages, itemgetter(0)):
        other: list[str] = []
        scored: list[str] = []
        for _, is_scored, record in own:
            (scored if is_scored else other).append(record)
        yield owner, PageRecords(*(f"[{','.join(each)}]".encode() for each in (scored, other)))


class Index:
    def __init__(self, database: duckdb.DuckDBPyConnection) -> None:
        self._database = database
        self._unbuilt = dict(_LAYERS)

    def give(self, name: str, table: pa.Table) -> None:
        """A table that the store lacks, for the queries that name it."""
        self._database.register(name, table)

    def rows(self, name: str, **parameters: object) -> list[Row]:
        """A named query's rows as JSON values, so dates are ISO text."""
        return list(self.each_row(name, **parameters))

    def each_row(self, name: str, **parameters: object) -> Iterator[Row]:
        """As `rows`, one at a time. Run no other query until it is spent."""
        query = f"SELECT to_json(found) FROM ({self._query(name)}) AS found"
        return (orjson.loads(row) for (row,) in self._fetched(query, parameters))

    def stream(self, name: str, **parameters: object) -> Iterator[tuple[Any, ...]]:
        """A named query's rows as tuples. Run no other query until it is spent."""
        return self._fetched(self._query(name), parameters)

    def slices(self, pages: str) -> list[Row]:
        """The parameters for a query that takes a slice of the companies at a time, out of the layer `pages`.

        Gathering a million pages' evidence at once exhausts memory.
        """
        ((count,),) = self._fetched(f"SELECT count(*) FROM ({self._query(pages)})")
        slices = count // _PAGES_A_SLICE + 1
        return [{"slices": slices, "slice": number} for number in range(slices)]

    def page_records(self, part: Row) -> Iterator[tuple[str, PageRecords]]:
        """Streams one of `slices`, a company at a time. Run no other query until it is spent."""
        return _by_company(self.stream("page_records", **part))

    def pages_of(self, domains: list[str]) -> dict[str, PageRecords]:
        pages = self.stream("company_pages", domains=domains, slices=1, slice=0)
        return dict.fromkeys(domains, PageRecords()) | dict(_by_company(pages))

    def export(self, download: str, path: Path) -> None:
        """Write a download, such as pages.csv, from its `export_` query."""
        name, _, extension = download.partition(".")
        csv = extension == "csv"
        options = "FORMAT csv" if csv else "FORMAT parquet, COMPRESSION zstd"
        self._database.execute(
            f"COPY ({self._query(f'export_{name}', csv=csv)}) TO ? ({options})", [str(path)]
        )

    def _fetched(self, query: str, parameters: Row | None = None) -> Iterator[Any]:
        result = self._database.execute(query, parameters)
        while batch := result.fetchmany(2048):
            yield from batch

    def _query(self, name: str, **options: bool) -> str:
        return self._prepared(f"FROM {name}" if name in _LAYERS else _sql(name, **options))

    def _prepared(self, query: str) -> str:
        """Build the layers that a query names, so a look-up never pays for history or rivals."""
        for layer in re.findall(r"(?:FROM|JOIN) (\w+)", query):
            if kind := self._unbuilt.pop(layer, None):
                self._database.execute(f"CREATE {kind} {layer} AS {self._prepared(_sql(layer))}")
        return query


@contextmanager
def open_index(
    store: Store,
    corrections: Sequence[Correction] = (),
    *,
    listed: Sequence[Company] | None = None,
    as_of: date | None = None,
    held: bool = False,
) -> Iterator[Index]:
    """Without `listed`, the companies are as the runs stored them."""
    given = [correction._asdict() | {"position": position} for position, correction in enumerate(corrections)]
    with store.connect(held=held) as database:
        database.register("given_corrections", pa.Table.from_pylist(given, schema=_GIVEN_CORRECTIONS))
        database.execute("SET VARIABLE as_of = ?::DATE", [as_of or date.max])
        database.execute(_sql("macros"))
        if listed is None:
            database.execute("CREATE TABLE excluded_pages (domain VARCHAR, url VARCHAR)")
        else:
            database.execute(_sql("listing", **register_list(database, listed)))
        yield Index(database)
