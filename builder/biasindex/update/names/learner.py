"""One company's names in the course of its crawl."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from biasindex.company import Company
from biasindex.crawl.listings import HomePage
from biasindex.judge.publisher import name_key
from biasindex.read.document import Document
from biasindex.read.limits import PageTooLarge
from biasindex.read.title_parts import title_parts
from biasindex.update.names.claims import sides_of
from biasindex.update.names.home import HomeClaims
from biasindex.update.names.rules import MAX_NAMES, known_names, product_names, site_name
from biasindex.update.reading import PageReading
from biasindex.update.subjects import Subject

_PAGES_READ = 12


def owners_by_name(listed: Iterable[Company]) -> Mapping[str, set[str]]:
    """The domains of the listed companies that go by each name."""
    owners = defaultdict(set)
    for company in listed:
        for key in known_names(company).keys:
            owners[key].add(company.domain)
    return owners


class NameLearner:
    """Its `company` has the given names first, then those learned now, then those learned before."""

    def __init__(self, subject: Subject, home: HomePage | None, owners: Mapping[str, set[str]]) -> None:
        self.company = subject.company
        self._given = subject.given
        self._owners = owners
        self._home = HomeClaims()
        with suppress(PageTooLarge, RecursionError):
            self._home = HomeClaims.of(home, self.company) if home else self._home
        if not self._given.company and (name := site_name(self._given, self._home, self._is_taken)):
            self.company = self.company.model_copy(update={"company": name})

    def can_judge_now(self, reading: PageReading) -> bool:
        """A page whose title has none of its names may yet teach it one, and would be judged twice."""
        subject = sides_of(title := reading.title or "") or title_parts(title)[:1]
        return bool(self._given.product_names) or any(map(known_names(self.company).mentioned_in, subject))

    def finish(self, readings: Mapping[str, PageReading], document_of: Callable[[str], Document]) -> None:
        waiting = [each for _, each in sorted(readings.items()) if not self.can_judge_now(each)]
        hashes = list(dict.fromkeys(filter(None, (each.hash_to_judge for each in waiting))))
        if not hashes:
            return
        pages = list(map(document_of, hashes[:_PAGES_READ]))
        titles = [each.title for each in readings.values() if each.title and each.hash_to_judge]
        found = product_names(self.company, self._home, titles, pages, self._is_taken)
        products = (*self.company.product_names, *found)[:MAX_NAMES]
        self.company = self.company.model_copy(update={"product_names": products})

    def _is_taken(self, name: str) -> bool:
        return bool(self._owners.get(name_key(name), set()) - {self.company.domain})
