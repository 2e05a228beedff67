"""A count out of a total, with its confidence interval."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

_Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Share:
    """Prints as "96% (158 of 164)". With nothing to count, it has no percent and no interval."""

    count: int
    of: int

    def __post_init__(self) -> None:
        if not 0 <= self.count <= self.of:
            raise ValueError(f"{self.count} of {self.of} is not a share")

    @classmethod
    def total(cls, shares: Iterable["Share"]) -> "Share":
        counted = list(shares)
        return cls(sum(share.count for share in counted), sum(share.of for share in counted))

    @property
    def percent(self) -> float | None:
        return 100 * self.count / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% Wilson interval, in percent."""
        if not self.of:
            return None
        centre = self.count + _Z_95**2 / 2
        spread = _Z_95 * math.sqrt(self.count * (self.of - self.count) / self.of + _Z_95**2 / 4)
        scale = 100 / (self.of + _Z_95**2)
        return max(0.0, (centre - spread) * scale), min(100.0, (centre + spread) * scale)

    @property
    def percent_text(self) -> str:
        return "n/a" if self.percent is None else f"{self.percent:.0f}%"

    @property
    def interval_text(self) -> str:
        return "{:.0f}–{:.0f}%".format(*self.interval) if self.interval else "n/a"

    def __str__(self) -> str:
        return f"{self.percent_text} ({self.count} of {self.of})"
