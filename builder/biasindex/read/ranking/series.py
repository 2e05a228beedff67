"""Every run of like lines on a page that could be a ranking."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import groupby, pairwise

from biasindex.read.document import LABEL_LEVEL, Block, Heading, ListItem, Paragraph, Table
from biasindex.read.ranking.entries import Entry, read_entry, split_number
from biasindex.read.ranking.product_names import LABEL, NameLikelihood, NameRecognizer

MIN_ENTRIES = 3
_MAX_LEAD_IN_CHARS = 200
_MAX_LINE_CHARS = 100
_RANK_COLUMN = re.compile(r"\W*(?:rank(?:ing)?|no|nr|pos(?:ition)?|place|s\.? ?no)?\W*", re.IGNORECASE)
_RANK_TITLES = ("rank", "ranking", "our rank", "overall rank")
_NAME_COLUMN = re.compile(
    r"\b(?:name|tool|product|software|platform|app|company|vendor|provider|alternative|agency|brand|pick)s?$",
    re.IGNORECASE,
)
_FEATURE_COLUMN = re.compile(
    r"\b(?:feature|capabilit(?:y|ie)|criteri(?:on|a)|aspect|plan|tier|metric|integration|language|sdk)s?$",
    re.IGNORECASE,
)


class SeriesKind(Enum):
    NUMBERED_HEADINGS = auto()
    HEADINGS = auto()
    NUMBERED_LIST = auto()
    TABLE_ROWS = auto()
    BULLETS = auto()
    TABLE_COLUMNS = auto()


@dataclass(frozen=True)
class Series:
    """Entries in rank order, and the heading and lead-in that they stand under."""

    form: SeriesKind
    entries: tuple[Entry, ...]
    heading: str
    lead_in: str = ""
    # A table whose own header says that it lists products.
    self_described: bool = False

    @cached_property
    def start(self) -> int:
        return min(entry.block for entry in self.entries)


class Sections:
    """A page's blocks, each with the heading that it stands under."""

    def __init__(self, blocks: list[Block], namer: NameRecognizer) -> None:
        self._blocks = blocks
        self._namer = namer
        self._parents: list[int | None] = []
        above: list[tuple[int, int]] = []
        for index, block in enumerate(blocks):
            while isinstance(block, Heading) and above and above[-1][1] >= block.level:
                above.pop()
            self._parents.append(above[-1][0] if above else None)
            if isinstance(block, Heading):
                above.append((index, block.level))
        self._heading_places = {index for index, block in enumerate(blocks) if isinstance(block, Heading)}
        self.headings = [
            self._heading(i, block) for i, block in enumerate(blocks) if isinstance(block, Heading)
        ]

    def all_series(self) -> Iterator[Series]:
        yield from self._numbered_headings()
        yield from self._sibling_headings()
        yield from self._numbered_lists()
        yield from self._bullets()
        for index, block in enumerate(self._blocks):
            if isinstance(block, Table):
                yield from self._table(index, block.rows)

    def _series(self, form: SeriesKind, entries: Iterable[Entry]) -> Series:
        listed = tuple(entries)
        start = min(entry.block for entry in listed)
        parent = self._parents[start]
        before = self._blocks[start - 1] if start else None
        lead_in = before.text if isinstance(before, Paragraph) and before.text.endswith(":") else ""
        heading = "" if parent is None else self._text(parent)
        return Series(form, listed, heading, lead_in.rpartition(". ")[2][-_MAX_LEAD_IN_CHARS:])

    def _text(self, index: int) -> str:
        block = self._blocks[index] if index < len(self._blocks) else None
        return "" if block is None or isinstance(block, Table) else block.text

    def _level(self, index: int) -> int:
        block = self._blocks[index]
        return block.level if isinstance(block, Heading) else LABEL_LEVEL + 1

    def _entry(self, index: int, text: str, number: int | None = None) -> Entry:
        written, rest = split_number(text)
        return read_entry(rest, index, number if written is None else written, self._namer)

    def _heading(self, index: int, heading: Heading | Paragraph) -> Entry:
        """A heading that is only a number or a label ("Best overall") takes its name from the next line."""
        is_title = isinstance(heading, Heading) and heading.level == 1
        number, rest = split_number(heading.text, bare=isinstance(heading, Heading) and not is_title)
        if number is None and index and (above := self._text(index - 1).strip("#.")).isdecimal():
            number = int(above) if len(above) <= 2 else None
        entry = read_entry(rest, index, number, self._namer)
        following = self._text(index + 1)
        is_label = entry.labelled and entry.naming is NameLikelihood.NO
        is_bare = not rest or (is_label and index + 1 not in self._heading_places)
        if is_bare and len(following) <= _MAX_LINE_CHARS and not is_title:
            named = self._entry(index, following)
            if named.naming is NameLikelihood.YES and named.number is None and not named.labelled:
                return replace(entry, name=named.name, naming=named.naming, aside=named.aside)
        section = (
            self._text(i)
            for i in (index + 1, index + 2)
            if i < len(self._parents) and self._parents[i] == index
        )
        if entry.naming < NameLikelihood.YES and self._namer.is_subject_of(entry.name, " ".join(section)):
            return replace(entry, naming=NameLikelihood.YES)
        return entry

    def _numbered_headings(self) -> Iterator[Series]:
        """Level by level, and then all together, as pages often style one entry differently."""
        lines = [
            self._heading(index, block)
            for index, block in enumerate(self._blocks)
            if isinstance(block, Paragraph) and (split_number(block.text)[0] is not None)
        ]
        numbered = [entry for entry in self.headings + lines if entry.number is not None]
        numbered.sort(key=lambda entry: entry.block)
        by_level = defaultdict(list)
        for entry in numbered:
            by_level[self._level(entry.block)].append(entry)
        named = [entry for entry in numbered if entry.naming]
        for entries in (*by_level.values(), named):
            for run in _counted_runs(entries):
                yield self._series(SeriesKind.NUMBERED_HEADINGS, run)

    def _sibling_headings(self) -> Iterator[Series]:
        """Names under neighbouring headings are one series: a roundup is often split into categories."""
        by_level = defaultdict(list)
        for entry in self.headings:
            by_level[self._level(entry.block)].append(entry)
        for entries in by_level.values():
            if all(entry.number == 1 for entry in entries):
                entries = [replace(entry, number=None) for entry in entries]
            runs: list[list[Entry]] = [[]]
            category_level = None
            for parent, siblings in groupby(entries, key=lambda entry: self._parents[entry.block]):
                found = _named_runs([entry for entry in siblings if entry.number is None])
                level = None if parent is None else self._level(parent)
                if found and level == category_level:
                    runs[-1] += found.pop(0)
                    runs += found
                else:
                    runs += found or [[]]
                category_level = level
            yield from (self._series(SeriesKind.HEADINGS, run) for run in runs if len(run) >= MIN_ENTRIES)

    def _numbered_lists(self) -> Iterator[Series]:
        for depth in (0, 1):
            entries = [
                self._entry(index, block.text, block.number)
                for index, block in enumerate(self._blocks)
                if isinstance(block, ListItem) and block.depth == depth
                if block.number is not None or split_number(block.text)[0] is not None
            ]
            yield from (self._series(SeriesKind.NUMBERED_LIST, run) for run in _counted_runs(entries))
            # Editors often give each entry a list of its own, so that every number is 1.
            for number, group in groupby(entries, key=lambda entry: entry.number):
                if number == 1:
                    yield self._series(
                        SeriesKind.NUMBERED_LIST, (replace(entry, number=None) for entry in group)
                    )

    def _bullets(self) -> Iterator[Series]:
        """Unnumbered items, and paragraphs that each open with a label: "Acme: fast and cheap"."""
        top = [(i, b) for i, b in enumerate(self._blocks) if not (isinstance(b, ListItem) and b.depth)]
        for kind, group in groupby(top, key=lambda pair: _bullet_kind(pair[1])):
            if kind and len(places := [index for index, _ in group]) >= MIN_ENTRIES:
                entries = [self._entry(index, self._text(index)) for index in places]
                if all(entry.number is None for entry in entries):
                    yield self._series(SeriesKind.BULLETS, entries)

    def _table(self, index: int, rows: list[list[str]]) -> Iterator[Series]:
        header, *body = rows
        if len(header) > MIN_ENTRIES:
            yield self._series(SeriesKind.TABLE_COLUMNS, (self._entry(index, cell) for cell in header[1:]))
        if len(body) < MIN_ENTRIES or _FEATURE_COLUMN.search(header[0]):
            return
        at = next((place for place, title in enumerate(header) if title.lower() in _RANK_TITLES), 0)
        ranks = [split_number(f"{row[at]}.")[0] if len(row[at]) <= 4 else None for row in body]
        is_ranked = None not in ranks and (at or _RANK_COLUMN.fullmatch(header[0]))
        named = (place for place, title in enumerate(header[:3]) if _NAME_COLUMN.search(title))
        column = next(named, 1 if (is_ranked and not at) or not any(row[0] for row in body) else 0)
        entries = [
            self._entry(index, row[column], rank if is_ranked else None)
            for row, rank in zip(body, ranks, strict=True)
            if column < len(row) and row[column]
        ]
        is_numbered = all(entry.number is not None for entry in entries)
        by_rank = sorted(entries, key=lambda entry: entry.number or 0)
        for run in _counted_runs(by_rank) if is_numbered else [entries]:
            series = self._series(SeriesKind.TABLE_ROWS, run)
            yield replace(series, self_described=bool(_NAME_COLUMN.search(header[column])))


def _bullet_kind(block: Block) -> type | None:
    if isinstance(block, ListItem):
        return ListItem if block.number is None else None
    return Paragraph if isinstance(block, Paragraph) and LABEL.match(block.text) else None


def _counted_runs(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Runs that count up from 1 or down to 1, in rank order. A number may repeat or be skipped by a slip."""
    for ordered in (entries, entries[::-1]):
        run: list[Entry] = []
        for entry in (*ordered, None):
            step = (entry.number or 0) - (run[-1].number or 0) if entry and run else -1
            if entry and (step == 1 or (step in (0, 2) and len(run) > 1)):
                run.append(entry)
                continue
            if len(run) >= MIN_ENTRIES and run[0].number in (0, 1) and run[-1].number != run[1].number:
                yield run
            run = [entry] if entry else []


def _named_runs(siblings: list[Entry]) -> list[list[Entry]]:
    """Stretches of names among sibling headings. One other heading may interrupt a stretch."""
    # Headings that recur ("Pros", "Acme pricing", "Bolt pricing") are parts of an entry, at any level.
    parts = [entry.name if entry.naming else entry.name.rpartition(" ")[2].casefold() for entry in siblings]
    uses = Counter(parts)
    allowed = {NameLikelihood.NO: 1, NameLikelihood.MAYBE: 2, NameLikelihood.YES: len(parts)}
    siblings = [e for e, part in zip(siblings, parts, strict=True) if uses[part] <= allowed[e.naming]]
    places = [place for place, entry in enumerate(siblings) if entry.naming]
    runs = [[siblings[places[0]]]] if places else []
    for before, place in pairwise(places):
        if place - before > 2:
            runs.append([])
        runs[-1].append(siblings[place])
    for run in runs:
        while run and run[-1].naming is NameLikelihood.MAYBE and " " in run[-1].name:
            run.pop()
    return [
        run
        for run in runs
        if 2 * sum(entry.naming is NameLikelihood.YES for entry in run) >= max(len(run), 1)
    ]
