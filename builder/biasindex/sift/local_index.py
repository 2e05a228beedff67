"""A project's index, as `companies.json` and `<domain>.json` would give it, without building the site."""

import weakref
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

import orjson

from biasindex.build.records import company_records, open_edition
from biasindex.project import Project
from biasindex.project.settings import load_settings
from biasindex.rank.index import Index, PageRecords, Row
from biasindex.render.published import company_json
from biasindex.render.site import Site


class LocalIndex:
    """Ranks the companies once, and keeps DuckDB open to look up a company's pages when they are wanted."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._opened: tuple[Index, Site] | None = None
        self._expected: set[str] = set()
        self._pages: dict[str, PageRecords] = {}
        self._closing = ExitStack()
        weakref.finalize(self, self._closing.close)
        with self._edition() as (index, site):
            self._companies = company_records(index, site)

    def companies(self) -> list[Row]:
        return list(self._companies.values())

    def expect(self, domains: Iterable[str]) -> None:
        """Each query reads every verdict, so one serves them all."""
        self._expected = set(domains)

    def company(self, domain: str) -> Row | None:
        if domain not in self._companies:
            return None
        if domain not in self._pages:
            with self._edition() as (index, _):
                self._pages, self._expected = index.pages_of([domain, *self._expected]), set()
        record: Row = orjson.loads(company_json(self._companies[domain], self._pages.pop(domain)))
        return record

    @contextmanager
    def _edition(self) -> Iterator[tuple[Index, Site]]:
        if self._opened is None:
            edition = open_edition(self._project, load_settings(self._project))
            self._opened = self._closing.enter_context(edition)
        try:
            yield self._opened
        except Exception:
            # Closing on the error lets the store put it in plain words. The next look-up opens it again.
            self._opened = None
            with self._closing:
                raise
