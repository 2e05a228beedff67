"""Which of a page's series list products, and which of those is the main one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from biasindex.read.document import Document, Heading
from biasindex.read.ranking.entries import Entry
from biasindex.read.ranking.product_names import NameLikelihood, NameRecognizer
from biasindex.read.ranking.series import MIN_ENTRIES, Sections, Series, SeriesKind
from biasindex.read.ranking.titles import (
    announced_count,
    announces_other_list,
    announces_ranking,
    compares,
    is_best_of,
    is_contents,
    is_two_way,
    speaks_of_choosing,
)

_MIN_NAMED_SHARE = 0.6
_MIN_UNANNOUNCED_SHARE = 0.75
_MAX_UNANNOUNCED_WORDS = 3
_MAX_ENTRIES = 200
# A series of sections is the page's own order. A list or table may only sum it up.
_WEIGHTS = {
    SeriesKind.NUMBERED_HEADINGS: 4.0,
    SeriesKind.HEADINGS: 3.0,
    SeriesKind.NUMBERED_LIST: 2.5,
    SeriesKind.TABLE_ROWS: 2.0,
    SeriesKind.BULLETS: 1.0,
    SeriesKind.TABLE_COLUMNS: -2.0,
}


@dataclass(frozen=True, slots=True)
class Ranking:
    """Entries in rank order, so a countdown is reversed. `titled` means that the page calls it a ranking."""

    entries: tuple[Entry, ...]
    titled: bool
    introduction: str


def find_ranking(
    document: Document, is_known: Callable[[str], object] = lambda name: False
) -> Ranking | None:
    """`is_known` vouches for names made of ordinary words, such as the publisher's own."""
    sections = Sections(document.blocks, NameRecognizer(document, is_known))
    first_heading = next((b.text for b in document.blocks if isinstance(b, Heading) and b.level == 1), "")
    page = _Page((document.title, first_heading))
    candidates = [
        series for series in map(_without_repeats, sections.all_series()) if page.lists_choices(series)
    ]
    if not candidates:
        return None
    by_form = ([series for series in candidates if series.form is form] for form in SeriesKind)
    leaders = [_leader(of_form, page) for of_form in by_form if of_form]
    main = max(leaders, key=lambda s: _WEIGHTS[s.form] + page.fit(s) + min(len(s.entries), 15) / 5)
    entries = _top_pick_before(main, sections, page) + main.entries
    return Ranking(
        entries[:_MAX_ENTRIES], page.is_roundup or _introduced(main), f"{main.heading} {main.lead_in}"
    )


class _Page:
    """What the page's titles lead a reader to expect."""

    def __init__(self, titles: tuple[str, ...]) -> None:
        self.titles = " ".join(titles)[:400].casefold()
        self.is_roundup = any(map(announces_ranking, titles))
        self._is_best_of = any(map(is_best_of, titles))
        self._is_two_way = any(map(is_two_way, titles))
        self._compares = any(map(compares, titles))
        self._lists_other_things = any(map(announces_other_list, titles))
        self._counts = set(map(announced_count, titles))

    def lists_choices(self, series: Series) -> bool:
        if len(series.entries) < MIN_ENTRIES or self._is_another_list(series):
            return False
        if series.form is SeriesKind.TABLE_COLUMNS:
            # Most such tables compare features. Only under "The best CRMs" is one the roundup itself.
            is_roundup = self._is_best_of or self._is_counted(series)
            return is_roundup and _named_share(series, 0.5) >= _MIN_NAMED_SHARE
        if _introduced(series) or self.is_roundup:
            # Ordinary words ("Close", "Front") are likelier to be names where a ranking is expected.
            return _named_share(series, 0.5) >= _MIN_NAMED_SHARE
        return self._is_plainly_names(series)

    def _is_another_list(self, series: Series) -> bool:
        if announces_other_list(series.lead_in):
            return True
        if series.form in (SeriesKind.NUMBERED_HEADINGS, SeriesKind.HEADINGS) and is_contents(series.heading):
            return False
        # Heading levels are often careless, so a roundup's entries may stand under any heading.
        is_evident = series.self_described or series.form is SeriesKind.NUMBERED_HEADINGS
        if self.is_roundup and is_evident and _named_share(series, 0) >= _MIN_UNANNOUNCED_SHARE:
            return False
        return announces_other_list(series.heading) and not (_introduced(series) or self._is_counted(series))

    def _is_plainly_names(self, series: Series) -> bool:
        """With nothing to announce it, a ranking must speak for itself."""
        if self._lists_other_things or series.form is SeriesKind.BULLETS:
            return False
        # "Data flows through:" says what its list is for.
        if series.lead_in and not (self._compares or speaks_of_choosing(series.lead_in)):
            return False
        if series.form is SeriesKind.HEADINGS and self._is_two_way:
            return False
        is_brief = all(len(entry.name.split()) <= _MAX_UNANNOUNCED_WORDS for entry in series.entries)
        doubt_worth = 0.3 if self._compares or series.entries[0].number else 0
        return (is_brief or self._compares) and _named_share(series, doubt_worth) >= _MIN_UNANNOUNCED_SHARE

    def fit(self, series: Series) -> float:
        return 2 * (len(series.entries) in self._counts) + _introduced(series) / 2

    def _is_counted(self, series: Series) -> bool:
        """As long as the title or its own heading says it is."""
        return len(series.entries) in {*self._counts, announced_count(series.heading)}


def _leader(of_form: list[Series], page: _Page) -> Series:
    """Size must not decide, as the first of a later category is not first. Nor must a closing recap."""
    best = max(of_form, key=lambda series: (page.fit(series), -series.start, len(series.entries)))
    brands = _brands(best)
    alike = (s for s in of_form if len(s.entries) >= len(best.entries) and len(brands & _brands(s)) > 1)
    return min(alike, key=lambda series: (series.start, -len(series.entries)), default=best)


def _brands(series: Series) -> set[str]:
    return {_brand(entry) for entry in series.entries}


def _brand(entry: Entry) -> str:
    return entry.name.partition(" ")[0].casefold()


def _introduced(series: Series) -> bool:
    return announces_ranking(series.heading) or announces_ranking(series.lead_in)


def _named_share(series: Series, doubt_worth: float) -> float:
    worth = {NameLikelihood.YES: 1, NameLikelihood.MAYBE: doubt_worth, NameLikelihood.NO: 0}
    return sum(worth[entry.naming] for entry in series.entries) / len(series.entries)


def _without_repeats(series: Series) -> Series:
    """Numbered entries keep their places. Elsewhere a name counts once."""
    firsts = {entry.name.casefold(): entry for entry in reversed(series.entries)}
    if series.entries[0].number is not None and 2 * len(firsts) > len(series.entries):
        return series
    return replace(series, entries=tuple(e for e in series.entries if firsts[e.name.casefold()] is e))


def _top_pick_before(series: Series, sections: Sections, page: _Page) -> tuple[Entry, ...]:
    """A product set above the list as its winner ("Our top pick: Acme") is first."""
    listed = _brands(series)
    picks = [
        entry
        for entry in [heading for heading in sections.headings if heading.block < series.start][-4:]
        if entry.top_pick and entry.naming is NameLikelihood.YES and entry.number in (None, 1)
        if _brand(entry) not in listed and entry.name.casefold() not in page.titles
    ]
    return tuple(picks[:1])
