"""Which pages to check: one named by its file or address, or a JSON Lines list of them."""

import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from biasindex.company import OneOrMany
from biasindex.domains import url_host
from biasindex.errors import InputError
from biasindex.inputs import Typed, as_key, mistyped, read_text, validate
from biasindex.judge.verdict import Publisher

_LINE_EXAMPLE = '{"id": "p1", "url": "https://acme.example/page", "file": "page.html"}'
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_NOT_DATA = ("#", "//", "```")


@dataclass(frozen=True, slots=True)
class PageRequest:
    """A page is read from `file`, or else fetched from `url`.

    From a list, `extra` keeps the line's other fields, and `problem` says why a line can't be used.
    """

    id: str | int | None
    url: str | None = None
    file: Path | None = None
    publisher: str = ""
    products: tuple[str, ...] = ()
    extra: dict[str, Any] = field(default_factory=dict)
    problem: str = ""

    @classmethod
    def of(
        cls, page: str | Path, url: str | None = None, publisher: str = "", products: tuple[str, ...] = ()
    ) -> "PageRequest":
        """`url` is where a file is, or will be, published."""
        if isinstance(page, Path) or not _SCHEME.match(page):
            return cls(str(page), url and web_address(url), Path(page), publisher, products)
        if url:
            raise InputError(f"{page} is already an address. Give --url only with a file.")
        return cls(page, web_address(page), None, publisher, products)

    @property
    def label(self) -> str:
        """What messages call the page, on one line."""
        return " ".join(str("(no id)" if self.id is None else self.id).split())

    def publisher_at(self, address: str | None) -> Publisher:
        return Publisher(
            url_host(address).removeprefix("www.") if address else "", self.publisher, self.products
        )

    def with_defaults(self, publisher: str, products: tuple[str, ...]) -> "PageRequest":
        return replace(self, publisher=self.publisher or publisher, products=self.products or products)


class _Line(Typed):
    id: int | str | None = None
    url: str = ""
    file: str = ""
    publisher: str = ""
    products: Annotated[tuple[str, ...], OneOrMany] = ()


def web_address(typed: str) -> str:
    """acme.example/page is taken to mean https://acme.example/page."""
    url = typed.strip()
    if not _SCHEME.match(url) and "." in url.partition("/")[0].strip("."):
        url = f"https://{url}"
    try:
        url_host(url)
    except ValueError as error:
        raise InputError(f"{error}.") from None
    return url


def read_batch(path: Path) -> list[PageRequest]:
    """A request for each line. One bad line spoils only itself; a list with no good line is an InputError."""
    requests = [_request(row, path, place) for place, row in _rows(read_text(path))]
    if not requests:
        raise InputError(f"{path}: no pages are listed. Write a line for each, such as {_LINE_EXAMPLE}")
    if all(request.problem for request in requests):
        raise InputError(requests[0].problem)
    return requests


def _rows(text: str) -> list[tuple[str, object]]:
    whole = _parsed(text)
    if isinstance(whole, list | dict):
        listed = whole if isinstance(whole, list) else [whole]
        return [(f"entry {number}", row) for number, row in enumerate(listed, 1)]
    # Not splitlines(): JSON strings may hold U+2028 and its like unescaped.
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)]
    rows = [(f"line {n}", line) for n, line in enumerate(lines, 1) if line and not line.startswith(_NOT_DATA)]
    has_title = len(rows) > 1 and rows[1][1].startswith("{") and not re.search(r"[{/]|\.\w", rows[0][1])
    return [(place, _parsed(line.rstrip(","))) for place, line in rows[has_title:]]


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _request(row: object, path: Path, place: str) -> PageRequest:
    where = f"{path}, {place}"
    if not isinstance(row, dict):
        return PageRequest(None, problem=f"{where}: not a JSON object. Write it like {_LINE_EXAMPLE}")
    keys = {as_key(key): value for key, value in row.items()}
    extra = {key: value for key, value in row.items() if not _meant_for_us(as_key(key), keys)}
    try:
        line = validate(_Line, {key: row[key] for key in row if key not in extra}, where)
        if not line.file and not line.url:
            raise InputError(f'{where}: no "file" or "url". Write it like {_LINE_EXAMPLE}')
        url = _located(line.url, where) if line.url else None
    except InputError as error:
        page_id, url = (
            keys.get(key) if isinstance(keys.get(key), str | int) else None for key in ("id", "url")
        )
        return PageRequest(page_id, url, problem=str(error))
    file = path.parent / line.file.replace("\\", "/") if line.file else None
    page_id = line.file or line.url if line.id is None else line.id
    return PageRequest(page_id, url, file, line.publisher, line.products, extra)


def _located(url: str, where: str) -> str:
    try:
        return web_address(url)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _meant_for_us(key: str, given: dict[str, object]) -> bool:
    """One of our fields, or so near a missing one that it was mistyped."""
    missing = [name for name in _Line.model_fields if name not in given]
    return key in _Line.model_fields or bool(mistyped(key, missing))
