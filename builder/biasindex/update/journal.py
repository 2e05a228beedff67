"""What a killed run had already fetched, so that the next one resumes."""

import hashlib

from pydantic import TypeAdapter

from biasindex.company import Company
from biasindex.crawl.discovery import Listing
from biasindex.update.cache import Cache
from biasindex.update.visit import Visit

_LISTING = TypeAdapter(Listing)
_VISIT = TypeAdapter(Visit)


class Journal:
    """One company's finished fetches in the run under way."""

    def __init__(self, cache: Cache, company: Company) -> None:
        self._cache = cache
        self._domain = company.domain
        # Other hosts or exclusions change what a fetch means, so they start the journal afresh.
        self._scope = hashlib.sha256(repr((sorted(company.sites), company.exclude)).encode()).hexdigest()[:16]
        cache.run("DELETE FROM journal WHERE domain = ? AND scope != ?", self._domain, self._scope)

    def listing(self, url: str) -> Listing | None:
        entry = self._entry("listing", url)
        return _LISTING.validate_json(entry) if entry else None

    def save_listing(self, url: str, listing: Listing) -> None:
        self._save("listing", url, _LISTING.dump_json(listing))

    def visit(self, url: str) -> Visit | None:
        entry = self._entry("visit", url)
        return _VISIT.validate_json(entry) if entry else None

    def save_visit(self, url: str, visit: Visit) -> None:
        self._save("visit", url, _VISIT.dump_json(visit))

    def _entry(self, kind: str, url: str) -> bytes | None:
        query = "SELECT entry FROM journal WHERE domain = ? AND url = ? AND kind = ?"
        rows = self._cache.run(query, self._domain, url, kind)
        return bytes(rows[0][0]) if rows else None

    def _save(self, kind: str, url: str, entry: bytes) -> None:
        values = self._domain, url, kind, self._scope, str(self._cache.today), entry
        self._cache.run("REPLACE INTO journal VALUES (?, ?, ?, ?, ?, ?)", *values)
