"""Blocks as they are collected, with what the markup says about each."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from biasindex.read.document import ITEM_SEPARATOR, LABEL_LEVEL, Block, Heading, ListItem, Paragraph, Table
from biasindex.read.ticks import MARKS, TICK, word_cell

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
        """Marks on lines of their own are values, unless none is a tick: a lone cross is a close button."""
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
        self._forget_regions(start)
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
        blocks = self.blocks
        own = next((at for at in range(start, len(blocks)) if isinstance(blocks[at], ListItem)), len(blocks))
        levels = int(own > start)
        for at in range(own, len(blocks)):
            if isinstance(block := blocks[at], ListItem):
                block.depth += levels
            else:
                blocks[at] = ListItem(text_of(block), levels)
        if own > start:
            blocks[start:own] = [ListItem(as_one_line(blocks[start:own]), 0, number)]
            self.linked[start:own] = [all(self.linked[start:own])]
            self._forget_regions(start)

    def _forget_regions(self, start: int) -> None:
        while self.regions and self.regions[-1].end > start:
            self.regions.pop()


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
