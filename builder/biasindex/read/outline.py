"""Blocks as they are collected, with what the markup says about each."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from biasindex.read.document import ITEM_SEPARATOR, LABEL_LEVEL, Block, Heading, ListItem, Paragraph, Table
from biasindex.read.marks import MARKS, TICK, word_cell

RegionKind = Literal["main", "article", "suspect"]


class Region(NamedTuple):
    kind: RegionKind
    start: int
    end: int


@dataclass
class Outline:
    blocks: list[Block] = field(default_factory=list)
    # For each block, whether all of its text is in links.
    linked: list[bool] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)

    def add(self, block: Block, linked: bool) -> None:
        self.blocks.append(block)
        self.linked.append(linked)

    def add_or_continue(self, block: Block) -> None:
        """Some sites give each row a <table> of its own."""
        above = self.blocks[-1] if self.blocks else None
        if isinstance(block, Table) and isinstance(above, Table):
            rows = [row for row in block.rows if any(row)]
            if len(rows) == 1 and len(rows[0]) == len(above.rows[0]):
                above.rows += rows
                return
        self.add(block, False)

    def mark(self, kind: RegionKind, start: int) -> None:
        """Note what the blocks from `start` on stood inside."""
        if start < len(self.blocks):
            self.regions.append(Region(kind, start, len(self.blocks)))

    def word_lone_marks(self) -> None:
        """Marks on lines of their own are a comparison's values, unless none is a tick: those close things."""
        lone = [
            block for block in self.blocks if isinstance(block, Paragraph | ListItem) and block.text in MARKS
        ]
        if any(block.text == TICK for block in lone):
            for block in lone:
                block.text = word_cell(block.text, is_value=True)

    def take(self, start: int) -> list[Block]:
        """Remove the blocks from `start` on, and return them."""
        taken = self.blocks[start:]
        del self.blocks[start:], self.linked[start:]
        while self.regions and self.regions[-1].end > start:
            self.regions.pop()
        return taken

    def make_item(self, start: int, number: int | None) -> None:
        """Turn the blocks from `start` on, which were inside an <li>, into an item and its sub-items."""
        inside = self.blocks[start:]
        if not inside:
            return
        first = inside[0]
        if len(inside) == 1 and isinstance(first, Paragraph):
            self.blocks[start] = ListItem(first.text, 0, number)
        elif all(isinstance(block, ListItem) or _is_running_text(block) for block in inside):
            self._nest(start, number)
        elif number is not None and not isinstance(first, Table) and not first.text.lstrip("#")[:1].isdigit():
            # A whole section keeps its shape, and its number goes on its first line.
            first.text = f"{number}. {first.text}"

    def _nest(self, start: int, number: int | None) -> None:
        linked = self.linked[start:]
        inside = self.take(start)
        own = next((place for place, block in enumerate(inside) if isinstance(block, ListItem)), len(inside))
        if own:
            self.add(ListItem(as_one_line(inside[:own]), 0, number), all(linked[:own]))
        for block, is_linked in zip(inside[own:], linked[own:], strict=True):
            item = block if isinstance(block, ListItem) else ListItem(text_of(block))
            item.depth += bool(own)
            self.add(item, is_linked)


def _is_running_text(block: Block) -> bool:
    return isinstance(block, Paragraph) or (isinstance(block, Heading) and block.level == LABEL_LEVEL)


def text_of(block: Block) -> str:
    if isinstance(block, Table):
        return "; ".join(" ".join(filter(None, row)) for row in block.rows if any(row))
    return block.text


def as_one_line(blocks: list[Block]) -> str:
    if len(blocks) == 1:
        return text_of(blocks[0])
    text = [(ITEM_SEPARATOR if isinstance(block, ListItem) else " ") + text_of(block) for block in blocks[1:]]
    return "".join([*map(text_of, blocks[:1]), *text])
