"""Reading the rows of a release, from CSV or SQLite, under the names of the weekly CSV's columns."""

import csv
import io
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from biasindex.domains import has_web_scheme
from biasindex.errors import InputError
from biasindex.inputs import as_key, did_you_mean, mistyped, read_text
from biasindex.method import QUESTION_KEYS

# A row's place, for error messages, and its cells.
PlacedRow = tuple[str, dict[str, str]]

MAX_MEGABYTES = 1000
# A mistyped one of these would pass for somebody's own extra column, and what it says would be lost.
_OPTIONAL_COLUMNS = {
    "pages": "title current first_seen last_seen http_status skip_reason methodology model classified_at",
    "companies": "company category status hosts aliases product_names monitored",
}
_REQUIRED_COLUMNS = {"pages": ("domain", "url", "page_type", *QUESTION_KEYS), "companies": ("domain",)}
_MAX_CELL_BYTES = 2**20
_TITLE_ROWS = 30
_SQLITE_NAMES = {
    "slug": "domain",
    "company_slug": "domain",
    "candidates": "candidate_pages",
    **{f"p_{key}": key for key in QUESTION_KEYS},
}
_SQLITE_QUERIES = {
    "companies": "SELECT * FROM companies ORDER BY rowid",
    "pages": """
        SELECT *, julianday(last_seen) IS max(julianday(last_seen)) OVER (PARTITION BY company_slug)
            AS current
        FROM pages ORDER BY rowid""",
}


@contextmanager
def as_file(source: str) -> Iterator[Path]:
    """A path as it is, or an address downloaded to a temporary file."""
    if not has_web_scheme(source):
        yield Path(source)
        return
    from biasindex.importing.download import download

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "release")
        download(source, path, MAX_MEGABYTES * 2**20)
        yield path


def is_sqlite(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def sqlite_rows(path: Path, name: str, table: str) -> Iterator[PlacedRow]:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_CELL_BYTES)
            rows = database.execute(_SQLITE_QUERIES[table])
            columns = [_SQLITE_NAMES.get(column[0], column[0]) for column in rows.description]
            _require(_REQUIRED_COLUMNS[table], columns, f"{name}, table {table}")
            for number, row in enumerate(rows, 1):
                cells = ("" if cell is None else str(cell).strip() for cell in row)
                yield f"{name}, table {table}, row {number}", dict(zip(columns, cells, strict=True))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise InputError(f"{name}: {error}. It is not a whole SQLite release: download it again.") from None


def csv_rows(path: Path, name: str, table: str) -> Iterator[PlacedRow]:
    """Rows are numbered as a spreadsheet shows them, the header included."""
    lines = io.TextIOWrapper(io.BytesIO(read_text(path, MAX_MEGABYTES).encode()), "utf-8", newline="")
    header_at, separator, columns = _find_header(
        list(islice(lines, _TITLE_ROWS)), _REQUIRED_COLUMNS[table], name
    )
    _refuse_mistyped(_OPTIONAL_COLUMNS[table].split(), columns, name)
    number = header_at + 1
    lines.seek(0)
    reader = csv.reader(islice(lines, number, None), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, row in enumerate(reader, header_at + 2):
            cells = [cell.strip() for cell in row]
            if not any(cells):
                continue
            if any(columns[len(cells) :]) or any(cells[len(columns) :]):
                raise InputError(
                    f"{name}, row {number}: {len(cells)} cells under {len(columns)} columns. "
                    "Is the file cut short, or does a cell need quotes?"
                )
            yield f"{name}, row {number}", dict(zip(columns, cells, strict=False))
    except csv.Error as error:
        raise InputError(f"{name}, row {number + 1}: {error}. Check its quotation marks.") from None


def _find_header(lines: list[str], required: tuple[str, ...], name: str) -> tuple[int, str, list[str]]:
    """The line and separator that show most of the required columns."""
    readings = [
        (at, separator, [as_key(cell) for cell in row])
        for at, line in enumerate(lines)
        for separator in ",;\t|"
        for row in csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True)
    ]
    if not readings:
        raise InputError(f"{name} is empty. It needs a header row with: {', '.join(required)}.")
    best = max(readings, key=lambda reading: (len(set(required) & set(reading[2])), len(reading[2])))
    columns = best[2]
    _require(required, columns, name)
    if twice := next((column for column in columns if column and columns.count(column) > 1), None):
        raise InputError(f"{name}: the column {twice!r} is there twice. Keep one.")
    return best


def _refuse_mistyped(optional: list[str], columns: list[str], name: str) -> None:
    absent = [column for column in optional if column not in columns]
    for column in columns:
        if meant := mistyped(column, absent):
            raise InputError(f"{name}: unknown column {column!r}. Did you mean {meant!r}? Rename it.")


def _require(required: tuple[str, ...], columns: list[str], name: str) -> None:
    missing = [column for column in required if column not in columns]
    if len(missing) == len(required):
        raise InputError(f"{name}: no header row with {', '.join(required)}. Is this the right CSV file?")
    if missing:
        strays = [column for column in columns if column not in required]
        hint = did_you_mean(missing[0], strays, otherwise="Add it.")
        raise InputError(f"{name}: no column {missing[0]!r}. {hint}")
