"""Reading the store: `data/runs/000001/` and on, each a whole run that never changes."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from biasindex.company import Company
from biasindex.errors import BiasIndexError, InputError
from biasindex.method import COMPARISON
from biasindex.store.integrity import verify_run
from biasindex.store.records import CompanyResult, Observation
from biasindex.store.schemas import SCHEMAS

if TYPE_CHECKING:
    from biasindex.store.writer import Writer

# Past this, DuckDB spills to disk, so memory stays flat as the index grows.
_MEMORY_LIMIT = "700MB"

LATEST_OBSERVATIONS = """
    FROM observations QUALIFY run = max(run) OVER (PARTITION BY domain, url)
"""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.held_folder = folder / "held"

    def run_folder(self, number: int) -> Path:
        return self.folder / "runs" / f"{number:06d}"

    def run_count(self) -> int:
        return max((int(path.name) for path in self.folder.glob("runs/" + "[0-9]" * 6)), default=0)

    def has_held_run(self) -> bool:
        return self.held_folder.is_dir()

    @contextmanager
    def connect(self, *, held: bool = False) -> Iterator[duckdb.DuckDBPyConnection]:
        """DuckDB with a view of each table, fixed on the runs that are whole at this moment."""
        folders = [self.run_folder(number + 1) for number in range(self.run_count())]
        if held and not self.has_held_run():
            raise InputError(f"{self.folder}: no run is held. Leave out --held, or run `biasindex update`.")
        folders += [self.held_folder] * held
        for number, folder in enumerate(folders, 1):
            verify_run(folder, number)
        with (
            tempfile.TemporaryDirectory(prefix="biasindex-") as spill,
            duckdb.connect(config={"memory_limit": _MEMORY_LIMIT, "temp_directory": spill}) as database,
        ):
            try:
                database.execute("SET enable_progress_bar = false")
                for name, schema in SCHEMAS.items():
                    if folders:
                        files = [_literal_path(folder / f"{name}.parquet") for folder in folders]
                        database.read_parquet(files, hive_partitioning=False).create_view(name)
                    else:
                        database.register(name, schema.empty_table())
                yield database
            except RuntimeError as error:
                # This is what DuckDB makes of Ctrl-C.
                if str(error) == "Query interrupted":
                    raise KeyboardInterrupt from None
                raise
            except duckdb.Error as error:
                raise BiasIndexError(f"{str(error).splitlines()[0]}. Nothing was changed.") from error

    @contextmanager
    def writing(self) -> Iterator["Writer"]:
        from biasindex.store.writer import Writer, exclusive

        with exclusive(self.folder):
            yield Writer(self)

    def current_companies(self) -> dict[str, CompanyResult]:
        rows = self._rows("FROM companies QUALIFY run = max(run) OVER (PARTITION BY domain) ORDER BY domain")
        return {
            row["domain"]: CompanyResult(
                Company(**{key: row[key] for key in row.keys() & Company.model_fields}),
                row["status"],
                row["listed"],
                row["partly_discovered"],
            )
            for row in rows
        }

    def current_observations(self) -> list[Observation]:
        query = f"SELECT * EXCLUDE run FROM ({LATEST_OBSERVATIONS}) WHERE NOT removed ORDER BY domain, url"
        return [Observation(**row) for row in self._rows(query)]

    def last_checked(self) -> dict[str, date]:
        query = """SELECT domain, max(day) AS day FROM companies JOIN runs USING (run)
                   WHERE listed AND kind != 'snapshot' GROUP BY domain"""
        return {row["domain"]: row["day"] for row in self._rows(query)}

    def verdict_keys(self) -> set[str]:
        return {row["verdict_key"] for row in self._rows("SELECT verdict_key FROM verdicts")}

    def comparison_keys(self) -> set[str]:
        query = f"SELECT verdict_key FROM verdicts WHERE page_type = '{COMPARISON}'"
        return {row["verdict_key"] for row in self._rows(query)}

    def release_digests(self) -> set[str]:
        return {row["release_digest"] for row in self._rows("SELECT release_digest FROM runs")}

    def _rows(self, query: str) -> Iterator[dict[str, Any]]:
        with self.connect() as database:
            result = database.execute(query)
            names = [column[0] for column in result.description]
            while rows := result.fetchmany(10_000):
                yield from (dict(zip(names, row, strict=True)) for row in rows)


def _literal_path(path: Path) -> str:
    """DuckDB reads paths as glob patterns."""
    return "".join(f"[{char}]" if char in "*?[" else char for char in str(path.absolute()))
