"""A page as a judge reads it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from biasindex.read.sentences import split_sentences

# The level of a short paragraph that is wholly bold, such as "Pros".
LABEL_LEVEL = 6
# Stands between the items of a list inside a table cell.
ITEM_SEPARATOR = " • "
_MAX_LEAD_IN_CHARS = 80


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
    truncated: bool = False
    # A key of method.SKIP_REASONS when the page can't be judged.
    skip_reason: str | None = None
    # For each table or list of a draft whose data could not be read, the cause and what to do.
    unread: tuple[str, ...] = ()

    @cached_property
    def markdown(self) -> str:
        return "".join(markdown_pieces(self.blocks))

    @cached_property
    def passages(self) -> list[Passage]:
        return [
            passage
            for index, (block, above) in enumerate(
                zip(self.blocks, _headings_above(self.blocks), strict=True)
            )
            for passage in _passages(block, index, above)
        ]

    @cached_property
    def text_hash(self) -> str:
        """Covers all of the page that a verdict depends on."""
        text = "\0".join((self.title, self.site_name, self.markdown))
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def markdown_pieces(blocks: list[Block]) -> Iterator[str]:
    """Each block's Markdown, with the line breaks that come before it."""
    previous = None
    for block in blocks:
        in_list = isinstance(block, ListItem) and isinstance(previous, ListItem)
        yield ("" if previous is None else "\n" if in_list else "\n\n") + _markdown(block)
        previous = block


def _markdown(block: Block) -> str:
    if isinstance(block, Paragraph):
        return block.text
    if isinstance(block, Heading):
        return f"{'#' * block.level} {block.text}"
    if isinstance(block, ListItem):
        marker = "-" if block.number is None else f"{block.number}."
        return f"{'    ' * block.depth}{marker} {block.text}"
    lines = ["| " + " | ".join([cell.replace("|", "\\|") for cell in row]) + " |" for row in block.rows]
    lines.insert(1, "|" + " --- |" * len(block.rows[0]))
    return "\n".join(lines)


def _headings_above(blocks: list[Block]) -> Iterator[tuple[str, ...]]:
    """A list's short lead-in ("Cons:") counts as a heading. It and a bold label end with their list."""
    chain: list[Heading] = []
    previous = None
    for block in blocks:
        ends = LABEL_LEVEL + 2
        if isinstance(block, Heading):
            ends = block.level
        elif isinstance(previous, ListItem) and not isinstance(block, ListItem):
            ends = LABEL_LEVEL
        chain = [heading for heading in chain if heading.level < ends]
        if isinstance(block, ListItem) and isinstance(previous, Paragraph) and _leads_in(previous.text):
            chain.append(Heading(LABEL_LEVEL + 1, previous.text))
        yield tuple(heading.text for heading in chain)
        if isinstance(block, Heading):
            chain.append(block)
        previous = block


def _leads_in(text: str) -> bool:
    return len(text) <= _MAX_LEAD_IN_CHARS and not text.endswith((".", "!"))


def _passages(block: Block, index: int, above: tuple[str, ...]) -> Iterator[Passage]:
    if isinstance(block, Heading):
        yield Passage(block.text, "heading", index, above)
    elif isinstance(block, Table):
        header = block.rows[0]
        for row in block.rows:
            for place, cell in enumerate(row):
                label = row[0] if place and row is not header else ""
                column = "" if row is header else header[place]
                # The Markdown escapes a cell's bars, so no passage runs across one.
                for part in cell.replace(ITEM_SEPARATOR, "|").split("|"):
                    for text in split_sentences(part):
                        yield Passage(text, "cell", index, above, label, column)
    else:
        for text in split_sentences(block.text):
            yield Passage(text, "item" if isinstance(block, ListItem) else "sentence", index, above)
