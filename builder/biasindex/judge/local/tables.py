"""Reads a comparison table: whose each cell is, and what the other side has in the same place."""

import re
from dataclasses import dataclass
from typing import Literal

from biasindex.judge.local.words import OWN, RIVAL, WE, Masker, Side
from biasindex.read.document import Table
from biasindex.read.marks import UNKNOWN

Grade = Literal["yes", "no", "partly", "blank", "text"]

_YES = re.compile(
    r"\W*(?:yes|included|supported|available|built.in|native|full|unlimited|true|excellent|advanced|extensive|strong)\b",
    re.I,
)
_NO = re.compile(
    r"\W*(?:(?:no|none|false|x|n/a)\s*(?:$|[^\w\s-]|- )|not (?:yet|available|supported|included|offered)|"
    r"unsupported|unavailable|missing)",
    re.IGNORECASE,
)
_PARTLY = re.compile(
    r"⚠|\W*(?:limited|partial|partly|basic|minimal|coming|soon|planned|roadmap|beta|in progress|some\b|varies|weak|poor|via (?:third|plug|add|zap)|workaround)|^(?!read)(?:\w+[ -]){1,2}only\b",
    re.IGNORECASE,
)
_DOTS: dict[str, Grade] = {
    "✓": "yes",
    "✗": "no",
    "●": "yes",
    "🟢": "yes",
    "◐": "partly",
    "🟡": "partly",
    "🔜": "partly",
    "○": "no",
}
_DASHES = ("-", "--", "–", "—", "×")
_PRICE = re.compile(r"[$€£]\s?(\d[\d,]{0,9}(?:\.\d\d?)?)|^\W*free\b", re.IGNORECASE)
_REMARKS = re.compile(
    r"winner|verdict|notes?\b|why\b|what\b|descri|detail|comment|differen|edge|advantage|best|better|choose|pick|"
    r"recommend|impact|benefit",
    re.IGNORECASE,
)
# A cell is set against this many of the other side's at most, which keeps a huge table linear.
_MAX_OPPOSITE = 12


@dataclass(frozen=True, slots=True)
class Cell:
    """`aspect` is what the cell is about: its row's label, or its column's when products run down the side."""

    side: Side
    rival: str
    text: str
    aspect: str
    opposite: tuple[str, ...]


def grade(text: str) -> Grade:
    if text == UNKNOWN:
        return "blank"
    if text[:1] in _DOTS:
        return _DOTS[text[:1]]
    if not any(character.isalnum() or character == "⚠" for character in text):
        return "no" if text.strip() in _DASHES else "blank"
    return (
        "no"
        if _NO.match(text)
        else "partly"
        if _PARTLY.match(text)
        else "yes"
        if _YES.match(text)
        else "text"
    )


def price(text: str) -> float | None:
    found = _PRICE.search(text)
    return None if found is None else float((found[1] or "0").replace(",", ""))


def read_table(table: Table, mask: Masker) -> dict[tuple[str, str], Cell]:
    """The cells that belong to a product, by their passage's row and column."""
    rows = table.rows
    columns = [list(column) for column in zip(*rows, strict=True)]
    # Products that run down the side may stand after a column of ranks.
    skip = int(len(columns) > 2 and all(len(cell) < 4 for cell in columns[0][1:]))
    side_names = [row[skip:] for row in rows]
    is_across = _share_named(rows[0][1:], mask) >= _share_named(columns[skip][1:], mask)
    owners = _owners(columns, mask) if is_across else _owners([[""], *side_names[1:]], mask)
    lines = columns if is_across else rows
    by_side = {side: [n for n, owner in owners.items() if owner[0] == side] for side in ("own", "rival")}
    cells = {}
    for number, (side, rival) in owners.items():
        others = by_side["rival" if side == "own" else "own"][:_MAX_OPPOSITE]
        for place in range(1 if is_across else skip + 1, len(lines[number])):
            aspect = "" if 0 in owners else lines[0][place]
            row, column = (place, number) if is_across else (number, place)
            opposite = tuple(lines[other][place] for other in others)
            cell = Cell(side, rival, lines[number][place], aspect, opposite)
            cells[rows[row][0] if column else "", rows[0][column]] = cell
    return cells


def _share_named(labels: list[str], mask: Masker) -> float:
    named = sum(not {OWN, RIVAL, WE}.isdisjoint(mask(label).words[:3]) for label in labels)
    return named / max(len(labels), 1)


def _owners(lines: list[list[str]], mask: Masker) -> dict[int, tuple[Side, str]]:
    """Whose each line is, from its first cell."""
    owners: dict[int, tuple[Side, str]] = {}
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
    if ticks and (owners or len(ticks) > 1):
        owners |= dict.fromkeys(ticks, ("rival", ""))
        owners[max(ticks, key=ticks.__getitem__)] = ("own", "")
    return owners
