"""The links of a home page or hub that may lead to a comparison."""

from collections.abc import Mapping
from contextlib import suppress

from lxml import etree

from biasindex.crawl.addresses import clean_url
from biasindex.crawl.candidates import is_candidate
from biasindex.crawl.client import Page

_MAX_LINKS = 5_000
_MAX_TAGS = 100_000
_MAX_DEPTH = 500


class _Enough(Exception):
    pass


class _Anchors:
    """An lxml parser target. No tree is built, so a hostile page costs little."""

    def __init__(self) -> None:
        self.base = ""
        self.links: dict[str, None] = {}
        self._tags = self._depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._tags += 1
        self._depth += 1
        if self._tags > _MAX_TAGS or self._depth > _MAX_DEPTH or len(self.links) >= _MAX_LINKS:
            raise _Enough
        if tag == "a":
            self.links[attributes.get("href", "")] = None
        elif tag == "base":
            self.base = self.base or attributes.get("href", "")

    def end(self, tag: str) -> None:
        self._depth -= 1

    def close(self) -> None:
        """lxml calls this at the end of the page."""


def candidate_links(page: Page) -> list[str]:
    anchors = _Anchors()
    with suppress(_Enough, etree.XMLSyntaxError):
        etree.HTML(page.body or b"", etree.HTMLParser(target=anchors, encoding="utf-8"))
    base = clean_url(anchors.base, page.url) or page.url
    links = (clean_url(href, base) for href in anchors.links)
    return list(dict.fromkeys(link for link in links if link and is_candidate(link)))
