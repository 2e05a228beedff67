"""Where a page points: to comparisons, to its canonical address, or onward by a refresh."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from lxml import etree

from biasindex.crawl.addresses import clean_url
from biasindex.crawl.candidates import is_candidate, might_be_candidate
from biasindex.domains import registrable_domain, url_host

_MAX_LINKS = 20_000
_MAX_TAGS = 100_000
_MAX_DEPTH = 500
# A visitor has time to read a page that waits longer than this before it moves on.
_MAX_REFRESH_SECONDS = 10
_MAY_REFRESH = re.compile(rb"http-equiv\s*=\s*[\"']?refresh", re.IGNORECASE)
_REFRESH = re.compile(r"\s*(\d{1,9})[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?[\"']?([^\"']+)", re.IGNORECASE)
# A browser that runs scripts does not act on what these hold.
_INERT = ("noscript", "template", "iframe", "noembed", "noframes", "textarea", "xmp")
_HEADER_LINK = re.compile(r"<([^<>]*+)>([^<]*+)")
_IS_CANONICAL = re.compile(r""";\s*rel\s*=\s*(?:"[^";]*?)?\bcanonical\b""", re.IGNORECASE)
_ELSEWHERE = re.compile(
    r"(?:https?:)?//(?:www\.)?((?!-)[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,5})(/[^?#]*)?(?:[?#]|$)"
)
_MAX_LABEL_CHARS = 60


class Links(NamedTuple):
    """The canonical address is among the `candidates`, if it looks like a comparison's."""

    candidates: list[str]
    canonical: str | None
    # The other sites that it links to, each with the words of a link to its home page, if there is one.
    outbound: dict[str, str]


def links_of(body: bytes, url: str, canonical: str | None = None) -> Links:
    """`canonical` is the HTTP header's, which counts when the page has none of its own."""
    tags = _Tags.of(body)
    base = clean_url(tags.base, url) or url
    hrefs = (
        href for href in tags.links if might_be_candidate(href) or not href.startswith(("/", "http", "#"))
    )
    canonical = clean_url(tags.canonical, base) if tags.canonical else canonical
    links = dict.fromkeys([*(clean_url(href, base) for href in hrefs), canonical])
    candidates = [link for link in links if link and link != url and is_candidate(link)]
    return Links(candidates, canonical, _outbound(tags.labels, url))


def _outbound(labels: Mapping[str, str], url: str) -> dict[str, str]:
    here = registrable_domain(url_host(url))
    sites: dict[str, str] = {}
    for href, label in labels.items():
        if (link := _ELSEWHERE.match(href.lower())) and (site := registrable_domain(link[1])) != here:
            is_home = link[1] == site and link[2] in (None, "/")
            sites[site] = sites.get(site) or " ".join(label.split()) * is_home
    return sites


def canonical_in_header(header: str, url: str) -> str | None:
    """From a `Link` header, which may name several addresses."""
    for address, parameters in _HEADER_LINK.findall(header):
        if _IS_CANONICAL.search(parameters):
            return clean_url(address, url)
    return None


def refresh_target(body: bytes, url: str, header: str) -> str | None:
    """The other address that the page, or its `Refresh` header, soon sends a visitor to."""
    tags = _Tags.of(body) if _MAY_REFRESH.search(body) else _Tags()
    for order, base in ((header, ""), (tags.refresh, tags.base)):
        if (refresh := _REFRESH.match(order)) and int(refresh[1]) <= _MAX_REFRESH_SECONDS:
            target = clean_url(refresh[2], clean_url(base, url) or url)
            return None if target == clean_url(url) else target
    return None


def is_english_alternate(attributes: Mapping[str, str]) -> bool:
    """For a `link` element, in a page or a sitemap."""
    language = attributes.get("hreflang", "").strip().lower()
    return language == "x-default" or re.split("[_-]", language)[0] == "en"


class _Enough(Exception):
    pass


class _Tags:
    """An lxml parser target. No tree is built, so a hostile page costs little."""

    def __init__(self) -> None:
        self.base = self.canonical = self.refresh = ""
        self.links: dict[str, None] = {}
        # The words of each link that names a host.
        self.labels: dict[str, str] = {}
        self._labelling = ""
        self._tags = self._depth = self._inert = 0

    @classmethod
    def of(cls, body: bytes) -> "_Tags":
        tags = cls()
        with suppress(_Enough, etree.XMLSyntaxError):
            etree.HTML(body, etree.HTMLParser(target=tags, encoding="utf-8"))
        return tags

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._tags += 1
        self._depth += 1
        self._inert += tag in _INERT
        if self._tags > _MAX_TAGS or self._depth > _MAX_DEPTH or len(self.links) >= _MAX_LINKS:
            raise _Enough
        if tag == "a" or (tag == "link" and is_english_alternate(attributes)):
            self.links[href := attributes.get("href", "")] = None
            if tag == "a" and "//" in href[:8] and not self.labels.setdefault(href, ""):
                self._labelling = href
        elif tag == "link" and "canonical" in attributes.get("rel", "").lower().split():
            self.canonical = self.canonical or attributes.get("href", "")
        elif tag == "base":
            self.base = self.base or attributes.get("href", "")
        elif tag == "meta" and not self._inert and attributes.get("http-equiv", "").lower() == "refresh":
            self.refresh = self.refresh or attributes.get("content", "")

    def data(self, text: str) -> None:
        if href := self._labelling:
            self.labels[href] = (self.labels[href] + text).lstrip()[:_MAX_LABEL_CHARS]

    def end(self, tag: str) -> None:
        if tag == "a":
            self._labelling = ""
        self._depth -= 1
        self._inert -= tag in _INERT

    def close(self) -> None:
        """lxml calls this at the end of the page."""
