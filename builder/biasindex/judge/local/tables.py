"""Reads a comparison table: whose each cell is, and how it stands against the other side's."""

import re
from dataclasses import dataclass
from typing import Literal

from biasindex.judge.local.stances import is_burden
from biasindex.judge.local.words import OWN, RIVAL, WE, Masker, Side
from biasindex.read.document import Table
from biasindex.read.marks import UNKNOWN

Grade = Literal["yes", "no", "partly", "blank", "text"]
Owners = dict[int, tuple[Side, str]]

_GRADES: dict[Grade, str] = {
    "blank": rf"$|{re.escape(UNKNOWN)}",
    "no": r"[✗○]|[-–—×]{1,2}$|\W{0,3}(?:(?:no|none|false|x|n/a) ?(?:$|[^\w\s-]|- )|"
    r"not (?:yet|available|supported|included|offered)|unsupported|unavailable|missing)",
    "partly": r"[⚠◐🟡🔜]|(?!read)(?:\w{1,20}[ -]){1,2}only\b|\W{0,3}(?:limited|partial|partly|basic|"
    r"minimal|coming|soon|planned|roadmap|beta|in progress|some\b|varies|weak|poor|via (?:third|plug|add)|"
    r"workaround)",
    "yes": r"[✓●🟢]|\W{0,3}(?:yes|included|supported|available|built.in|native|full|unlimited|true|excellent|"
    r"advanced|extensive|strong)\b",
}
_GRADE_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _GRADES.items()}
_WORTH = {"yes": 2, "text": 2, "partly": 1, "no": 0}
_PRICE = re.compile(r"[$€£] ?(\d[\d,]{0,9}(?:\.\d\d?)?)|^free\b", re.IGNORECASE)
_REMARKS = re.compile(
    r"winner|verdict|notes?\b|why\b|what\b|descri|detail|comment|differen|edge|advantage|best|better|choose|"
    r"pick|recommend|impact|benefit|remark",
    re.IGNORECASE,
)
_FREEDOMS = frozenset(["no", "without", "free", "avoid"])
# A cell is set against only so many of the other side's, and only so much of each: a huge table stays linear.
_MAX_OPPOSITE, _MAX_CELL_CHARS = 12, 200


@dataclass(frozen=True, slots=True)
class Cell:
    """`aspect` is its row's label, or its column's when products run down the side."""

    side: Side
    rival: str
    text: str
    aspect: str
    opposite: tuple[str, ...]


def grade(text: str) -> Grade:
    return next((name for name, pattern in _GRADE_PATTERNS.items() if pattern.match(text)), "text")


def outcomes(cell: Cell, aspect: tuple[str, ...]) -> set[str]:
    """How a cell stands in its row. In a row such as "Setup fee", "No" is the good answer."""
    mine, theirs = grade(cell.text), {grade(text) for text in cell.opposite} - {"blank"}
    if mine == "blank":
        return {"unread"}
    if is_burden(aspect) and _FREEDOMS.isdisjoint(aspect) and "no" in {mine, *theirs}:
        return {"spared"} if mine == "no" else {"burdened"}
    asked, others = _prices(cell.text), _prices(*cell.opposite)
    holds = {
        "has": mine == "yes",
        "lacks": mine == "no",
        "partly": mine == "partly",
        "wins": any(_WORTH[mine] > _WORTH[other] for other in theirs),
        "loses": any(_WORTH[mine] < _WORTH[other] for other in theirs),
        "hedges": mine == "text" and "yes" in theirs,
        "outdoes": mine == "yes" and "text" in theirs,
        "draws": theirs == {mine} and (mine != "text" or cell.text in cell.opposite),
        "cheaper": asked and others and asked[0] < min(others),
        "dearer": asked and others and asked[0] > min(others),
    }
    return {outcome for outcome, is_so in holds.items() if is_so}


def _prices(*texts: str) -> list[float]:
    return [float((found[1] or "0").replace(",", "")) for text in texts if (found := _PRICE.search(text))]


def read_table(table: Table, mask: Masker) -> dict[tuple[str, str], Cell]:
    """The cells that belong to a product, by their passage's row and column."""
    rows = table.rows
    columns = [list(column) for column in zip(*rows, strict=True)]
    # Products that run down the side may stand after a column of ranks.
    skip = int(len(columns) > 2 and all(len(cell) < 4 for cell in columns[0][1:]))
    is_across = _share_named(rows[0][1:], mask) >= _share_named(columns[skip][1:], mask)
    lines = columns if is_across else rows
    owners = _owners(columns if is_across else [[""], *(row[skip:] for row in rows[1:])], mask)
    facing = {side: [n for n, owner in owners.items() if owner[0] != side] for side in ("own", "rival")}
    cells = {}
    for number, (side, rival) in owners.items():
        for place in range(1 if is_across else skip + 1, len(lines[number])):
            text, *opposite = (
                lines[n][place][:_MAX_CELL_CHARS] for n in (number, *facing[side][:_MAX_OPPOSITE])
            )
            aspect = "" if 0 in owners else lines[0][place]
            row, column = (place, number) if is_across else (number, place)
            cells[rows[row][0] if column else "", rows[0][column]] = Cell(
                side, rival, text, aspect, (*opposite,)
            )
    return cells


def _share_named(labels: list[str], mask: Masker) -> float:
    named = sum(not {OWN, RIVAL, WE}.isdisjoint(mask(label).words[:3]) for label in labels)
    return named / max(len(labels), 1)


def _owners(lines: list[list[str]], mask: Masker) -> Owners:
    """Whose each line is, from its first cell."""
    owners: Owners = {}
    for number, line in enumerate(lines):
        wording = mask(line[0])
        names = [word for word in wording.words[:6] if word in (OWN, RIVAL, WE)]
        if names and len(wording.words) <= 10:
            owners[number] = ("rival", wording.rivals[0]) if names[0] == RIVAL else ("own", "")
    unnamed = [n for n in range(1, len(lines)) if n not in owners and not _REMARKS.search(lines[n][0])]
    if any(side == "own" for side, _ in owners.values()):
        return owners | {number: ("rival", lines[number][0]) for number in unnamed}
    # A column headed by a logo has no name, and the publisher's has the most ticks.
    ticks = {n: sum(grade(cell) == "yes" for cell in lines[n][1:]) for n in unnamed if not lines[n][0]}
    if any(ticks.values()) and (owners or len(ticks) > 1):
        owners |= dict.fromkeys(ticks, ("rival", ""))
        owners[max(ticks, key=ticks.__getitem__)] = ("own", "")
    return owners
