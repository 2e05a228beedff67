"""Reading and judging the pages that were asked for."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from biasindex import method
from biasindex.check.request import PageRequest
from biasindex.check.result import PageResult
from biasindex.company import Company
from biasindex.domains import site_of
from biasindex.errors import BiasIndexError, InputError, JudgeStopped, PageUnjudged
from biasindex.judge.choose import open_judge
from biasindex.judge.interface import Judge
from biasindex.judge.judging import judge_page
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Publisher
from biasindex.project import Project
from biasindex.project.settings import load_settings
from biasindex.read.document import Document
from biasindex.read.page import read_file, read_page

if TYPE_CHECKING:
    from biasindex.crawl.single import PageFetcher

_NEXT_STEPS = {
    "too_short": "See what was read with `biasindex extract`.",
    "empty_shell": "Save the page from a browser, and check that file.",
    "not_a_page": "Save it as HTML or Markdown.",
    "too_large": "Save only the page's content.",
}


class Checker:
    """Checks pages with one judge, so that a spending cap and the totals in `judge.usage` cover them all.

    `judge` is a name, or a judge of your own. `allow_private` lets addresses lead to local or private hosts.
    """

    def __init__(
        self, project: Path | str = ".", judge: Judge | str | None = None, *, allow_private: bool = False
    ) -> None:
        self._project = Project.here_or_open(project)
        self._settings = load_settings(self._project)
        self._allow_private = allow_private
        self._fetcher: PageFetcher | None = None
        self._starting = Lock()
        self.judge = open_judge(self._settings.judge, judge) if isinstance(judge, str | None) else judge

    def check(self, request: PageRequest) -> PageResult:
        """A page's own failure is in its result. Raises JudgeStopped when no page can be judged."""
        try:
            return self._judged(request, *self._read(request))
        except JudgeStopped:
            raise
        except BiasIndexError as error:
            return PageResult(request, error=error)
        except Exception as error:  # Pages are strangers' input: one that trips a bug must not end the batch.
            return PageResult(request, error=PageUnjudged(f"{_place(request)}: not judged ({error!r})."))

    def check_all(self, requests: Iterable[PageRequest]) -> Iterator[PageResult]:
        """Results in the order asked. No more pages are under way than the judge takes at once."""
        pool = ThreadPoolExecutor(self.judge.concurrency)
        try:
            under_way: deque[Future[PageResult]] = deque()
            for request in requests:
                under_way.append(pool.submit(self.check, request))
                if len(under_way) >= self.judge.concurrency:
                    yield under_way.popleft().result()
            yield from (future.result() for future in under_way)
        finally:
            pool.shutdown(wait=False)  # Ctrl-C should not wait for a slow host.

    def _read(self, request: PageRequest) -> tuple[Document, str | None]:
        if request.problem:
            raise InputError(request.problem)
        if request.text is not None:
            return read_page(request.text.encode(errors="replace"), charset="utf-8"), request.url
        if request.file is not None:
            return read_file(request.file), request.url
        return self._fetch(request.url or "")

    def _fetch(self, url: str) -> tuple[Document, str]:
        from biasindex.crawl.single import PageFetcher

        with self._starting:
            self._fetcher = self._fetcher or PageFetcher(
                self._settings.crawl, self._settings.base_url, allow_private=self._allow_private
            )
        page = self._fetcher.fetch(url)
        return read_page(page.body, markdown=page.is_markdown, charset=page.charset), page.url

    def _publisher(self, request: PageRequest, address: str | None) -> Publisher:
        """A listed company's page is judged as `update` would judge it, unless its publisher is named."""
        if address and not request.publisher and (company := self._companies.get(site_of(address))):
            return Publisher.of(company, address, request.products)
        return request.publisher_at(address)

    @cached_property
    def _companies(self) -> dict[str, Company]:
        from biasindex.project.companies import load_companies

        return {site: company for company in load_companies(self._project) for site in company.sites}

    def _judged(self, request: PageRequest, document: Document, address: str | None) -> PageResult:
        publisher = self._publisher(request, address)
        names = PublisherNames(publisher, document)
        read = PageResult(
            request, address, document.title, publisher, bool(names), truncated=document.truncated
        )
        if reason := document.skip_reason:
            why = f"{method.SKIP_REASONS[reason].words}. {_NEXT_STEPS.get(reason, '')}".strip()
            skipped = replace(read, error=PageUnjudged(f"{_place(request)}: not judged ({reason}). {why}"))
            if reason == "too_short":
                return replace(skipped, self_promotion=detect_self_promotion(document, publisher))
            return skipped
        verdict = judge_page(self.judge, document, publisher)
        given = bool(request.publisher or request.products)
        absent = given and not names.mentioned_in(f"{document.title}\n{document.markdown}")
        return replace(read, verdict=verdict, self_promotion=verdict.self_promotion, publisher_absent=absent)


def _place(request: PageRequest) -> str:
    return str(request.file or request.url or request.label)


def check_page(
    page: str | Path,
    *,
    url: str | None = None,
    publisher: str = "",
    products: Iterable[str] = (),
    judge: Judge | str | None = None,
    project: Path | str = ".",
    allow_private: bool = False,
) -> PageResult:
    """Judge one file or address. Raises BiasIndexError when it can't be read or judged."""
    request = PageRequest.of(page, url, publisher, _names(products))
    return _or_raise(Checker(project, judge, allow_private=allow_private).check(request))


def check_text(
    text: str,
    *,
    url: str | None = None,
    publisher: str = "",
    products: Iterable[str] = (),
    judge: Judge | str | None = None,
    project: Path | str = ".",
) -> PageResult:
    """Judge HTML or Markdown as `check_page` judges a file. Nothing is fetched."""
    request = PageRequest.of_text(text, url, publisher, _names(products))
    return _or_raise(Checker(project, judge).check(request))


def _names(products: Iterable[str]) -> tuple[str, ...]:
    return (products,) if isinstance(products, str) else tuple(products)


def _or_raise(result: PageResult) -> PageResult:
    if result.error:
        raise result.error
    return result
