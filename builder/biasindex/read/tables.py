"""Finding the rows and cells of tables and ARIA grids, and laying them out as a `Table`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from biasindex.method import MAX_TEXT_CHARS
from biasindex.read.document import Block, Paragraph, Table
from biasindex.read.limits import MAX_COLUMNS, PastLimit
from biasindex.read.marks import UNTOLD, word_cell

CellReader = Callable[[LexborNode], str]

TABLE_ROLES = frozenset(["table", "grid", "treegrid"])
_CELL_ROLES = frozenset(["cell", "gridcell", "columnheader", "rowheader"])
_MAX_DATA_CELL_CHARS = 2_000
# Under these, a cross before "Slow" is a bullet, and "No: Slow" would say the opposite.
_OPINIONS = frozenset(
    "pros cons advantages disadvantages strengths weaknesses drawbacks downsides limitations".split()
)


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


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
    captions = (read_cell(child) for child in children if child.tag == "caption")
    return [
        *(Paragraph(text) for text in captions if text and text[0] != UNTOLD),
        *_read(sections, read_cell),
    ]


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
        or bool(len(rows) == 1 and table.css("h1, h2, h3, ul, ol"))
    )


def _read(sections: list[list[list[LexborNode]]], read_cell: CellReader) -> list[Block]:
    cells = [
        [_spanning(cell, read_cell(cell), rows_left=len(rows) - index) for cell in row]
        for rows in sections
        for index, row in enumerate(rows)
    ]
    return [table] if (table := build_table(cells)) else []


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
    return Cell(text, max(columns, 1), 1 if rows is None else min(rows or rows_left, rows_left))


def whole_number(attribute: str | None) -> int | None:
    try:
        return int(attribute[:9]) if attribute else None
    except ValueError:
        return None


def build_table(rows: list[list[Cell]]) -> Table | None:
    grid = _lay_out(rows)
    if not grid:
        return None
    if len(grid) > 2 and _groups_columns(rows[0], grid[0]):
        grid[:2] = [[" ".join(dict.fromkeys(filter(None, names))) for names in zip(*grid[:2], strict=True)]]
    header = [word_cell(text, is_value=False) for text in grid[0]]
    holds_values = [False] + [not _names_opinions(name) for name in header[1:]]
    body = [
        [
            word_cell(text, is_value=is_value and not _names_opinions(row[0]))
            for text, is_value in zip(row, holds_values, strict=True)
        ]
        for row in grid[1:]
        if any(row)
    ]
    return Table([header, *body])


def _names_opinions(label: str) -> bool:
    return label.lower().strip("✓✗:👍👎 ") in _OPINIONS


def _groups_columns(first: list[Cell], laid_out: list[str]) -> bool:
    """Whether the header takes two rows, as "Acme" does above "Free" and "Pro"."""
    corner_is_open = first and (first[0].rows == 2 or not laid_out[0])
    return bool(corner_is_open) and any(cell.columns > 1 and cell.text for cell in first)


def _lay_out(rows: list[list[Cell]]) -> list[list[str]]:
    """A spanning cell is repeated in each place that it covers, but a whole-row title stands once."""
    widest = min(_widest(rows), MAX_COLUMNS)
    grid: list[list[str]] = []
    from_above: dict[int, tuple[str, int]] = {}
    room = MAX_TEXT_CHARS
    for index, cells in enumerate(rows):
        line = {place: text for place, (text, until) in from_above.items() if index < until}
        is_title = len(cells) == 1 and not line
        place = 0
        for text, columns, height in cells:
            while place in line:
                place += 1
            if place >= MAX_COLUMNS:
                raise PastLimit
            for covered in range(place, max(place + 1, min(place + columns, widest))):
                line[covered] = "" if is_title and covered else text
                if height > 1:
                    from_above[covered] = (line[covered], index + height)
        if line:
            grid.append([line.get(place, "") for place in range(max(line) + 1)])
            room -= sum(map(len, grid[-1])) + len(line)
        if room < 0:
            break
    if not any(map(any, grid)):
        return []
    width = max(map(len, grid))
    return [row + [""] * (width - len(row)) for row in grid]


def _widest(rows: list[list[Cell]]) -> int:
    """A span that is wider than any row is an author's way to say "to the end"."""
    most = max(map(len, rows), default=0)
    return max((sum(cell.columns if cell.columns <= most else 1 for cell in row) for row in rows), default=0)
