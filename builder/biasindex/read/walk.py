"""One pass over parsed HTML that turns it into blocks."""

from functools import partial

from selectolax.lexbor import LexborNode

from biasindex.read.clutter import DROPPED, NO_SIGN, STRONG_SIGN, Furniture, sign_of_furniture
from biasindex.read.document import LABEL_LEVEL, Heading, Paragraph
from biasindex.read.grids import MAX_GRID_COLUMNS, may_be_cell, named_as_row, read_grid
from biasindex.read.icons import is_font_icon, read_cell_icon, read_icon
from biasindex.read.limits import MAX_DEPTH, PageTooLarge
from biasindex.read.line import JOINT, finish_line
from biasindex.read.nodes import UNREAD
from biasindex.read.outline import Outline, as_one_line
from biasindex.read.shapes import HEADINGS, SHAPED, read_shape
from biasindex.read.surroundings import BOLD, IN_CONTENT, IN_LINE, KEEP_ALL, LINKED
from biasindex.read.ticks import MARKS, TICK, UNTOLD

_INLINE = dict.fromkeys(
    """span i em u s strike sup sub small big mark code kbd abbr time font cite q ins del label bdi var wbr
    nobr picture data dfn tt samp""".split(),
    0,
) | {"a": LINKED, "b": BOLD, "strong": BOLD}
_NEVER_FURNITURE = frozenset([*HEADINGS, "p", "main", "article", "table"])
# So little punctuation outside a link or a bold phrase leaves the line wholly linked or bold.
_NOT_WORDS = " \n\t\r\xa0:|·•,/"
_MAX_LABEL_CHARS = 60


def read_outline(root: LexborNode, *, keep_all: bool = False) -> Outline:
    """`keep_all` is for markup that has no site around it."""
    walker = _Walker(root)
    walker.section(root, 0, KEEP_ALL if keep_all else 0)
    if walker.saw_lone_tick:
        walker.outline.word_lone_marks()
    return walker.outline


class _Walker:
    def __init__(self, root: LexborNode) -> None:
        self._furniture = Furniture(root)
        self.outline = Outline()
        self.saw_lone_tick = False
        self._line: list[str] = []
        # The bits that every word of the line shares.
        self._shared = -1
        # Lone icons and elements named as rows: where these gather, there may be a grid.
        self._grid_signs = 0
        self.tab_names: dict[str, str] = {}

    def section(self, node: LexborNode, depth: int, where: int) -> int:
        """Read an element's content as blocks of its own, and return the index of the first."""
        if self._line:
            self._end_line()
        start = len(self.outline.blocks)
        self._siblings(node.first_child, depth + 1, where)
        if self._line:
            self._end_line()
        return start

    def _siblings(self, node: LexborNode | None, depth: int, where: int) -> None:
        """Read a node and all that follow it in its parent."""
        if depth > MAX_DEPTH:
            raise PageTooLarge
        line = self._line
        after_element = False
        while node is not None:
            if (text := node.text_content) is not None:
                if not text.isspace() and (len(text) > 3 or text.strip(_NOT_WORDS)):
                    self._shared &= where
                    line.append(text)
                elif line:
                    line.append(text)
                after_element = False
            elif (tag := node.tag or "") == "div":
                self.element(node, tag, depth, where)
            elif tag == "p":
                self.section(node, depth, where)
            elif tag in _INLINE:
                if after_element and line:
                    line.append(JOINT)
                after_element = True
                if (tag == "span" or tag == "i") and is_font_icon(node, tag):
                    line.append(f" {read_icon(node)} ")
                else:
                    self._siblings(node.first_child, depth + 1, where | _INLINE[tag])
            elif tag in UNREAD:
                pass
            elif tag == "img" or tag == "svg":
                if not where & LINKED and (icon := read_icon(node)):
                    line.append(f" {icon} ")
            elif tag == "br":
                self._break(node)
            elif (
                line
                and (tag == "button" or "-" in tag)
                and line[-1].endswith(" ")
                and line[-1].strip()[-1:].isalpha()
            ):
                self._siblings(node.first_child, depth + 1, where)
            else:
                self.element(node, tag, depth, where)
            node = node.next

    def _break(self, node: LexborNode) -> None:
        following = node.next
        if following is not None and (following.text_content or "").lstrip()[:1].islower():
            self._line.append(" ")
        elif self._line:
            self._end_line()

    def _end_line(self) -> None:
        text = finish_line("".join(self._line))
        shared, self._shared = self._shared, -1
        self._line.clear()
        if len(text) == 1 and text in MARKS:
            self._grid_signs += 1
            self.saw_lone_tick |= text == TICK
            if text != UNTOLD:
                self.outline.add(Paragraph(text), False)
        elif shared & (BOLD | LINKED) == BOLD and 1 < len(text) <= _MAX_LABEL_CHARS and text[-1] not in ".!,":
            self.outline.add(Heading(LABEL_LEVEL, text), False)
        elif text:
            self.outline.add(Paragraph(text), bool(shared & LINKED))

    def element(self, node: LexborNode, tag: str, depth: int, where: int) -> None:
        if self._line:
            self._end_line()
        child = node.first_child
        if child is None and tag != "template":
            return
        attributes = node.attributes
        sign = NO_SIGN
        if tag not in _NEVER_FURNITURE and not where & (KEEP_ALL | IN_LINE):
            sign = sign_of_furniture(tag, attributes, where & IN_CONTENT > 0)
            if sign and (sign := self._furniture.weigh(node, sign, where & IN_CONTENT > 0)) == DROPPED:
                return
        blocks = self.outline.blocks
        start, signs = len(blocks), self._grid_signs
        if not (
            (tag in SHAPED or "role" in attributes)
            and read_shape(self, node, tag, attributes, depth + 1, where)
        ):
            self._siblings(child, depth + 1, where)
            if self._line:
                self._end_line()
        count = len(blocks) - start
        if count > 1 and not where & IN_LINE:
            if self._grid_signs > signs:
                self._gather(node, start, signs, depth + 2, where)
            if count <= MAX_GRID_COLUMNS and named_as_row(attributes.get("class") or ""):
                self._grid_signs += 1
        if sign == STRONG_SIGN:
            self.outline.mark("suspect", start)

    def one_line(self, node: LexborNode, depth: int, where: int) -> tuple[str, bool]:
        """An element's text, and whether all of it is in links."""
        child = node.first_child
        bare_text = child.text_content if child is not None and child.next is None else None
        if bare_text and len(text := finish_line(bare_text)) > 1:
            return text, bool(where & LINKED)
        signs = self._grid_signs
        start = self.section(node, depth + 1, where | IN_LINE)
        self._grid_signs = signs
        linked = all(self.outline.linked[start:])
        return as_one_line(self.outline.take(start)), linked

    def cell_text(self, cell: LexborNode, depth: int, where: int) -> str:
        tag = cell.tag or ""
        is_picture = tag in ("img", "svg") or (tag in ("span", "i") and is_font_icon(cell, tag))
        text = "" if is_picture else self.one_line(cell, depth, where)[0]
        return read_cell_icon(cell, text) if not text or text in MARKS else text

    def _gather(self, node: LexborNode, start: int, signs: int, depth: int, where: int) -> None:
        """Join a lone mark to the text beside it, or read a box of rows again as a table."""
        blocks = self.outline.blocks
        if len(blocks) - start == 2:
            if sum(block.text in MARKS for block in blocks[start:] if isinstance(block, Paragraph)) == 1:
                self.outline.add(Paragraph(as_one_line(self.outline.take(start))), False)
        elif self._grid_signs - signs > 1 and all(map(may_be_cell, blocks[start:])):
            if table := read_grid(node, partial(self.cell_text, depth=depth + 2, where=where)):
                self.outline.take(start)
                self.outline.add(table, False)
            if table or len(blocks) - start > MAX_GRID_COLUMNS:
                self._grid_signs = signs
