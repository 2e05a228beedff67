"""One pass over parsed HTML that turns it into blocks."""

from functools import partial

from selectolax.lexbor import LexborNode

from biasindex.read.clutter import DROPPED, NO_SIGN, STRONG_SIGN, Furniture, sign_of_furniture
from biasindex.read.document import LABEL_LEVEL, Heading, Paragraph
from biasindex.read.grids import MAX_GRID_COLUMNS, may_be_cell, named_as_row, read_grid
from biasindex.read.icons import is_font_icon, read_cell_icon, read_icon
from biasindex.read.limits import MAX_DEPTH, PageTooLarge
from biasindex.read.line import JOINT, finish_line
from biasindex.read.outline import Outline, as_one_line
from biasindex.read.tables import TABLE_ROLES, read_aria_table, read_html_table, whole_number
from biasindex.read.ticks import MARKS, TICK, UNTOLD

Attributes = dict[str, str | None]

# Where a node stands, as bits. _IN_LINE is inside a heading, a cell or a button.
_BOLD, _LINKED, _IN_CONTENT, _IN_LINE, _KEEP_ALL = 1, 2, 4, 8, 16

_INLINE = dict.fromkeys(
    """span i em u s strike sup sub small big mark code kbd abbr time font cite q ins del label bdi var wbr
    nobr picture data dfn tt samp""".split(),
    0,
) | {"a": _LINKED, "b": _BOLD, "strong": _BOLD}
_UNREAD = frozenset(
    """-comment script style noscript iframe select textarea input source link meta video audio object
    canvas title datalist noembed noframes progress meter rp""".split()
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": LABEL_LEVEL, "dt": LABEL_LEVEL}
_SHAPED = frozenset([*_HEADINGS, "table", "ul", "ol", "button", "template", "main", "article"])
_NEVER_FURNITURE = frozenset([*_HEADINGS, "p", "main", "article", "table"])
# So little punctuation outside a link or a bold phrase leaves the line wholly linked or bold.
_NOT_WORDS = " \n\t\r\xa0:|·•,/"
_MAX_LABEL_CHARS = 60
_MAX_BUTTON_CHARS = 30


def read_outline(root: LexborNode, *, keep_all: bool = False) -> Outline:
    """`keep_all` is for markup that has no site around it."""
    walker = _Walker(root)
    walker.section(root, 0, _KEEP_ALL if keep_all else 0)
    if walker.saw_lone_tick:
        walker.outline.word_lone_marks()
    return walker.outline


class _Walker:
    """A list or a table adds more to `depth` than a plain element, as it does to Python's stack."""

    def __init__(self, root: LexborNode) -> None:
        self._furniture = Furniture(root)
        self.outline = Outline()
        self.saw_lone_tick = False
        self._line: list[str] = []
        # The bits that every word of the line shares.
        self._shared = -1
        # Lone icons and elements named as rows: where these gather, there may be a grid.
        self._grid_signs = 0
        self._tab_names: dict[str, str] = {}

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
                self._element(node, tag, depth, where)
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
            elif tag in _UNREAD:
                pass
            elif tag == "img" or tag == "svg":
                if not where & _LINKED and (icon := read_icon(node)):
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
                self._element(node, tag, depth, where)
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
        elif (
            shared & (_BOLD | _LINKED) == _BOLD
            and 1 < len(text) <= _MAX_LABEL_CHARS
            and text[-1] not in ".!,"
        ):
            self.outline.add(Heading(LABEL_LEVEL, text), False)
        elif text:
            self.outline.add(Paragraph(text), bool(shared & _LINKED))

    def _element(self, node: LexborNode, tag: str, depth: int, where: int) -> None:
        if self._line:
            self._end_line()
        child = node.first_child
        if child is None and tag != "template":
            return
        attributes = node.attributes
        sign = NO_SIGN
        if tag not in _NEVER_FURNITURE and not where & (_KEEP_ALL | _IN_LINE):
            sign = sign_of_furniture(tag, attributes, where & _IN_CONTENT > 0)
            if sign and (sign := self._furniture.weigh(node, sign, where & _IN_CONTENT > 0)) == DROPPED:
                return
        blocks = self.outline.blocks
        start, signs = len(blocks), self._grid_signs
        if not (
            (tag in _SHAPED or "role" in attributes) and self._shaped(node, tag, attributes, depth + 1, where)
        ):
            self._siblings(child, depth + 1, where)
            if self._line:
                self._end_line()
        count = len(blocks) - start
        if count > 1 and not where & _IN_LINE:
            if self._grid_signs > signs:
                self._gather(node, start, signs, depth + 2, where)
            if count <= MAX_GRID_COLUMNS and named_as_row(attributes.get("class") or ""):
                self._grid_signs += 1
        if sign == STRONG_SIGN:
            self.outline.mark("suspect", start)

    def _shaped(self, node: LexborNode, tag: str, attributes: Attributes, depth: int, where: int) -> bool:
        """Read an element whose tag or role gives it a shape. False leaves it to be read as a plain box."""
        role = attributes.get("role")
        if tag in _HEADINGS or role == "heading":
            level = _HEADINGS.get(tag) or whole_number(attributes.get("aria-level")) or 2
            self._heading(node, min(max(level, 1), LABEL_LEVEL), depth, where)
        elif tag == "table" or role in TABLE_ROLES:
            return self._table(node, tag, depth, where)
        elif tag == "button" or role == "tab":
            self._button(node, attributes, depth, where)
        elif tag == "ul" or tag == "ol":
            self._list(node, tag == "ol", depth, where)
        elif tag == "main" or tag == "article" or role == "main":
            start = self.section(node, depth, where | _IN_CONTENT)
            self.outline.mark("article" if tag == "article" and role != "main" else "main", start)
        elif tag == "template":
            if "shadowrootmode" in attributes or "x-if" in attributes:
                for fragment in node.template_fragments()[:1]:
                    self.section(fragment, depth, where)
        else:
            if role == "tabpanel" and (name := self._tab_names.get(attributes.get("aria-labelledby") or "")):
                self.outline.add(Heading(LABEL_LEVEL, name), False)
            return False
        return True

    def _one_line(self, node: LexborNode, depth: int, where: int) -> tuple[str, bool]:
        """An element's text, and whether all of it is in links."""
        child = node.first_child
        bare_text = child.text_content if child is not None and child.next is None else None
        if bare_text and len(text := finish_line(bare_text)) > 1:
            return text, bool(where & _LINKED)
        signs = self._grid_signs
        start = self.section(node, depth + 1, where | _IN_LINE)
        self._grid_signs = signs
        linked = all(self.outline.linked[start:])
        return as_one_line(self.outline.take(start)), linked

    def _heading(self, node: LexborNode, level: int, depth: int, where: int) -> None:
        text, linked = self._one_line(node, depth, where)
        if text := text.removesuffix("¶").removesuffix(" #").removeprefix("# ").rstrip():
            self.outline.add(Heading(level, text), linked)

    def _button(self, node: LexborNode, attributes: Attributes, depth: int, where: int) -> None:
        """A tab's name or a question stays, and "Buy now" goes."""
        if not where & _IN_LINE and not node.text(strip=True):
            return
        text, _ = self._one_line(node, depth, where)
        if attributes.get("role") == "tab" and (name := attributes.get("id")):
            self._tab_names[name] = text
        opens_something = attributes.get("role") == "tab" or "aria-expanded" in attributes
        if text and (
            opens_something or where & (_IN_LINE | _KEEP_ALL) or "?" in text or len(text) > _MAX_BUTTON_CHARS
        ):
            self.outline.add(Paragraph(text), False)

    def _list(self, node: LexborNode, ordered: bool, depth: int, where: int) -> None:
        items = [child for child in node.iter() if child.tag not in _UNREAD]
        if node.text(deep=False, strip=True):
            self.section(node, depth, where)
            return
        attributes = node.attributes
        step = -1 if "reversed" in attributes else 1
        number = whole_number(attributes.get("start"))
        if number is None:
            number = sum(item.tag == "li" for item in items) if step < 0 else 1
        for item in items:
            if item.tag != "li":
                self._element(item, item.tag or "", depth + 1, where)
                continue
            if ordered and (value := whole_number(item.attributes.get("value"))) is not None:
                number = value
            self.outline.make_item(self.section(item, depth + 1, where), number if ordered else None)
            number += step

    def _table(self, node: LexborNode, tag: str, depth: int, where: int) -> bool:
        read = read_html_table if tag == "table" else read_aria_table
        blocks = read(node, partial(self._cell_text, depth=depth + 4, where=where))
        for block in blocks or []:
            self.outline.add_or_continue(block)
        return blocks is not None

    def _cell_text(self, cell: LexborNode, depth: int, where: int) -> str:
        tag = cell.tag or ""
        is_picture = tag in ("img", "svg") or (tag in ("span", "i") and is_font_icon(cell, tag))
        text = "" if is_picture else self._one_line(cell, depth, where)[0]
        return read_cell_icon(cell, text) if not text or text in MARKS else text

    def _gather(self, node: LexborNode, start: int, signs: int, depth: int, where: int) -> None:
        """Join a lone mark to the text beside it, or read a box of rows again as a table."""
        blocks = self.outline.blocks
        if len(blocks) - start == 2:
            if sum(block.text in MARKS for block in blocks[start:] if isinstance(block, Paragraph)) == 1:
                self.outline.add(Paragraph(as_one_line(self.outline.take(start))), False)
        elif self._grid_signs - signs > 1 and all(map(may_be_cell, blocks[start:])):
            if table := read_grid(node, partial(self._cell_text, depth=depth + 2, where=where)):
                self.outline.take(start)
                self.outline.add(table, False)
            if table or len(blocks) - start > MAX_GRID_COLUMNS:
                self._grid_signs = signs
