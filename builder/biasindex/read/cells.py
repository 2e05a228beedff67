"""Cells with spans, laid out as a `Table`."""

from typing import NamedTuple

from biasindex.method import MAX_TEXT_CHARS
from biasindex.read.document import Table
from biasindex.read.limits import MAX_COLUMNS, PageTooLarge
from biasindex.read.ticks import CROSS, TICK, word_cell

# Under these, a cross before "Slow" is a bullet, and "No: Slow" would say the opposite.
_OPINIONS = frozenset(
    "pros cons advantages disadvantages strengths weaknesses drawbacks downsides limitations".split()
)
_MAX_REPEATED_CHARS = 300


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1
    is_header: bool = False
    # An ARIA grid may leave empty cells out, and say where the others stand.
    first_place: int = 0


def build_table(rows: list[list[Cell]]) -> Table | None:
    grid = _lay_out(rows)
    if not grid:
        return None
    if TICK in grid[0][1:] or CROSS in grid[0][1:]:
        # A row of values must never pass for the header.
        grid.insert(0, [""] * len(grid[0]))
    elif len(grid) > 2 and _groups_columns(rows[0], rows[1]):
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


def _groups_columns(first: list[Cell], second: list[Cell]) -> bool:
    """Whether the header takes two rows, as "Acme" does above "Free" and "Pro"."""
    if not any(cell.columns > 1 for cell in first) or len(second) < 2:
        return False
    return first[0].rows == 2 or all(cell.is_header or not cell.text for cell in second)


def _lay_out(rows: list[list[Cell]]) -> list[list[str]]:
    """A spanning cell is repeated in each place that it covers, but a title or a long text stands once."""
    widest = min(_widest(rows), MAX_COLUMNS)
    grid: list[list[str]] = []
    from_above: dict[int, tuple[str, int]] = {}
    room = MAX_TEXT_CHARS
    for index, cells in enumerate(rows):
        if not cells:
            continue
        line = {place: text for place, (text, until) in from_above.items() if index < until}
        is_title = len(cells) == 1 and not line
        place = 0
        for text, columns, height, _, first_place in cells:
            place = max(place, first_place)
            while place in line:
                place += 1
            if place >= MAX_COLUMNS:
                raise PageTooLarge
            copy = "" if is_title or len(text) > _MAX_REPEATED_CHARS else text
            for covered in range(place, max(place + 1, min(place + columns, widest))):
                line[covered] = text if covered == place else copy
                if height > 1:
                    from_above[covered] = (copy, index + height)
        grid.append([line.get(place, "") for place in range(max(line) + 1)])
        room -= sum(map(len, grid[-1])) + widest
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
