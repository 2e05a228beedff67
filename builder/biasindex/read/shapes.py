"""Elements that their tag or role gives a shape: headings, lists, tables, buttons and tabs."""

from functools import partial
from typing import Protocol

from selectolax.lexbor import LexborNode

from biasindex.read.document import LABEL_LEVEL, Heading, Paragraph
from biasindex.read.nodes import UNREAD, Attributes
from biasindex.read.outline import Outline
from biasindex.read.surroundings import IN_CONTENT, IN_LINE, KEEP_ALL
from biasindex.read.tables import TABLE_ROLES, read_aria_table, read_html_table, whole_number

HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": LABEL_LEVEL, "dt": LABEL_LEVEL}
SHAPED = frozenset([*HEADINGS, "table", "ul", "ol", "button", "template", "main", "article"])
_MAX_BUTTON_CHARS = 30


class Walker(Protocol):
    """Reads what is inside a shape. A shape adds to `depth` as much as it does to Python's stack."""

    outline: Outline
    tab_names: dict[str, str]

    def element(self, node: LexborNode, tag: str, depth: int, where: int) -> None: ...
    def section(self, node: LexborNode, depth: int, where: int) -> int: ...
    def one_line(self, node: LexborNode, depth: int, where: int) -> tuple[str, bool]: ...
    def cell_text(self, cell: LexborNode, depth: int, where: int) -> str: ...


def read_shape(
    walker: Walker, node: LexborNode, tag: str, attributes: Attributes, depth: int, where: int
) -> bool:
    """Read an element whose tag or role gives it a shape. False leaves it to be read as a plain box."""
    role = attributes.get("role")
    if tag in HEADINGS or role == "heading":
        level = HEADINGS.get(tag) or whole_number(attributes.get("aria-level")) or 2
        _heading(walker, node, min(max(level, 1), LABEL_LEVEL), depth, where)
    elif tag == "table" or role in TABLE_ROLES:
        return _table(walker, node, tag, depth, where)
    elif tag == "button" or role == "tab":
        _button(walker, node, attributes, depth, where)
    elif tag == "ul" or tag == "ol":
        _list(walker, node, tag == "ol", depth, where)
    elif tag == "main" or tag == "article" or role == "main":
        start = walker.section(node, depth, where | IN_CONTENT)
        walker.outline.mark("article" if tag == "article" and role != "main" else "main", start)
    elif tag == "template":
        if "shadowrootmode" in attributes or "x-if" in attributes:
            for fragment in node.template_fragments()[:1]:
                walker.section(fragment, depth, where)
    else:
        if role == "tabpanel" and (name := walker.tab_names.get(attributes.get("aria-labelledby") or "")):
            walker.outline.add(Heading(LABEL_LEVEL, name), False)
        return False
    return True


def _heading(walker: Walker, node: LexborNode, level: int, depth: int, where: int) -> None:
    text, linked = walker.one_line(node, depth, where)
    if text := text.removesuffix("¶").removesuffix(" #").removeprefix("# ").rstrip():
        walker.outline.add(Heading(level, text), linked)


def _button(walker: Walker, node: LexborNode, attributes: Attributes, depth: int, where: int) -> None:
    """A tab's name or a question stays, and "Buy now" goes."""
    if not where & IN_LINE and not node.text(strip=True):
        return
    text, _ = walker.one_line(node, depth, where)
    if attributes.get("role") == "tab" and (name := attributes.get("id")):
        walker.tab_names[name] = text
    opens_something = attributes.get("role") == "tab" or "aria-expanded" in attributes
    if text and (
        opens_something or where & (IN_LINE | KEEP_ALL) or "?" in text or len(text) > _MAX_BUTTON_CHARS
    ):
        walker.outline.add(Paragraph(text), False)


def _list(walker: Walker, node: LexborNode, ordered: bool, depth: int, where: int) -> None:
    items = [child for child in node.iter() if child.tag not in UNREAD]
    if node.text(deep=False, strip=True):
        walker.section(node, depth, where)
        return
    attributes = node.attributes
    step = -1 if "reversed" in attributes else 1
    number = whole_number(attributes.get("start"))
    if number is None:
        number = sum(item.tag == "li" for item in items) if step < 0 else 1
    for item in items:
        if item.tag != "li":
            walker.element(item, item.tag or "", depth + 1, where)
            continue
        if ordered and (value := whole_number(item.attributes.get("value"))) is not None:
            number = value
        walker.outline.make_item(walker.section(item, depth + 1, where), number if ordered else None)
        number += step


def _table(walker: Walker, node: LexborNode, tag: str, depth: int, where: int) -> bool:
    read = read_html_table if tag == "table" else read_aria_table
    blocks = read(node, partial(walker.cell_text, depth=depth + 4, where=where))
    for block in blocks or []:
        walker.outline.add_or_continue(block)
    return blocks is not None
