"""Adding a run: only what changed is written, and one rename makes it appear."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from biasindex.errors import BiasIndexError, InputError
from biasindex.method import SELF_PROMOTION_ONLY
from biasindex.store.database import LATEST_OBSERVATIONS, open_runs
from biasindex.store.folders import RunFolders
from biasindex.store.integrity import run_digest, seal_run
from biasindex.store.records import Run
from biasindex.store.schemas import SCHEMAS
from biasindex.store.tables import RunTables, tables_of

_ROWS_PER_GROUP = 50_000

_CHANGES = {
    "runs": "SELECT * EXCLUDE run REPLACE (getvariable('previous') AS previous_digest) FROM new_runs",
    "companies": "SELECT * EXCLUDE run FROM new_companies ORDER BY domain",
    "observations": f"""
        WITH known AS (
            SELECT * EXCLUDE run FROM ({LATEST_OBSERVATIONS})
            WHERE domain IN (SELECT domain FROM new_companies WHERE listed)
        )
        (SELECT * EXCLUDE run FROM new_observations EXCEPT FROM known)
        UNION ALL
        SELECT known.* REPLACE (true AS removed)
        FROM known ANTI JOIN new_observations USING (domain, url), new_runs
        -- A snapshot adds single pages, and a release knows nothing of a snapshot's pages.
        WHERE NOT removed AND (kind = 'update'
            OR kind = 'import' AND skip_reason IS DISTINCT FROM '{SELF_PROMOTION_ONLY}')
        ORDER BY domain, url""",
    "verdicts": """
        SELECT * EXCLUDE run FROM new_verdicts ANTI JOIN verdicts USING (verdict_key)
        QUALIFY row_number() OVER (PARTITION BY verdict_key ORDER BY judged_on) = 1
        ORDER BY verdict_key""",
}

_LATER_RUN = """
    SELECT run, day, domain FROM companies JOIN runs USING (run)
    WHERE kind != 'snapshot' AND day > ? AND domain IN (SELECT unnest(?::VARCHAR[]))
    ORDER BY run, domain LIMIT 1"""


@contextmanager
def write_lock(folder: Path) -> Iterator[None]:
    """The system releases this lock when its process dies, so a kill leaves nothing to clear."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise BiasIndexError(
            f"{folder}: another update or import is writing here. Wait for it to end, then try again."
        ) from None
    try:
        yield
    finally:
        lock.release()


class Writer:
    """Made by `Store.writing`, which holds the lock."""

    def __init__(self, folders: RunFolders) -> None:
        self._folders = folders
        self._scratch = folders.data / ".writing"

    def refuse_later_runs(self, day: date, domains: Iterable[str]) -> None:
        """Every write checks this too. Asking first saves a crawl that could not be stored."""
        with open_runs(self._folders.published()) as database:
            self._refuse_later_runs(database, day, domains)

    def commit(self, tables: RunTables) -> None:
        if self._folders.held.is_dir():
            raise InputError(
                f"{self._folders.held}: a run is held. Settle it first with `biasindex accept`, "
                "or `biasindex accept --discard`."
            )
        with self._written(tables) as folder:
            self._publish(folder)

    def hold(self, run: Run) -> None:
        """Write a run that readers don't see until it is accepted. It replaces any held run."""
        with self._written(tables_of(run)) as folder:
            if self._folders.held.is_dir():
                self._folders.held.rename(self._scratch / "replaced")
            folder.rename(self._folders.held)

    def accept(self) -> None:
        with open_runs([*self._folders.published(), self._folders.held]):
            self._publish(self._folders.held)

    def discard(self) -> None:
        if self._folders.held.is_dir():
            with self._empty_scratch():
                self._folders.held.rename(self._scratch / "discarded")

    def _publish(self, folder: Path) -> None:
        number = self._folders.count() + 1
        target = self._folders.of_run(number)
        target.parent.mkdir(exist_ok=True)
        folder.rename(target)
        self._folders.record_count(number)

    def _refuse_later_runs(
        self, database: duckdb.DuckDBPyConnection, day: date, domains: Iterable[str]
    ) -> None:
        if not (later := database.execute(_LATER_RUN, [day, list(domains)]).fetchone()):
            return
        number, dated, domain = later
        folder = self._folders.of_run(number)
        if dated > datetime.now(UTC).date():
            raise InputError(
                f"{folder} is dated {dated}, in the future, and runs go in date order. Check this machine's "
                "clock. If the run's date is the wrong one, delete it and the runs after it, "
                f"and write {number - 1} in {self._folders.count_file}."
            )
        raise InputError(
            f"{folder} has {domain} as of {dated}, and this run is from {day}. Runs go in date order: "
            "import older releases first, into a new project."
        )

    @contextmanager
    def _empty_scratch(self) -> Iterator[None]:
        shutil.rmtree(self._scratch, ignore_errors=True)
        self._scratch.mkdir()
        try:
            yield
        finally:
            shutil.rmtree(self._scratch, ignore_errors=True)

    @contextmanager
    def _written(self, tables: RunTables) -> Iterator[Path]:
        earlier = self._folders.published()
        number = len(earlier) + 1
        with self._empty_scratch():
            folder = self._scratch / "run"
            folder.mkdir()
            with open_runs(earlier) as database:
                day, domains = tables["runs"]["day"][0].as_py(), tables["companies"]["domain"].to_pylist()
                self._refuse_later_runs(database, day, domains)
                previous = run_digest(earlier[-1]) if earlier else None
                database.execute("SET VARIABLE previous = ?::VARCHAR", [previous])
                for name, table in tables.items():
                    database.register(f"new_{name}", table)
                for name, query in _CHANGES.items():
                    _write_table(database, name, f"SELECT *, {number} AS run FROM ({query})", folder)
            seal_run(folder)
            yield folder


def _write_table(database: duckdb.DuckDBPyConnection, name: str, query: str, folder: Path) -> None:
    schema = SCHEMAS[name]
    path = folder / f"{name}.parquet"
    try:
        with path.open("wb") as file:
            with pq.ParquetWriter(file, schema, compression="zstd", write_page_checksum=True) as writer:
                for batch in database.sql(query).to_arrow_reader(_ROWS_PER_GROUP):
                    writer.write_batch(batch.cast(schema))
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise BiasIndexError(
            f"{path}: {error.strerror or error}. The store is as it was: fix that and try again."
        ) from None
