"""What came of asking for one page."""

import re
from dataclasses import dataclass, replace
from itertools import islice
from urllib.parse import urlsplit

from biasindex import method
from biasindex.browser.missing_parts import MissingParts
from biasindex.company import Company
from biasindex.crawl.addresses import address_key
from biasindex.crawl.candidates import is_hub, last_name
from biasindex.crawl.failure import FetchError
from biasindex.crawl.fetched import Page
from biasindex.crawl.links import links_of
from biasindex.crawl.locales import split_locale
from biasindex.judge.site_names import names_of
from biasindex.read.document import Document, Heading
from biasindex.update.browser_looks import Sighting
from biasindex.update.error_pages import refuse_error_page, sounds_like_error_page
from biasindex.update.names.claims import as_name
from biasindex.update.similarity import TextFingerprint, distinct_words

_HOME = re.compile(r"/*(?:(?:index|home)(?:\.\w+)?/*)?")
# "Comparing" bears out an address that says "compare".
_STEM_LETTERS = 5
_MAX_SITES = 100


@dataclass(frozen=True, slots=True)
class PageReading:
    """It has a `text_hash` when the page was read, and a `skip_reason` when there is nothing to judge."""

    skip_reason: str | None = None
    http_status: int | None = None
    # The cause, in words, when we did not get the page that we asked for.
    failure: str = ""
    final_url: str | None = None
    title: str | None = None
    lang: str | None = None
    text_hash: str | None = None
    text_chars: int | None = None
    truncated: bool = False
    fingerprint: TextFingerprint | None = None
    # Its title and headings have no word of its address.
    off_topic: bool = False
    sounds_like_error_page: bool = False
    canonical: str | None = None
    links: tuple[str, ...] = ()
    # The other sites that it both links to and names, each with the words of a link to its home page.
    linked_sites: tuple[tuple[str, str], ...] = ()
    # Set when the text is what a browser showed.
    sighting: Sighting | None = None

    @classmethod
    def of(cls, url: str, page: Page, document: Document, company: Company) -> "PageReading":
        """Raises FetchError when `page` is plainly not the one at `url`."""
        refuse_error_page(document)
        if _is_home(page.url) and not _is_home(url):
            raise FetchError("led_away", status=200)
        own_words = distinct_words(f"{company.name} {company.domain}")
        links = links_of(page.body or b"", page.url, page.canonical)
        is_working_hub = is_hub(url) and links.candidates
        return cls(
            skip_reason=document.skip_reason,
            http_status=200,
            final_url=page.url,
            title=document.title or None,
            lang=document.lang or None,
            text_hash=document.text_hash,
            text_chars=len(document.markdown),
            truncated=document.truncated,
            fingerprint=TextFingerprint.of(document, own_words),
            off_topic=not is_working_hub
            and _is_off_topic(document, distinct_words(last_name(url)) - own_words),
            sounds_like_error_page=not is_working_hub and sounds_like_error_page(document),
            canonical=links.canonical,
            links=tuple(links.candidates),
            linked_sites=_named_sites(links.outbound, document),
        )

    def after(self, failure: FetchError) -> "PageReading":
        cause = str(failure) if failure.unread else ""
        return replace(
            self, skip_reason=failure.reason, http_status=failure.status or self.http_status, failure=cause
        )

    @property
    def hash_to_judge(self) -> str | None:
        return None if self.skip_reason else self.text_hash

    @property
    def is_unread(self) -> bool:
        return self.skip_reason is not None and method.SKIP_REASONS[self.skip_reason].unread

    @property
    def lacks(self) -> MissingParts:
        return self.sighting.lacks if self.sighting else MissingParts()

    def moved_from(self, url: str) -> bool:
        return self.final_url is not None and address_key(self.final_url) != address_key(url)


def _named_sites(outbound: dict[str, str], document: Document) -> tuple[tuple[str, str], ...]:
    text = document.markdown.lower().replace(" ", "") if outbound else ""
    sites = (
        (site, name if (name := as_name(label)) in document.markdown else "")
        for site, label in sorted(islice(outbound.items(), _MAX_SITES))
    )
    return tuple((site, name) for site, name in sites if name or any(k in text for k in names_of(site).keys))


def _is_home(url: str) -> bool:
    """In any language: /, /en and /de/index.html."""
    parts = urlsplit(url)
    plain = split_locale(parts._replace(path=f"{parts.path}/").geturl())[1]
    return _HOME.fullmatch(urlsplit(plain).path) is not None


def _is_off_topic(document: Document, address_words: set[str]) -> bool:
    headings = (block.text for block in document.blocks if isinstance(block, Heading))
    said = {word[:_STEM_LETTERS] for word in distinct_words(" ".join((document.title, *headings)))}
    telling = address_words - {"vs"} or address_words
    return bool(telling) and said.isdisjoint(word[:_STEM_LETTERS] for word in telling)
