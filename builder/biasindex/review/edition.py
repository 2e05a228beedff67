"""The edition under review: the held run if there is one, or else the published index."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from threading import RLock

import pyarrow as pa

from biasindex.build.records import open_edition
from biasindex.domains import clean_domain
from biasindex.errors import InputError
from biasindex.inputs import did_you_mean
from biasindex.project import Project
from biasindex.project.names import NameQuestion, open_questions
from biasindex.project.settings import load_settings
from biasindex.rank.index import Index, Row
from biasindex.render.site import Site
from biasindex.store.integrity import run_digest
from biasindex.store.store import Store

# By the first judge's verdict key, another judge's answer on each subject.
SecondOpinions = Mapping[str, Mapping[str, str]]
_SECOND_OPINIONS = pa.schema([("verdict_key", pa.string()), ("second", pa.map_(pa.string(), pa.string()))])


@dataclass
class Edition:
    """`held_digest` names the held run, and is empty when there is none."""

    index: Index
    site: Site
    held_digest: str

    @cached_property
    def companies(self) -> dict[str, Row]:
        return {row["domain"]: row for row in self.index.rows("leaderboard")}

    @cached_property
    def name_questions(self) -> list[NameQuestion]:
        if not self.index.rows("names_in_doubt"):
            return []
        return open_questions(Project(self.site.project_root), bool(self.held_digest))

    def company(self, typed: str) -> Row:
        """By its domain, an alias or a pasted address."""
        rows = self.companies.values()
        by_name = {alias: row for row in rows for alias in row["aliases"]} | self.companies
        try:
            return by_name[clean_domain(typed)]
        except (KeyError, ValueError):
            advice = did_you_mean(typed, by_name, "Give a domain that `biasindex update` has checked.")
            raise InputError(f"{typed!r} is not in the index. {advice}") from None

    def page(self, url: str) -> Row:
        for row in self.index.rows("desk_page", url=url):
            return row
        raise InputError(f"{url} is not a judged page of this edition. Go back to the queue.")


@contextmanager
def edition_of(project: Project, second: SecondOpinions | None = None) -> Iterator[Edition]:
    store = Store(project.data)
    digest = run_digest(store.held_folder) if store.has_held_run() else ""
    opinions = [{"verdict_key": key, "second": answers} for key, answers in (second or {}).items()]
    with open_edition(project, load_settings(project), held=bool(digest)) as (index, site):
        index.give("second_opinions", pa.Table.from_pylist(opinions, _SECOND_OPINIONS))
        yield Edition(index, site, digest)


class LiveEdition:
    """Keeps the edition open between requests, and opens it anew once anything under it has changed."""

    def __init__(self, project: Project, second: SecondOpinions) -> None:
        self._project, self._second = project, second
        self._turn = RLock()
        self._opened = ExitStack()
        self._last: tuple[object, Edition] | None = None

    @contextmanager
    def current(self) -> Iterator[Edition]:
        """One request at a time has it."""
        with self._turn:
            stamp = self._stamp()
            if not self._last or self._last[0] != stamp:
                self.close()
                self._last = stamp, self._opened.enter_context(edition_of(self._project, self._second))
            yield self._last[1]

    def close(self) -> None:
        with self._turn:
            self._last = None
            self._opened.close()

    def _stamp(self) -> object:
        store = Store(self._project.data)
        sources = [*self._project.site.glob("[!.]*.*ml"), store.held_folder, store.run_folder(1).parent]
        found = (path.stat() for path in sorted(sources) if path.exists())
        return [(each.st_ino, each.st_mtime_ns, each.st_size) for each in found]
