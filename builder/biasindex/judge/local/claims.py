"""Splits a page into claims: what one passage says about one side, the publisher's or a rival's."""

from collections.abc import Iterator
from dataclasses import dataclass

from biasindex.judge.local.subjects import Basis, Subject, Thread, is_yardstick, whose_words
from biasindex.judge.local.tables import Cell, Side, read_table
from biasindex.judge.local.words import OWN, RIVAL, THAT, THIS, WE, Masker, Wording
from biasindex.read.document import Document, Passage, Table

_MAX_WORDS = 90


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
    cell: Cell | None


def read_claims(document: Document, mask: Masker) -> list[Claim]:
    tables = {
        n: read_table(block, mask) for n, block in enumerate(document.blocks) if isinstance(block, Table)
    }
    thread = Thread(mask, next((p.text for p in document.passages if p.kind == "heading"), ""))
    claims: list[Claim] = []
    for position, passage in enumerate(document.passages):
        cell = tables[passage.block].get((passage.row, passage.column)) if passage.kind == "cell" else None
        wording = mask(passage.text)
        if passage.kind == "cell" and not cell and not passage.row and len(wording.words) < 3:
            continue
        section = thread.section_of(passage)
        label = mask(cell.aspect if cell else passage.column or thread.label_of(passage))
        if cell:
            subjects: list[Subject | None] = [Subject(cell.side, cell.rival)] * len(wording.words)
            sides: list[tuple[Subject, Basis]] = [(Subject(cell.side, cell.rival), "column")]
        else:
            assumed, basis = thread.assume(passage)
            subjects = whose_words(
                wording, assumed, in_review=section is not None and section.side == "rival"
            )
            sides = list(_sides(wording, subjects, assumed, basis))
            thread.follow(passage, wording, subjects)
        claims += [
            Claim(
                passage,
                position,
                subject.side,
                subject.rival,
                known_by,
                words=_seen_from(subject.side, wording),
                mine=tuple(
                    known_by in ("unlikely", "mentioned") or not s or s.side == subject.side
                    for s in subjects[:_MAX_WORDS]
                ),
                label=_seen_from(subject.side, label),
                section=section.side if section else None,
                cell=cell,
            )
            for subject, known_by in sides
        ]
    return claims


def _seen_from(side: Side, wording: Wording) -> tuple[str, ...]:
    names = {OWN: THIS, RIVAL: THAT, WE: THIS} if side == "own" else {OWN: THAT, RIVAL: THIS, WE: THAT}
    return tuple(names.get(word, word) for word in wording.words[:_MAX_WORDS])


def _sides(
    wording: Wording, subjects: list[Subject | None], assumed: Subject | None, basis: Basis
) -> Iterator[tuple[Subject, Basis]]:
    """The sides that a passage may be about, and how that is known."""
    present = {subject.side: subject for subject in reversed(subjects) if subject}
    words = wording.words
    for side, name in (("own", OWN), ("rival", RIVAL)):
        subject = present.get(side)
        if subject and name in words:
            yield subject, "named"
        elif subject:
            is_pronoun = WE in words if side == "own" else subject != assumed
            yield subject, "pronoun" if is_pronoun else basis
        elif name in words:
            yield (
                Subject(side, wording.rivals[0] if side == "rival" else ""),
                "compared" if is_yardstick(words, words.index(name)) else "mentioned",
            )
        elif words and not present:
            yield Subject(side), "unknown"
        elif words and side == "rival" and OWN not in words:
            # Vendors describe the pain of other tools under their own name's heading.
            yield Subject(side), "unlikely"
