"""Tables that are drawn with <div>s and carry no roles."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from biasindex.read.cells import Cell, build_table
from biasindex.read.document import Block, Table
from biasindex.read.nodes import elements_before, elements_in, has_own_text
from biasindex.read.tables import CellReader
from biasindex.read.ticks import MARKS, UNTOLD

_ROW_CLASS = re.compile(r"(?<![a-z])(?<!flex-)(?:row|tr)(?![a-z])|Row|grid-cols")
_TABLE_CLASS = re.compile(r"(?<![a-z])table(?!t)|Table|[cC]ompar|matrix|grid-cols")
_COLUMN_COUNT = re.compile(r"grid-cols-(\d)\b|repeat\((\d),")
_COLUMN_WIDTHS = re.compile(r"grid-cols-\[([^\]]{1,200})\]|grid-template-columns:([^;]{1,200})")
MAX_GRID_COLUMNS = 20
_MAX_CELL_CHARS = 400
_MAX_HEADER_CHARS = 80
_MAX_ICON_CHARS = 100


@lru_cache(maxsize=1024)
def named_as_row(classes: str) -> bool:
    return ("ow" in classes or "tr" in classes or "grid" in classes) and bool(_ROW_CLASS.search(classes))


def may_be_cell(block: Block) -> bool:
    return not isinstance(block, Table) and len(block.text) <= _MAX_CELL_CHARS


def read_grid(container: LexborNode, read_cell: CellReader) -> Table | None:
    """Rows of equal width are a table when icons fill their later columns, or when their classes say so."""
    rows = _rows(container)
    if not rows:
        return None
    rows = _unwrapped(rows, read_cell)
    width = max(map(len, rows))
    is_named = len(rows) > 2 and _named_as_table(container, rows)
    if not is_named and (width < 3 or not _marks_fill_rows(rows, read_cell)):
        return None
    texts = [[read_cell(cell) for cell in row] for row in rows]
    marked = [not MARKS.isdisjoint(row[1:]) and row[0] not in MARKS for row in texts]
    opens_like_a_table = max(map(len, texts[0])) <= _MAX_HEADER_CHARS and not texts[-1][0].startswith(UNTOLD)
    if sum(marked) < 2 and not (is_named and opens_like_a_table):
        return None
    header = [read_cell(cell) for cell in _header_above(container, width)]
    if header or marked[0] or len(texts[0]) == 1:
        texts.insert(0, header or [""] * width)
    return build_table([[Cell(text) for text in row] for row in texts])


def _marks_fill_rows(rows: list[list[LexborNode]], read_cell: CellReader) -> bool:
    """Most candidates are rows of cards, which a glance at their text rules out without reading them."""
    with_marks = (
        any(read_cell(cell) in MARKS for cell in row[1:] if len(cell.text(strip=True)) <= _MAX_ICON_CHARS)
        for row in rows
    )
    return sum(with_marks) > 1


def _rows(container: LexborNode) -> list[list[LexborNode]]:
    """The rows of a container whose children are rows of equal width, or cells in stated columns."""
    children = elements_in(container)
    if len(children) < 2:
        return []
    columns = _stated_columns(container)
    if columns > 1 and len(children) >= 3 * columns and len(children) % columns == 0:
        rows = [children[start : start + columns] for start in range(0, len(children), columns)]
    else:
        rows = [_cells_of(child) for child in children]
    widths = [len(row) for row in rows if len(row) > 1]
    if not 2 <= len(widths) >= len(rows) / 2 or not min(widths) == max(widths) <= MAX_GRID_COLUMNS:
        return []
    return [] if has_own_text(container) else rows


def _named_as_table(container: LexborNode, rows: list[list[LexborNode]]) -> bool:
    last_row = rows[-1][-1].parent or container
    names = " ".join(
        node.attrs.get("class") or "" for node in (container, container.parent or container, last_row)
    )
    is_named = named_as_row(last_row.attrs.get("class") or "") and bool(_TABLE_CLASS.search(names))
    return is_named and last_row.mem_id != container.mem_id


def _header_above(container: LexborNode, width: int) -> list[LexborNode]:
    """The cells of a row of the same width that stands just before the container."""
    node = next(elements_before(container), None)
    cells = _cells_of(node) if node is not None else []
    if 1 < len(cells) < width:
        cells[-1:] = _cells_of(cells[-1])
    return cells if len(cells) == width else []


def _cells_of(row: LexborNode) -> list[LexborNode]:
    """A row that can't be split without losing text is one cell."""
    node, cells = row, elements_in(row)
    while len(cells) == 1 and not has_own_text(node):
        node, cells = cells[0], elements_in(cells[0])
    return cells if len(cells) > 1 and node.tag != "svg" and not has_own_text(node) else [row]


def _unwrapped(rows: list[list[LexborNode]], read_cell: CellReader) -> list[list[LexborNode]]:
    """A row may be a label beside one box of values. A cell that is an icon and its text is no such box."""
    split = [row if len(row) == 1 else [*row[:-1], *_cells_of(row[-1])] for row in rows]
    widths = {len(row) for row in split} - {1}
    if len(widths) != 1 or not max(map(len, rows)) < max(widths) <= MAX_GRID_COLUMNS:
        return rows
    box = next(row[-1] for row in reversed(rows) if len(row) > 1)
    both_are_values = (
        read_cell(row[-2]) in MARKS and read_cell(row[-1]) in MARKS for row in split if len(row) > 1
    )
    return split if _stated_columns(box) > 1 or any(both_are_values) else rows


def _stated_columns(container: LexborNode) -> int:
    attributes = container.attributes
    styling = f"{attributes.get('class')} {attributes.get('style')}"
    if "grid" not in styling:
        return 0
    if counts := _COLUMN_COUNT.findall(styling):
        return int("".join(counts[-1]))
    widths = _COLUMN_WIDTHS.search(styling)
    return len((widths[1] or widths[2]).replace("_", " ").replace(", ", ",").split()) if widths else 0
