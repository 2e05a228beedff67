"""Splits a page into claims: what one passage says about one side, the publisher's or a rival's."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from biasindex.judge.local.tables import Cell, Side, read_table
from biasindex.judge.local.words import OWN, RIVAL, WE, Masker, Wording
from biasindex.read.document import Document, Passage, Table

# How a claim's side is known, from the surest to a plain guess.
Basis = Literal["column", "named", "we", "compared", "carried", "heading", "nearby", "unknown"]
THIS, THAT = "THIS", "THAT"
_MAX_WORDS = 90
_NEARBY_BLOCKS = 2
# A name after one of these is what the subject is measured against.
_YARDSTICKS = frozenset(
    ["than", "unlike", "like", "over", "from", "to", "against", "of", "as", "beats", "vs"]
)
_CLAUSE_OPENERS = frozenset(
    [",", ";", ":", "—", "–", "(", "but", "while", "whereas", "and", "though", "although"]
)
_OTHERS = frozenset(["they", "their", "theirs", "competitors", "competitor", "rivals"])


@dataclass(frozen=True, slots=True)
class Subject:
    side: Side
    rival: str = ""


@dataclass(frozen=True, slots=True)
class Claim:
    """In `words` and `label` the claim's side is THIS and the other side THAT. `mine` marks its own words."""

    passage: Passage
    position: int
    side: Side
    rival: str
    basis: Basis
    words: tuple[str, ...]
    mine: tuple[bool, ...]
    label: tuple[str, ...]
    section: Side | None
    cell: Cell | None = None


def read_claims(document: Document, mask: Masker) -> list[Claim]:
    tables = {n: read_table(b, mask) for n, b in enumerate(document.blocks) if isinstance(b, Table)}
    claims: list[Claim] = []
    last: tuple[Subject, Passage] | None = None
    for position, passage in enumerate(document.passages):
        if passage.kind == "cell" and not passage.column and not passage.row:
            continue
        cell = tables[passage.block].get((passage.row, passage.column)) if passage.kind == "cell" else None
        wording = mask(passage.text)
        section = _section_subject(passage, mask)
        assumed, basis = _assume(passage, cell, section, last)
        subjects = [assumed] * len(wording.words) if cell else _subjects(wording, assumed)
        label = cell.aspect if cell else passage.column or "".join(passage.headings[-1:])
        for subject, known_by in _sides(wording, subjects, assumed, basis):
            mine = tuple(whose is None or whose.side == subject.side for whose in subjects[:_MAX_WORDS])
            words, above = (_seen_from(subject.side, w) for w in (wording, mask(label)))
            side = section.side if section else None
            claims.append(
                Claim(
                    passage, position, subject.side, subject.rival, known_by, words, mine, above, side, cell
                )
            )
        if passage.kind == "heading":
            last = None
        elif not cell and subjects and subjects[-1] and {OWN, RIVAL, WE} & set(wording.words):
            last = subjects[-1], passage
    return claims


def _seen_from(side: Side, wording: Wording) -> tuple[str, ...]:
    names = {OWN: THIS, RIVAL: THAT, WE: "we"} if side == "own" else {OWN: THAT, RIVAL: THIS, WE: "we"}
    return tuple(names.get(word, word) for word in wording.words[:_MAX_WORDS])


def _section_subject(passage: Passage, mask: Masker) -> Subject | None:
    """From the nearest heading that names one side. The page's title names its topic, not a subject."""
    for heading in reversed(passage.headings):
        wording = mask(heading)
        words = wording.words
        if RIVAL in words and {"alternative", "alternatives", "competitors"} & set(words):
            if words.index(RIVAL) > 2 or words[words.index(RIVAL) + 1 :][:1] in (
                ("alternative",),
                ("alternatives",),
            ):
                return Subject("own") if OWN in words else None
        if OWN in words and RIVAL in words:
            if {"vs", "versus", "and", "or"} & set(words):
                return None
            return next(filter(None, _subjects(wording, None)), None)
        if OWN in words or (WE in words and RIVAL not in words and heading == passage.headings[0] and False):
            return Subject("own")
        if RIVAL in words:
            return Subject("rival", wording.rivals[0])
    return None


def _assume(
    passage: Passage, cell: Cell | None, section: Subject | None, last: tuple[Subject, Passage] | None
) -> tuple[Subject | None, Basis]:
    """Whom a passage is about until it names somebody."""
    if cell:
        return Subject(cell.side, cell.rival), "column"
    if last and last[1].block == passage.block and passage.kind != "cell":
        return last[0], "carried"
    introduced = last and passage.kind == "item" and last[1].kind == "sentence" and last[1].text.endswith(":")
    if last and introduced and last[1].headings == passage.headings[: len(last[1].headings)]:
        return last[0], "heading"
    if section:
        return section, "heading"
    if last and passage.block - last[1].block <= _NEARBY_BLOCKS and passage.kind != "heading":
        return last[0], "nearby"
    return None, "unknown"


def _subjects(wording: Wording, assumed: Subject | None) -> list[Subject | None]:
    """Whom each word is about. A name takes over from the start of its clause."""
    words, rivals = wording.words, iter(wording.rivals)
    subjects: list[Subject | None] = []
    current, clause, named = assumed, 0, False
    for place, word in enumerate(words):
        if word in _CLAUSE_OPENERS and (named or word != "and"):
            clause = place
        subject = Subject("rival", next(rivals)) if word == RIVAL else Subject("own") if word == OWN else None
        if word == WE and not (current and current.side == "rival" and _reviews(words, place)):
            subject = Subject("own")
        if subject and not (place and words[place - 1] in _YARDSTICKS and (named or current)):
            start = clause if named else 0
            subjects[start:] = [subject] * (place - start)
            current, named, clause = subject, True, place + 1
        subjects.append(current)
    return subjects


def _reviews(words: tuple[str, ...], place: int) -> bool:
    """Whether "we" is a reviewer speaking ("we found", "our pick") rather than the product."""
    return not {"do", "offer", "have", "support", "are", "give", "built", "include"} & set(
        words[place + 1 : place + 3]
    )


def _sides(
    wording: Wording, subjects: list[Subject | None], assumed: Subject | None, basis: Basis
) -> Iterator[tuple[Subject, Basis]]:
    if not wording.words:
        if assumed and basis == "column":
            yield assumed, basis
        return
    present = {subject.side: subject for subject in reversed(subjects) if subject}
    for side, name in (("own", OWN), ("rival", RIVAL)):
        if basis == "column":
            if side in present:
                yield present[side], basis
        elif side in present:
            speaks = side == "own" and WE in wording.words
            yield present[side], "named" if name in wording.words else "we" if speaks else basis
        elif name in wording.words:
            yield Subject(side, "".join(wording.rivals[:1]) if side == "rival" else ""), "compared"
        elif not present:
            yield Subject(side), "unknown"
