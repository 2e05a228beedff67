"""What a fetch gives."""

from dataclasses import dataclass, field

import httpx

from biasindex.crawl.links import canonical_in_header

_IS_MARKDOWN = {"text/html": False, "application/xhtml+xml": False, "text/markdown": True}
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_MAX_VALIDATOR_CHARS = 500


@dataclass(frozen=True, slots=True)
class Validators:
    """The headers that ask `url` whether it changed."""

    url: str = ""
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Page:
    """`body` is None when the page has not changed, and `is_markdown` when its Content-Type doesn't say."""

    url: str
    body: bytes | None
    charset: str | None
    validators: Validators
    is_markdown: bool | None = None
    # As its HTTP headers give them.
    canonical: str | None = None
    refresh: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """A script, a style sheet or data that a page asks for."""

    body: bytes
    content_type: str


def page_of(url: str, response: httpx.Response, body: bytes) -> Page:
    given = {name.decode().lower(): value.decode("latin-1") for name, value in response.headers.raw}
    headers = {
        ask: given[name]
        for name, ask in _VALIDATORS.items()
        if 0 < len(given.get(name, "")) <= _MAX_VALIDATOR_CHARS
    }
    is_markdown = _IS_MARKDOWN.get(given.get("content-type", "").partition(";")[0].strip().lower())
    return Page(
        url,
        body,
        response.charset_encoding,
        Validators(url, headers),
        is_markdown,
        canonical_in_header(response.headers.get("link", ""), url),
        given.get("refresh", ""),
    )
