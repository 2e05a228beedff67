"""A page that someone asks to have checked."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from biasindex.check.folders import pages_in, why_unread
from biasindex.domains import has_scheme, url_host, with_scheme
from biasindex.errors import InputError
from biasindex.judge.verdict import Publisher


@dataclass(frozen=True, slots=True)
class PageRequest:
    """A page is read from `text` or `file`, or else fetched from `url`.

    From a list, `extra` keeps the line's other fields, and `problem` says why a line can't be used.
    """

    id: str | int | None
    url: str | None = None
    file: Path | None = None
    publisher: str = ""
    products: tuple[str, ...] = ()
    extra: dict[str, Any] = field(default_factory=dict)
    problem: str = ""
    text: str | None = field(default=None, repr=False)
    # Whether a file that is plainly no comparison may go unjudged.
    may_skip: bool = False

    @classmethod
    def of(
        cls, page: str | Path, url: str | None = None, publisher: str = "", products: tuple[str, ...] = ()
    ) -> "PageRequest":
        """`url` is where a file is, or will be, published."""
        if page == "":
            raise InputError("A page's name is empty. Name a file, a folder or an address.")
        if isinstance(page, Path) or not has_scheme(page):
            return cls(str(page), url and web_address(url), Path(page), publisher, products)
        if url:
            raise InputError(f"{page} is already an address. Give --url only with a file.")
        return cls(page, web_address(page), None, publisher, products)

    def each_page(self) -> list["PageRequest"]:
        """This request, or one for each page if its file is a folder."""
        if self.file is None or not self.file.is_dir():
            return [self]
        return [
            replace(self, id=str(page), file=page, may_skip=True, problem=why_unread(page))
            for page in pages_in(self.file)
        ]

    @classmethod
    def of_text(
        cls, text: str, url: str | None = None, publisher: str = "", products: tuple[str, ...] = ()
    ) -> "PageRequest":
        """HTML or Markdown that the caller already has. `url` is only where it is published."""
        return cls(url or "text", web_address(url) if url else None, None, publisher, products, text=text)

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


def web_address(typed: str) -> str:
    """acme.example/page is taken to mean https://acme.example/page."""
    url = typed.strip()
    if "." in url.partition("/")[0].strip("."):
        url = with_scheme(url)
    try:
        url_host(url)
    except ValueError as error:
        raise InputError(f"{error}.") from None
    return url
