"""`.cache/update.sqlite`: page text, verdicts that the store lacks, and the journal of an unfinished run.

Each write is one transaction, so a kill loses only the work in flight. Losing the file costs time,
the verdicts of a run that was never published, and a company's grace after a failed discovery.
"""

import sqlite3
import threading
import zlib
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from biasindex import __version__, method
from biasindex.crawl.client import Validators
from biasindex.errors import BiasIndexError
from biasindex.judge.verdict import Verdict
from biasindex.read.document import Document
from biasindex.update.visit import Visit

# An older journal describes the web as it was, so its fetches are made again.
RESUME_DAYS = 2

_TABLES = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS pages (domain, url, visit, validators, document, PRIMARY KEY (domain, url));
    CREATE TABLE IF NOT EXISTS journal (
        domain, url, kind, scope, day, entry, PRIMARY KEY (domain, url, kind)
    );
    CREATE TABLE IF NOT EXISTS verdicts (key PRIMARY KEY, verdict, day);
    CREATE TABLE IF NOT EXISTS discovered (domain PRIMARY KEY, day);
"""
_DOCUMENT = TypeAdapter(Document)
_VALIDATORS = TypeAdapter(Validators)
_VERDICT = TypeAdapter(Verdict)
_VISIT = TypeAdapter(Visit)


def pack(document: Document) -> bytes:
    return zlib.compress(_DOCUMENT.dump_json(document), 1)


@contextmanager
def open_cache(folder: Path, today: date) -> Iterator["Cache"]:
    """A damaged cache is started afresh, and so is one from another version, which may read differently."""
    path = folder / "update.sqlite"
    stamp = zlib.crc32(f"{__version__} {method.METHOD_VERSION}".encode()) >> 1
    folder.mkdir(parents=True, exist_ok=True)
    try:
        if not _is_sound(path, stamp):
            for file in folder.glob(f"{path.name}*"):
                file.unlink()
        with closing(sqlite3.connect(path, check_same_thread=False)) as database:
            database.executescript(f"PRAGMA user_version = {stamp}; {_TABLES}")
            yield Cache(database, today)
    except sqlite3.Error as error:
        raise BiasIndexError(
            f"{path}: {error}. See whether the disk is full, then run update again: it resumes."
        ) from None


def _is_sound(path: Path, stamp: int) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            found = database.execute("SELECT * FROM pragma_user_version, pragma_quick_check").fetchall()
            return found == [(stamp, "ok")]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise


class Cache:
    """Safe to use from several threads."""

    def __init__(self, database: sqlite3.Connection, today: date) -> None:
        self.today = today
        self._database = database
        self._lock = threading.Lock()
        oldest = today - timedelta(RESUME_DAYS)
        self.run("DELETE FROM journal WHERE day NOT BETWEEN ? AND ?", str(oldest), str(today))

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._database:
            return self._database.execute(statement, values).fetchall()

    def last_reading(self, domain: str, url: str) -> tuple[Visit, Validators] | None:
        rows = self.run("SELECT visit, validators FROM pages WHERE domain = ? AND url = ?", domain, url)
        return (_VISIT.validate_json(rows[0][0]), _VALIDATORS.validate_json(rows[0][1])) if rows else None

    def save_reading(
        self, domain: str, url: str, visit: Visit, validators: Validators, packed: bytes
    ) -> None:
        values = _VISIT.dump_json(visit), _VALIDATORS.dump_json(validators), packed
        self.run("REPLACE INTO pages VALUES (?, ?, ?, ?, ?)", domain, url, *values)

    def document(self, domain: str, url: str) -> Document:
        [(packed,)] = self.run("SELECT document FROM pages WHERE domain = ? AND url = ?", domain, url)
        return _DOCUMENT.validate_json(zlib.decompress(packed))

    def verdict(self, key: str) -> tuple[Verdict, date] | None:
        rows = self.run("SELECT verdict, day FROM verdicts WHERE key = ?", key)
        return (_VERDICT.validate_json(rows[0][0]), date.fromisoformat(rows[0][1])) if rows else None

    def save_verdict(self, verdict: Verdict) -> None:
        values = verdict.key, _VERDICT.dump_json(verdict), str(self.today)
        self.run("REPLACE INTO verdicts VALUES (?, ?, ?)", *values)

    def forget_verdicts(self, stored: Collection[str]) -> None:
        for (key,) in self.run("SELECT key FROM verdicts"):
            if key in stored:
                self.run("DELETE FROM verdicts WHERE key = ?", key)

    def last_whole_discovery(self, domain: str) -> date | None:
        rows = self.run("SELECT day FROM discovered WHERE domain = ?", domain)
        return date.fromisoformat(rows[0][0]) if rows else None

    def finish(self, domain: str, urls: Collection[str], *, wholly_discovered: bool) -> None:
        """Closes a company's journal, and drops the text of its pages other than these."""
        self.run("DELETE FROM journal WHERE domain = ?", domain)
        for (url,) in self.run("SELECT url FROM pages WHERE domain = ?", domain):
            if url not in urls:
                self.run("DELETE FROM pages WHERE domain = ? AND url = ?", domain, url)
        if wholly_discovered:
            self.run("REPLACE INTO discovered VALUES (?, ?)", domain, str(self.today))
