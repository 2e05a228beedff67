"""Finding the rows and cells of tables and ARIA grids."""

from collections.abc import Callable, Iterator

from selectolax.lexbor import LexborNode

from biasindex.read.cells import Cell, build_table
from biasindex.read.document import Block, Paragraph
from biasindex.read.limits import MAX_COLUMNS
from biasindex.read.ticks import UNTOLD

CellReader = Callable[[LexborNode], str]

TABLE_ROLES = frozenset(["table", "grid", "treegrid"])
_CELL_ROLES = frozenset(["cell", "gridcell", "columnheader", "rowheader"])
_MAX_DATA_CELL_CHARS = 2_000


def read_html_table(table: LexborNode, read_cell: CellReader) -> list[Block] | None:
    """The caption and the table, or None for a table that only lays a page out."""
    children = list(table.iter())
    sections = [
        [
            [cell for cell in row.iter() if cell.tag in ("td", "th")]
            for row in section.iter()
            if row.tag == "tr"
        ]
        for name in ("thead", "tbody", "tfoot")
        for section in children
        if section.tag == name
    ]
    if _is_layout(table, [row for rows in sections for row in rows]):
        return None
    caption = " ".join(read_cell(child) for child in children if child.tag == "caption")
    return _as_paragraph(caption.strip()) + _read(sections, read_cell)


def read_aria_table(table: LexborNode, read_cell: CellReader) -> list[Block] | None:
    """Whatever stands between the rows, such as a group's title, is a row of one cell."""
    rows = [
        list(_parts(row, _CELL_ROLES)) if row.attrs.get("role") == "row" else [row]
        for row in _parts(table, frozenset(["row"]))
    ]
    return None if _is_layout(table, rows) else _read([rows], read_cell)


def _is_layout(table: LexborNode, rows: list[list[LexborNode]]) -> bool:
    if all(len(row) < 2 for row in rows):
        return True
    if any(cell.tag == "th" for cell in rows[0]):
        return False
    longest = max(len(cell.text(strip=True)) for row in rows for cell in row)
    return (
        longest > _MAX_DATA_CELL_CHARS
        or len(table.css("table")) > 1
        or bool(len(rows) == 1 and table.css("h1, h2, h3, h4, li, p + p"))
    )


def _read(sections: list[list[list[LexborNode]]], read_cell: CellReader) -> list[Block]:
    cells = [
        [_spanning(cell, read_cell(cell), rows_left=len(rows) - index) for cell in row]
        for rows in sections
        for index, row in enumerate(rows)
    ]
    # A title across the top is no header.
    title = cells.pop(0)[0].text if len(cells[0]) == 1 and cells[0][0].rows == 1 else ""
    return [*_as_paragraph(title), *filter(None, [build_table(cells)])]


def _as_paragraph(text: str) -> list[Block]:
    return [Paragraph(text)] if text and text[0] != UNTOLD else []


def _parts(parent: LexborNode, roles: frozenset[str], wrappers: int = 5) -> Iterator[LexborNode]:
    for node in parent.iter():
        if not node.is_element_node:
            continue
        if wrappers and node.attrs.get("role") not in roles:
            inner = list(_parts(node, roles, wrappers - 1))
            if any(part.attrs.get("role") in roles for part in inner):
                yield from inner
                continue
        yield node


def _spanning(node: LexborNode, text: str, rows_left: int) -> Cell:
    attributes = node.attributes
    columns = whole_number(attributes.get("colspan") or attributes.get("aria-colspan")) or 1
    rows = whole_number(attributes.get("rowspan") or attributes.get("aria-rowspan"))
    is_header = node.tag == "th" or attributes.get("role") == "columnheader"
    height = 1 if rows is None else min(rows or rows_left, rows_left)
    place = (whole_number(attributes.get("aria-colindex")) or 1) - 1
    return Cell(text, max(columns, 1), height, is_header, place if place < MAX_COLUMNS else 0)


def whole_number(attribute: str | None) -> int | None:
    try:
        return int(attribute[:9]) if attribute else None
    except ValueError:
        return None
