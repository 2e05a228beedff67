"""Reading and judging the pages that were asked for."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from biasindex import method
from biasindex.check.draft_names import misspellings, text_of_page
from biasindex.check.loading import LoadedPage, PageLoader
from biasindex.check.request import PageRequest
from biasindex.check.result import PageResult
from biasindex.check.screening import is_plainly_no_comparison
from biasindex.company import Company
from biasindex.domains import site_of
from biasindex.errors import BiasIndexError, JudgeStopped, PageUnjudged
from biasindex.judge.choose import open_judge
from biasindex.judge.interface import Judge
from biasindex.judge.judging import judge_page
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Publisher
from biasindex.project import Project
from biasindex.project.settings import load_settings

_NEXT_STEPS = {
    "too_short": "See what was read with `biasindex extract`.",
    "empty_shell": "You can also save the page from a browser, and check that file.",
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
        settings = load_settings(self._project)
        self._opener = PageLoader(settings, allow_private)
        self.judge = open_judge(settings.judge, judge) if isinstance(judge, str | None) else judge

    def check(self, request: PageRequest) -> PageResult:
        """A page's own failure is in its result. Raises JudgeStopped when no page can be judged."""
        try:
            return self._judged(request, self._opener.open(request))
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

    def _publisher(self, request: PageRequest, address: str | None) -> Publisher:
        """A listed company's page is judged as `update` would judge it, unless its publisher is named."""
        if address and not request.publisher and (company := self._companies.get(site_of(address))):
            return Publisher.of(company, address, request.products)
        return request.publisher_at(address)

    @cached_property
    def _companies(self) -> dict[str, Company]:
        from biasindex.project.companies import load_companies

        listed = load_companies(self._project)
        if not all(company.product_names for company in listed):
            from biasindex.project.names import with_learned_names

            listed = with_learned_names(self._project, listed)
        return {site: company for company in listed for site in company.sites}

    def _judged(self, request: PageRequest, opened: LoadedPage) -> PageResult:
        document = opened.document
        publisher = self._publisher(request, opened.address)
        names = PublisherNames(publisher, document)
        read = PageResult(
            request,
            opened.address,
            document.title,
            publisher,
            bool(names),
            truncated=document.truncated,
            source=opened.source,
        )
        if document.unread:
            return replace(read, error=PageUnjudged(f"{_place(request)}: {' '.join(document.unread)}"))
        if document.skip_reason in (None, "too_short"):
            read = replace(read, self_promotion=detect_self_promotion(document, publisher))
        file = request.file if request.may_skip and not opened.trouble else None
        if file and is_plainly_no_comparison(document, file, opened.source.typed, names, read.self_promotion):
            return replace(read, skipped="It is plainly no comparison.")
        if reason := document.skip_reason:
            why = f"{method.SKIP_REASONS[reason].words}.", opened.trouble, _NEXT_STEPS.get(reason)
            message = f"{_place(request)}: not judged ({reason}). {' '.join(filter(None, why))}"
            return replace(read, error=PageUnjudged(message))
        absent = bool(names) and not names.mentioned_in(text_of_page(document))
        site_name = publisher.brand_domain.partition(".")[0] if absent else ""
        return replace(
            read,
            verdict=judge_page(self.judge, document, publisher),
            publisher_absent=absent,
            misspelt=misspellings((request.publisher or site_name, *request.products), document, names),
            trouble=opened.trouble,
        )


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
