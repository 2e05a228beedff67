"""Run folders as a DuckDB database, with one view for each table."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from biasindex.errors import BiasIndexError
from biasindex.store.integrity import verified_formats
from biasindex.store.migration import columns_as_today
from biasindex.store.schemas import SCHEMAS

# Past this, DuckDB spills to disk, so memory stays flat as the index grows.
_MEMORY_LIMIT = "700MB"

LATEST_OBSERVATIONS = """
    FROM observations QUALIFY run = max(run) OVER (PARTITION BY domain, url)
"""


@contextmanager
def open_runs(folders: Sequence[Path]) -> Iterator[duckdb.DuckDBPyConnection]:
    """`folders` are runs 1, 2 and on. Each is verified first."""
    by_format: dict[int, list[Path]] = defaultdict(list)
    for folder, format_version in verified_formats(folders):
        by_format[format_version].append(folder)
    with (
        tempfile.TemporaryDirectory(prefix="biasindex-") as spill,
        duckdb.connect(config={"memory_limit": _MEMORY_LIMIT, "temp_directory": spill}) as database,
    ):
        try:
            database.execute("SET enable_progress_bar = false")
            for table, schema in SCHEMAS.items():
                if folders:
                    parts = " UNION ALL ".join(_select(table, *runs) for runs in by_format.items())
                    database.execute(f"CREATE VIEW {table} AS {parts}")
                else:
                    database.register(table, schema.empty_table())
            yield database
        except RuntimeError as error:
            # This is what DuckDB makes of Ctrl-C.
            if str(error) == "Query interrupted":
                raise KeyboardInterrupt from None
            raise
        except duckdb.Error as error:
            raise BiasIndexError(f"{str(error).splitlines()[0]}. Nothing was changed.") from error


def _select(table: str, format_version: int, folders: list[Path]) -> str:
    files = ", ".join(_path_literal(folder / f"{table}.parquet") for folder in folders)
    return f"""SELECT {", ".join(SCHEMAS[table].names)} FROM (
        SELECT {columns_as_today(table, format_version)}
        FROM read_parquet([{files}], hive_partitioning = false))"""


def _path_literal(path: Path) -> str:
    """DuckDB reads paths as glob patterns."""
    pattern = "".join(f"[{char}]" if char in "*?[" else char for char in str(path.absolute()))
    return str(duckdb.ConstantExpression(pattern))
