"""A page as the passages that the encoder marks: headings, sentences and table rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Literal

from biasindex.read.document import Block, Document, Heading, ListItem, Table

# A header is repeated in every row, so a long one would multiply the table.
_MAX_COLUMN_CHARS = 60


@dataclass(frozen=True, slots=True)
class Passage:
    """`text` is as the page has it, and `spelled` as the encoder reads it. A row has its table's `header`."""

    text: str
    spelled: str
    kind: Literal["heading", "sentence", "item", "header", "row"]
    block: int
    headings: tuple[str, ...]
    header: str = ""


def passages_of(document: Document) -> list[Passage]:
    passages: list[Passage] = []
    for number, group in groupby(document.passages, attrgetter("block")):
        block, parts = document.blocks[number], list(group)
        if isinstance(block, Table):
            passages += _rows(block, number, parts[0].headings)
            continue
        for place, part in enumerate(parts):
            kind = "sentence" if part.kind == "cell" else part.kind
            spelled = part.text if place else _marker(block) + part.text
            passages.append(Passage(part.text, spelled, kind, number, part.headings))
    return passages


def _marker(block: Block) -> str:
    if isinstance(block, Heading):
        return "# " if block.level <= 2 else "## "
    return "- " if isinstance(block, ListItem) else ""


def _rows(table: Table, number: int, headings: tuple[str, ...]) -> Iterator[Passage]:
    """A row is spelled "Feature: Phone app | Acme: No | Bolt: Yes", so that it can be read alone."""
    header = _line(table.rows[0])
    yield Passage(header, f"| {header}", "header", number, headings)
    columns = [f"{name[:_MAX_COLUMN_CHARS]}: " if name else "" for name in table.rows[0]]
    for row in table.rows[1:]:
        if spelled := " | ".join(column + cell for column, cell in zip(columns, row, strict=True) if cell):
            yield Passage(_line(row), spelled, "row", number, headings, header)


def _line(cells: list[str]) -> str:
    return " | ".join(cell.replace("|", "\\|") for cell in cells)
