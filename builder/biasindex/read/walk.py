"""One pass over parsed HTML that turns it into blocks."""

import re

from selectolax.lexbor import LexborNode

from biasindex.read.clutter import Clutter
from biasindex.read.document import LABEL_LEVEL, Block, Heading, ListItem, Paragraph, Table
from biasindex.read.limits import MAX_DEPTH, PastLimit
from biasindex.read.marks import CROSS, TICK, UNTOLD, is_icon, plain_marks, read_icon, word_cell
from biasindex.read.tables import Cell, build_table

_INLINE = frozenset(
    "a span i b strong em u s sup sub small mark code abbr time font cite q ins del label".split()
)
_SKIP = frozenset("-comment script style noscript template iframe select textarea input".split())
_HEADINGS = {f"h{level}": level for level in range(1, 7)}


class Walker:
    def __init__(self, clutter: Clutter | None) -> None:
        self.blocks: list[Block] = []
        self.parts: list[str] = []
        self.clutter = clutter
        self.flat = False

    def flush(self) -> None:
        if self.flat:
            self.parts.append(" ")
        elif self.parts:
            text = " ".join("".join(self.parts).split())
            self.parts.clear()
            if text:
                self.blocks.append(Paragraph(text))

    def text_of(self, node: LexborNode, depth: int) -> str:
        parts, flat = self.parts, self.flat
        self.parts, self.flat = [], True
        self.walk(node, depth)
        text = " ".join("".join(self.parts).split())
        self.parts, self.flat = parts, flat
        return text

    def walk(self, parent: LexborNode, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise PastLimit
        for node in parent.iter(True):
            tag = node.tag or ""
            if tag == "-text":
                self.parts.append(node.text_content or "")
            elif tag in _SKIP:
                pass
            elif tag in _INLINE:
                self.walk(node, depth + 1)
            elif tag in ("img", "svg"):
                if self.flat and (mark := read_icon(node)) in (TICK, CROSS):
                    self.parts.append(mark)
            elif self.clutter and self.clutter.holds(node, tag, node.attributes):
                pass
            elif self.flat:
                self.flush()
                self.walk(node, depth + 1)
                self.flush()
            elif tag in _HEADINGS:
                self.flush()
                if text := self.text_of(node, depth + 2):
                    self.blocks.append(Heading(_HEADINGS[tag], text))
            elif tag == "table":
                self.flush()
                rows = [[Cell(self.text_of(c, depth + 4)) for c in row.iter()] for row in node.css("tr")]
                if table := build_table(rows):
                    self.blocks.append(table)
            elif tag in ("ul", "ol"):
                self.flush()
                for number, item in enumerate(node.iter(), 1):
                    start = len(self.blocks)
                    self.walk(item, depth + 2)
                    self.flush()
                    for block in self.blocks[start:]:
                        if isinstance(block, ListItem):
                            block.depth += 1
                    if len(self.blocks) > start and isinstance(first := self.blocks[start], Paragraph):
                        self.blocks[start] = ListItem(first.text, 0, number if tag == "ol" else None)
            else:
                self.flush()
                self.walk(node, depth + 1)
                self.flush()


def read_blocks(root: LexborNode, clutter: Clutter | None) -> list[Block]:
    walker = Walker(clutter)
    walker.walk(root, 0)
    walker.flush()
    return walker.blocks
