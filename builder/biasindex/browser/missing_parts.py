"""The parts that visitors get and we did not, and how that puts a rendering in doubt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

_SHAPING = ("script", "stylesheet")


class MissedPart(NamedTuple):
    """`is_own` is for a part on the site's own domain."""

    words: str
    kind: str
    is_own: bool
    status: int | None = None


@dataclass(frozen=True, slots=True)
class MissingParts:
    """Each field names a part that was missed, with the cause, or is empty."""

    # Any at all, on a page whose text comes from scripts.
    content: str = ""
    # One that might have hidden text from visitors.
    hiding: str = ""
    # Such a one that the site itself kept from us.
    own_hiding: str = ""
    # One that might have shown text that we did not see.
    showing: str = ""

    @classmethod
    def of(cls, missed: Sequence[MissedPart], *, is_scripted: bool, lost_text: bool) -> "MissingParts":
        shaping = [part for part in missed if part.kind in _SHAPING]
        own = [part for part in shaping if part.is_own]
        outages = [part for part in missed if part.is_own and (part.status or 0) >= 500]
        return cls(
            content=_first([*own, *missed]) if is_scripted else "",
            hiding=_first(own or (part for part in shaping if part.kind == "stylesheet")),
            own_hiding=_first(own),
            showing=_first(shaping if lost_text else outages if is_scripted else ()),
        )


def _first(parts: Iterable[MissedPart]) -> str:
    return next((part.words for part in parts), "")
