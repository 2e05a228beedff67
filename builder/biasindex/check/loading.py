"""From a request to its `Document`: read from text, a file or the web, and drawn in a browser if empty."""

import re
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING

from biasindex.check.quote_lines import QuoteLocator
from biasindex.check.request import PageRequest
from biasindex.errors import InputError
from biasindex.project.settings import Settings
from biasindex.read.document import Document
from biasindex.read.encoding import as_utf8
from biasindex.read.page import is_markdown_file, load_file, read_page

if TYPE_CHECKING:
    from biasindex.check.empty_pages import EmptyPageRenderer
    from biasindex.crawl.page_fetcher import PageFetcher

_HEADING_MARK = re.compile(r"(?:^|\s)#{1,6} ")


@dataclass(frozen=True, slots=True)
class LoadedPage:
    """`trouble` says why a shell stayed empty, or which of its parts a browser did not get."""

    document: Document
    address: str | None
    source: QuoteLocator = field(default_factory=QuoteLocator)
    trouble: str = ""


class PageLoader:
    """Any thread may call it. The crawler and the browser are imported only for a page that needs them."""

    def __init__(self, settings: Settings, allow_private: bool) -> None:
        self._settings = settings
        self._allow_private = allow_private
        self._web: tuple[PageFetcher, EmptyPageRenderer] | None = None
        self._starting = Lock()

    def open(self, request: PageRequest) -> LoadedPage:
        if request.problem:
            raise InputError(request.problem)
        if request.text is not None:
            markup = _in_lines(request.text).encode(errors="replace")
            document = read_page(markup, charset="utf-8")
        elif request.file is not None:
            data = load_file(request.file)
            document = read_page(data, markdown=is_markdown_file(request.file))
            markup = as_utf8(data, None)
        else:
            return self._fetch(request.url or "")
        trouble = ""
        if document.skip_reason == "empty_shell":
            document, trouble = self._started()[1].draw_saved(document, markup, request.file)
        return LoadedPage(document, request.url, QuoteLocator(markup), trouble)

    def _fetch(self, url: str) -> LoadedPage:
        from biasindex.browser.rendering import may_be_drawn_by_scripts

        fetcher, shells = self._started()
        page = fetcher.fetch(url)
        document, trouble = read_page(page.body, markdown=page.is_markdown, charset=page.charset), ""
        is_shell = document.skip_reason == "empty_shell"
        if may_be_drawn_by_scripts(document, page.body):
            document, trouble = shells.draw_fetched(document, url, page)
        return LoadedPage(document, page.url, trouble=trouble if is_shell else "")

    def _started(self) -> "tuple[PageFetcher, EmptyPageRenderer]":
        from biasindex.check.empty_pages import EmptyPageRenderer
        from biasindex.crawl.page_fetcher import PageFetcher

        with self._starting:
            if self._web is None:
                settings = self._settings
                fetcher = PageFetcher(settings.crawl, settings.base_url, allow_private=self._allow_private)
                self._web = fetcher, EmptyPageRenderer(settings, fetcher)
            return self._web


def _in_lines(text: str) -> str:
    """Agents hand on Markdown with its line breaks escaped or lost, which would read as one long heading."""
    if "\n" in text.strip() or text.lstrip().startswith("<"):
        return text
    return text.replace("\\n", "\n") if "\\n" in text else _HEADING_MARK.sub("\n\n", text)
