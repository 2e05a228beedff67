"""Reads a sitemap of any form as it arrives, in constant memory: XML, an index, RSS, Atom or plain text."""

import codecs
import html
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from lxml import etree

from biasindex.crawl.addresses import MAX_URL_CHARS
from biasindex.crawl.failure import FetchError
from biasindex.crawl.links import is_english_alternate
from biasindex.domains import has_web_scheme

Found = Callable[[str], None]
_ROOTS = {"urlset", "sitemapindex", "rss", "rdf", "feed"}
# Any other ampersand is made literal. That mends careless addresses and leaves declared entities inert.
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});)")
_LONGEST_REFERENCE = 12
_WHOLE_REFERENCE = re.compile(r"&(?:amp|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff\ufffe\uffff]")
_XML_START = re.compile(r"<(?:\?xml|(?:\w{1,40}:)?(?:urlset|sitemapindex|rss|RDF|feed)\b)")
_HEAD_CHARS = 4096
_MAX_DEPTH = 64
# The parser keeps an unfinished tag or comment in memory.
_MAX_CHARS_BETWEEN_TAGS = 2**21


class SitemapReader:
    """`write` the bytes inside a `with`. Addresses are handed on as written, so possibly relative.

    Raises FetchError if the file is no sitemap or has no end. What came before has been handed on.
    """

    def __init__(self, on_page: Found, on_sitemap: Found) -> None:
        self._on_page = on_page
        self._on_sitemap = on_sitemap
        self._head = b""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._form: _Xml | _Lines | None = None

    def write(self, data: bytes) -> None:
        if self._form and self._decoder:
            self._form.write(self._decoder.decode(data))
            return
        self._head += data
        if len(self._head) >= _HEAD_CHARS:
            self._begin()

    def __enter__(self) -> "SitemapReader":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            (self._form or self._begin()).close()
        elif self._form is None:
            with suppress(FetchError):
                self._begin()

    def _begin(self) -> "_Xml | _Lines":
        wide = self._head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        self._decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8")(errors="replace")
        text = _CONTROLS.sub("", self._decoder.decode(self._head)).lstrip()
        # A script's warnings or blank lines may come before the XML.
        start = _XML_START.search(text, 0, _HEAD_CHARS)
        if start or text.startswith("<"):
            self._form = _Xml(_Entries(self._on_page, self._on_sitemap))
        else:
            self._form = _Lines(self._on_page, self._on_sitemap)
        self._form.write(text[start.start() :] if start else text)
        return self._form


class _Lines:
    def __init__(self, on_page: Found, on_sitemap: Found) -> None:
        self._on_page = on_page
        self._on_sitemap = on_sitemap
        self._rest = ""
        self._listed_any = False

    def write(self, text: str) -> None:
        *lines, rest = re.split(r"[\r\n]+", self._rest + text)
        self._rest = rest[: MAX_URL_CHARS + 1]
        for line in map(str.strip, lines):
            if has_web_scheme(line):
                self._listed_any = True
                (self._on_sitemap if line.endswith((".xml", ".xml.gz")) else self._on_page)(line)

    def close(self) -> None:
        self.write("\n")
        if not self._listed_any:
            raise FetchError("not_a_page", "not a sitemap")


class _Xml:
    def __init__(self, entries: "_Entries") -> None:
        self._entries = entries
        self._parser = etree.XMLParser(target=entries, recover=True, resolve_entities=False, encoding="utf-8")
        self._rest = ""
        self._chars_without_tag = 0

    def write(self, text: str) -> None:
        text = self._rest + _CONTROLS.sub("", text)
        unfinished = text.rfind("&", -_LONGEST_REFERENCE)
        text, self._rest = (text, "") if unfinished < 0 else (text[:unfinished], text[unfinished:])
        tags = self._entries.tags
        self._feed(text)
        self._chars_without_tag = self._chars_without_tag + len(text) if tags == self._entries.tags else 0
        if self._chars_without_tag > _MAX_CHARS_BETWEEN_TAGS:
            raise FetchError("too_large", "an endless tag, or XML too damaged to read on")

    def close(self) -> None:
        # The parser itself is never closed: it would finish a cut-off address and hand that on.
        self._feed(self._rest)
        if not self._entries.root:
            raise FetchError("not_a_page", "not a sitemap")
        if not self._entries.ended:
            raise FetchError("fetch_failed", "the file is cut off or damaged")

    def _feed(self, text: str) -> None:
        try:
            self._parser.feed(_BARE_AMPERSAND.sub("&amp;", text).encode(errors="replace"))
        except (etree.XMLSyntaxError, UnicodeDecodeError):  # The second is half a surrogate pair.
            raise FetchError("fetch_failed", "damaged XML") from None


class _Entries:
    """An lxml parser target. Namespaces are ignored: the parent tells a page from an image."""

    def __init__(self, on_page: Found, on_sitemap: Found) -> None:
        self.root = ""
        self.ended = False
        self.tags = 0
        self._takers = {("url", "loc"): on_page, ("sitemap", "loc"): on_sitemap, ("item", "link"): on_page}
        self._on_page = on_page
        self._open = [""]
        self._text: str | None = None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag.rpartition("}")[2].rpartition(":")[2].lower()
        parent = self._open[-1]
        self._open.append(name)
        self.tags += 1
        if not self.root:
            if name not in _ROOTS:
                raise FetchError("not_a_page", "not a sitemap")
            self.root = name
        if len(self._open) > _MAX_DEPTH:
            raise FetchError("too_large", "tags nested too deeply")
        self._text = "" if (parent, name) in self._takers else None
        is_entry = parent == "entry" and attributes.get("rel", "alternate") == "alternate"
        if name == "link" and (is_entry or (parent == "url" and is_english_alternate(attributes))):
            self._on_page(_unescaped(attributes.get("href", "")))

    def data(self, text: str) -> None:
        if self._text is not None and len(self._text) <= MAX_URL_CHARS:
            self._text = (self._text + text).lstrip()

    def end(self, tag: str) -> None:
        name = self._open.pop()
        if self._text:
            self._takers[self._open[-1], name](_unescaped(self._text))
        self._text = None
        self.ended = len(self._open) == 1

    def close(self) -> None:
        """lxml calls this when a method above has raised."""


def _unescaped(text: str) -> str:
    """Undoes the escaping that CDATA kept, or that was done twice."""
    return _WHOLE_REFERENCE.sub(lambda reference: html.unescape(reference[0]), text).strip()
