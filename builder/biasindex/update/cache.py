"""`.cache/update.sqlite`: page text, verdicts that the store lacks, and the journal of an unfinished run.

Each write is one transaction, so a kill loses only the work in flight. Losing the file costs time,
and the verdicts of a run that was never published.
"""

import hashlib
import sqlite3
import threading
import zlib
from collections.abc import Collection, Container, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from biasindex import __version__, method
from biasindex.company import Company
from biasindex.crawl.fetched import Validators
from biasindex.crawl.listings import Listing
from biasindex.errors import BiasIndexError
from biasindex.judge.verdict import Verdict
from biasindex.project import Project
from biasindex.read.document import Document
from biasindex.update.reading import PageReading

# An older journal describes the web as it was, so its fetches are made again.
RESUME_DAYS = 2
# A site may answer "not modified" for ever. This makes every fourth weekly fetch a whole one.
TRUST_UNCHANGED_DAYS = 24

_FILE = "update.sqlite"
_TABLES = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS readings (
        domain, url, day, text_hash, reading, validators, PRIMARY KEY (url, domain)
    );
    CREATE TABLE IF NOT EXISTS documents (domain, text_hash, document, PRIMARY KEY (text_hash, domain));
    CREATE TABLE IF NOT EXISTS journal (
        domain, url, kind, scope, day, entry, PRIMARY KEY (domain, url, kind)
    );
    CREATE TABLE IF NOT EXISTS verdicts (key PRIMARY KEY, verdict, day);
    CREATE INDEX IF NOT EXISTS readings_by_domain ON readings (domain);
    CREATE INDEX IF NOT EXISTS documents_by_domain ON documents (domain);
"""
_FIND_DOCUMENT = """
    SELECT document FROM documents
    WHERE text_hash = coalesce((SELECT text_hash FROM readings WHERE url = ?1), ?1) LIMIT 1"""
_DOCUMENT = TypeAdapter(Document)
_LISTING = TypeAdapter(Listing)
_READING = TypeAdapter(PageReading)
_VALIDATORS = TypeAdapter(Validators)
_VERDICT = TypeAdapter(Verdict)


def cached_document(project: Project, text_hash_or_url: str) -> Document | None:
    """The text that has this hash, or that was last read at this address. It is safe during an update."""
    address = f"{(project.cache / _FILE).absolute().as_uri()}?mode=ro"
    with (
        suppress(sqlite3.Error, zlib.error, ValueError),
        closing(sqlite3.connect(address, uri=True)) as cache,
    ):
        for (packed,) in cache.execute(_FIND_DOCUMENT, (text_hash_or_url,)):
            return _unpacked(packed)
    return None


def _unpacked(packed: bytes) -> Document:
    return _DOCUMENT.validate_json(zlib.decompress(packed))


@contextmanager
def open_cache(folder: Path, today: date) -> Iterator["Cache"]:
    """A damaged cache is started afresh, and so is one from another version, which may read differently."""
    path = folder / _FILE
    stamp = zlib.crc32(f"{__version__} {method.METHOD_VERSION} {_TABLES}".encode()) >> 1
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
        self._run("DELETE FROM journal WHERE day NOT BETWEEN ? AND ?", *self._last_days(RESUME_DAYS))

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._database:
            return self._database.execute(statement, values).fetchall()

    def journal(self, company: Company) -> "Journal":
        return Journal(self, company)

    def last_reading(self, domain: str, url: str) -> tuple[PageReading | None, Validators | None]:
        """It has validators only while the site's word that the page has not changed will do."""
        query = "SELECT reading, validators, day BETWEEN ? AND ? FROM readings WHERE domain = ? AND url = ?"
        for reading, validators, is_recent in self._run(
            query, *self._last_days(TRUST_UNCHANGED_DAYS), domain, url
        ):
            return _READING.validate_json(reading), _VALIDATORS.validate_json(
                validators
            ) if is_recent else None
        return None, None

    def renew_reading(self, domain: str, url: str, validators: Validators) -> None:
        change = "UPDATE readings SET day = ?, validators = ? WHERE domain = ? AND url = ?"
        self._run(change, str(self.today), _VALIDATORS.dump_json(validators), domain, url)

    def save_reading(
        self, domain: str, url: str, reading: PageReading, document: Document, validators: Validators
    ) -> None:
        packed = zlib.compress(_DOCUMENT.dump_json(document), 1)
        self._run("REPLACE INTO documents VALUES (?, ?, ?)", domain, document.text_hash, packed)
        values = document.text_hash, _READING.dump_json(reading), _VALIDATORS.dump_json(validators)
        self._run("REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?)", domain, url, str(self.today), *values)

    def document(self, text_hash: str) -> Document:
        [(packed,)] = self._run(_FIND_DOCUMENT, text_hash)
        return _unpacked(packed)

    def verdict(self, key: str) -> tuple[Verdict, date] | None:
        rows = self._run("SELECT verdict, day FROM verdicts WHERE key = ?", key)
        return (_VERDICT.validate_json(rows[0][0]), date.fromisoformat(rows[0][1])) if rows else None

    def save_verdict(self, verdict: Verdict) -> None:
        values = verdict.key, _VERDICT.dump_json(verdict), str(self.today)
        self._run("REPLACE INTO verdicts VALUES (?, ?, ?)", *values)

    def forget_verdicts(self, stored: Container[str]) -> None:
        for (key,) in self._run("SELECT key FROM verdicts"):
            if key in stored:
                self._run("DELETE FROM verdicts WHERE key = ?", key)

    def finish(self, domain: str, urls: Collection[str], text_hashes: Container[str | None]) -> None:
        """Closes a company's journal, and keeps only these texts and the last one of each address."""
        self._run("DELETE FROM journal WHERE domain = ?", domain)
        for (url,) in self._run("SELECT url FROM readings WHERE domain = ?", domain):
            if url not in urls:
                self._run("DELETE FROM readings WHERE domain = ? AND url = ?", domain, url)
        unused = """SELECT text_hash FROM documents WHERE domain = ?1
                    EXCEPT SELECT text_hash FROM readings WHERE domain = ?1"""
        for (text_hash,) in self._run(unused, domain):
            if text_hash not in text_hashes:
                self._run("DELETE FROM documents WHERE domain = ? AND text_hash = ?", domain, text_hash)

    def _last_days(self, days: int) -> tuple[str, str]:
        return str(self.today - timedelta(days)), str(self.today)


class Journal:
    """One company's finished fetches in the run under way, so that a killed run can resume."""

    def __init__(self, cache: Cache, company: Company) -> None:
        self._run = cache._run
        self._today = str(cache.today)
        self._domain = company.domain
        # Other hosts or exclusions change what a fetch means, so they start the journal afresh.
        scope = sorted(company.sites), company.exclude, company.include
        self._scope = hashlib.sha256(repr(scope).encode()).hexdigest()[:16]
        self._run("DELETE FROM journal WHERE domain = ? AND scope != ?", self._domain, self._scope)

    def listing(self, url: str) -> Listing | None:
        entry = self._entry("listing", url)
        return _LISTING.validate_json(entry) if entry else None

    def save_listing(self, url: str, listing: Listing) -> None:
        self._save("listing", url, _LISTING.dump_json(listing))

    def reading(self, url: str) -> PageReading | None:
        entry = self._entry("reading", url)
        return _READING.validate_json(entry) if entry else None

    def save_reading(self, url: str, reading: PageReading) -> None:
        self._save("reading", url, _READING.dump_json(reading))

    def _entry(self, kind: str, url: str) -> bytes | None:
        query = "SELECT entry FROM journal WHERE domain = ? AND url = ? AND kind = ?"
        rows = self._run(query, self._domain, url, kind)
        return bytes(rows[0][0]) if rows else None

    def _save(self, kind: str, url: str, entry: bytes) -> None:
        values = self._domain, url, kind, self._scope, self._today, entry
        self._run("REPLACE INTO journal VALUES (?, ?, ?, ?, ?, ?)", *values)
