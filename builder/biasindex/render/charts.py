"""Where marks go in the SVG charts. Positions are percentages, so text keeps its size at any width."""

import math
from dataclasses import dataclass
from datetime import date

from biasindex.method import QUESTIONS
from biasindex.rank.index import Row

_MOST_DOTS = 160
_MOST_LABELS = 32
_TICK_GAP = 10
_HEIGHT = 380
# The plot's width in pixels on a phone and on a desktop, and a label's letter in the same units.
_WIDTHS = {"narrow": 290, "wide": 960}
_LETTER = (7.0, 15.0)

Box = tuple[float, float, float, float]


@dataclass(slots=True)
class Dot:
    x: float
    y: float
    company: Row
    name: str
    # For each width at which the name fits, the side of the dot that it goes on.
    labels: dict[str, str]


@dataclass(frozen=True, slots=True)
class Scatter:
    dots: list[Dot]
    x_ticks: list[tuple[int, float]]
    drawn: int
    companies: int


@dataclass(frozen=True, slots=True)
class Trend:
    line: str
    points: list[tuple[float, float, Row]]
    judge_changes: list[float]
    most: int


def share(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0


def rate_height(flags_per_page: float) -> float:
    return 100 - share(flags_per_page, len(QUESTIONS))


def scatter(companies: list[Row]) -> Scatter:
    """Scored pages, on a doubling scale, against flags a page."""
    shown = [company for company in companies if company["standing"] in ("ranked", "fair_player")]
    volumes = [company["competitor_comparisons_scored"] for company in shown] or [1]
    low, high = math.log2(min(volumes)) - 0.25, math.log2(max(volumes)) + 0.35

    def across(volume: int) -> float:
        return share(math.log2(volume) - low, high - low)

    # Thinning evenly through the ranks keeps both ends and the shape between them.
    step = math.ceil(len(shown) / _MOST_DOTS) or 1
    stacks: dict[tuple[int, float], list[Row]] = {}
    for company in shown[::step]:
        stacks.setdefault(
            (company["competitor_comparisons_scored"], company["red_flags_per_page"]), []
        ).append(company)
    dots = [
        Dot(
            across(volume),
            rate_height(rate),
            first,
            first["company"] + (f" +{len(rest)}" if rest else ""),
            {},
        )
        for (volume, rate), (first, *rest) in stacks.items()
    ]
    for name, width in _WIDTHS.items():
        _place_labels(dots, name, width)
    ticks: list[tuple[int, float]] = []
    for tick in (digit * 10**power for power in range(7) for digit in (1, 1.5, 2, 3, 4, 5, 6, 8)):
        in_range = tick == int(tick) and min(volumes) <= tick <= max(volumes)
        if in_range and (not ticks or across(int(tick)) - ticks[-1][1] >= _TICK_GAP):
            ticks.append((int(tick), across(int(tick))))
    return Scatter(dots, ticks, len(shown[::step]), len(shown))


def _place_labels(dots: list[Dot], name: str, width: int) -> None:
    centres = [(dot.x * width / 100, dot.y * _HEIGHT / 100) for dot in dots]
    taken: list[Box] = [(x - 5, y - 5, x + 5, y + 5) for x, y in centres]
    by_volume = sorted(range(len(dots)), key=lambda at: -dots[at].company["competitor_comparisons_scored"])
    for at in by_volume[: 2 * _MOST_LABELS]:
        x, y = centres[at]
        length, half = _LETTER[0] * len(dots[at].name), _LETTER[1] / 2
        for side, left in (("start", x + 9), ("end", x - 9 - length)):
            box = (left, y - half, left + length, y + half)
            if left >= 0 and box[2] <= width and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                dots[at].labels[name] = side
                break
        if len(taken) == len(dots) + _MOST_LABELS:
            return


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def trend(history: list[Row]) -> Trend:
    """A step line of total flags. It breaks where the judge changed or nothing was measured."""
    days = [date.fromisoformat(point["date"]).toordinal() for point in history]
    times = days if len(set(days)) == len(days) else list(range(len(days)))
    most = max(point["red_flags"] or 0 for point in history) or 1
    line, points, judge_changes, drawing = [], [], [], False
    for time, point in zip(times, history, strict=True):
        x = share(time - times[0], times[-1] - times[0])
        if drawing:
            line.append(f"H{x}")
        if point["judge_changed"]:
            judge_changes.append(x)
        if point["red_flags"] is None:
            drawing = False
            continue
        y = round(100 - share(point["red_flags"], most), 1)
        line.append(f"V{y}" if drawing and not point["judge_changed"] else f"M{x} {y}")
        points.append((x, y, point))
        drawing = True
    return Trend("".join(line), points, judge_changes, most)
