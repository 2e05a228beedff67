"""Cells with spans, laid out as a `Table`."""

from typing import NamedTuple

from biasindex.method import MAX_TEXT_CHARS
from biasindex.read.document import Table
from biasindex.read.limits import MAX_COLUMNS
from biasindex.read.marks import word_cell

_LISTS_OF_OPINIONS = frozenset(["pros", "cons", "advantages", "disadvantages", "strengths", "weaknesses"])


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


def build_table(rows: list[list[Cell]], header_rows: int = 1) -> Table | None:
    grid = _lay_out(rows)
    if header_rows > 1 and grid:
        header = [
            " ".join(dict.fromkeys(filter(None, names))) for names in zip(*grid[:header_rows], strict=True)
        ]
        grid[:header_rows] = [header]
    grid = [row for index, row in enumerate(grid) if any(row) or not index]
    if not any(any(row) for row in grid):
        return None
    # Under "Cons", a cross before "Slow" is a bullet, and "No: Slow" would say the opposite.
    of_values = [
        bool(place) and name.lower().strip(":✓✗✅❌ ") not in _LISTS_OF_OPINIONS
        for place, name in enumerate(grid[0])
    ]
    worded = [
        [
            word_cell(text, is_value=bool(index) and is_value)
            for text, is_value in zip(row, of_values, strict=True)
        ]
        for index, row in enumerate(grid)
    ]
    return Table(worded)


def _lay_out(rows: list[list[Cell]]) -> list[list[str]]:
    """A spanning cell is repeated in every place that it covers, but a whole-row title stands once."""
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
            for covered in range(place, min(place + columns, MAX_COLUMNS)):
                line[covered] = "" if is_title and covered else text
                if height > 1:
                    from_above[covered] = (line[covered], index + height)
        grid.append([line.get(place, "") for place in range(max(line, default=-1) + 1)])
        room -= sum(map(len, grid[-1])) + len(line) + 1
        if room < 0:
            break
    width = max((place + 1 for row in grid for place, text in enumerate(row) if text), default=0)
    return [row[:width] + [""] * (width - len(row)) for row in grid if row]
