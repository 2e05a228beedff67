"""The store as the other stages use it: what it holds now, and the way to add a run."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import duckdb

from biasindex.company import Company
from biasindex.errors import InputError
from biasindex.store.database import LATEST_OBSERVATIONS, open_runs
from biasindex.store.folders import RunFolders
from biasindex.store.records import CompanyResult, Observation
from biasindex.store.writer import Writer, write_lock


class Store:
    def __init__(self, folder: Path) -> None:
        self._folders = RunFolders(folder)
        self.folder = folder
        self.held_folder = self._folders.held

    def run_folder(self, number: int) -> Path:
        return self._folders.of_run(number)

    def run_count(self) -> int:
        return self._folders.count()

    def has_held_run(self) -> bool:
        return self.held_folder.is_dir()

    def connect(self, *, held: bool = False) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """DuckDB with a view of each table, fixed on the runs that are whole at this moment."""
        if not self.folder.is_dir():
            raise self._folders.loss_error()
        if held and not self.has_held_run():
            raise InputError(f"{self.folder}: no run is held. Leave out --held, or run `biasindex update`.")
        return open_runs(self._folders.published() + [self.held_folder] * held)

    @contextmanager
    def writing(self) -> Iterator[Writer]:
        # Before the lock makes the folder, which would hide that it was lost.
        self._folders.count()
        with write_lock(self.folder):
            self._folders.record_count(self._folders.count())
            yield Writer(self._folders)

    def current_companies(self) -> dict[str, CompanyResult]:
        rows = self._rows("FROM companies QUALIFY run = max(run) OVER (PARTITION BY domain) ORDER BY domain")
        return {
            row["domain"]: CompanyResult(
                Company(**{key: row[key] for key in row.keys() & Company.model_fields}),
                row["status"],
                row["listed"],
                row["partly_discovered"],
                row["naming"],
                tuple(row["name_guesses"]),
                row["last_searched"],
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

    def imported_domains(self) -> set[str]:
        """The companies on the site whose last run was an import."""
        query = """SELECT domain FROM companies JOIN runs USING (run)
                   QUALIFY run = max(run) OVER (PARTITION BY domain) AND listed AND kind = 'import' """
        return {row["domain"] for row in self._rows(query)}

    def release_digests(self) -> set[str]:
        return {row["release_digest"] for row in self._rows("SELECT release_digest FROM runs")}

    def _rows(self, query: str) -> Iterator[dict[str, Any]]:
        # Unlike `connect`, this needs no data/ folder, so a project that never had one takes its first run.
        with open_runs(self._folders.published()) as database:
            result = database.execute(query)
            names = [column[0] for column in result.description]
            while rows := result.fetchmany(10_000):
                yield from (dict(zip(names, row, strict=True)) for row in rows)
