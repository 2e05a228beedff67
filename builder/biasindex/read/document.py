"""A page as a judge reads it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Literal


@dataclass(slots=True)
class Heading:
    level: int
    text: str


@dataclass(slots=True)
class Paragraph:
    text: str


@dataclass(slots=True)
class ListItem:
    text: str
    depth: int = 0
    number: int | None = None


@dataclass(slots=True)
class Table:
    """Rows of equal length. The first is the header."""

    rows: list[list[str]]


Block = Heading | Paragraph | ListItem | Table


@dataclass(frozen=True, slots=True)
class Passage:
    """A heading, sentence or table cell. Its text stands word for word in the document's Markdown."""

    text: str
    kind: Literal["heading", "sentence", "item", "cell"]
    block: int
    headings: tuple[str, ...] = ()
    row: str = ""
    column: str = ""


@dataclass
class Document:
    """Block text is plain: no link targets, emphasis marks or escapes."""

    title: str
    blocks: list[Block]
    lang: str = ""
    site_name: str = ""
    description: str = ""
    truncated: bool = False
    # A key of method.SKIP_REASONS when the page can't be judged.
    skip_reason: str | None = None

    @cached_property
    def markdown(self) -> str:
        raise NotImplementedError

    @cached_property
    def passages(self) -> list[Passage]:
        raise NotImplementedError

    @cached_property
    def text_hash(self) -> str:
        """Covers all of the page that a verdict depends on."""
        text = "\0".join((self.title, self.site_name, self.markdown))
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
