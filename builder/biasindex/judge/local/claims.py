"""Splits a page into claims: what one passage says about one side, the publisher's or a rival's."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from biasindex.judge.local.rivals import headline_of
from biasindex.judge.local.subjects import Subject, is_yardstick, whose_words
from biasindex.judge.local.tables import Cell, read_table
from biasindex.judge.local.thread import Assumption, Thread
from biasindex.judge.local.words import OWN, RIVAL, THAT, THIS, WE, Masker, Side, Wording
from biasindex.read.document import Document, Passage, Table

# How a claim's side is known.
Basis = Literal["column", "named", "pronoun", Assumption, "mentioned", "compared", "unlikely"]
_MAX_WORDS, _MAX_LEAD_IN_WORDS = 90, 4
_ROUNDUP_RIVALS = 3
_NAMES: dict[Side, str] = {"own": OWN, "rival": RIVAL}


@dataclass(frozen=True, slots=True)
class Setting:
    """Where a passage stands. `section` is the side that the headings above it are about."""

    passage: Passage
    position: int
    section: Side | None
    cell: Cell | None
    in_roundup: bool


@dataclass(frozen=True, slots=True)
class Claim:
    """In `words` and `label` the claim's side is THIS and the other side THAT. `mine` marks its own words."""

    setting: Setting
    side: Side
    rival: str
    basis: Basis
    words: tuple[str, ...]
    mine: tuple[bool, ...]
    label: tuple[str, ...]


def read_claims(document: Document, mask: Masker) -> list[Claim]:
    headline = headline_of(document)
    thread = Thread(mask, headline)
    claims = []
    for setting in _settings(document, mask, thread):
        passage, cell = setting.passage, setting.cell
        wording = mask(passage.text)
        is_table_label = passage.kind == "cell" and not cell and not passage.row and len(wording.words) < 3
        if is_table_label or passage.text == headline:
            continue
        label = mask(cell.aspect if cell else passage.column or thread.label_of(passage))
        sides = list(_sides(setting, wording, thread))
        is_lead_in = passage.text.endswith(":") and len(wording.words) <= _MAX_LEAD_IN_WORDS
        for subject, basis, mine in [] if is_lead_in else sides:
            words, above = _seen_from(subject.side, wording), _seen_from(subject.side, label)
            claims.append(Claim(setting, subject.side, subject.rival, basis, words, mine[:_MAX_WORDS], above))
    return claims


def _settings(document: Document, mask: Masker, thread: Thread) -> Iterator[Setting]:
    tables = {
        n: read_table(block, mask) for n, block in enumerate(document.blocks) if isinstance(block, Table)
    }
    subjects = [thread.section_of(passage).subject for passage in document.passages]
    in_roundup = len({subject.rival for subject in subjects if subject} - {""}) >= _ROUNDUP_RIVALS
    for position, (passage, subject) in enumerate(zip(document.passages, subjects, strict=True)):
        cell = tables[passage.block].get((passage.row, passage.column)) if passage.kind == "cell" else None
        yield Setting(passage, position, subject.side if subject else None, cell, in_roundup)


def _seen_from(side: Side, wording: Wording) -> tuple[str, ...]:
    own, rival = (THIS, THAT) if side == "own" else (THAT, THIS)
    names = {OWN: own, WE: own, RIVAL: rival}
    return tuple(names.get(word, word) for word in wording.words[:_MAX_WORDS])


def _sides(
    setting: Setting, wording: Wording, thread: Thread
) -> Iterator[tuple[Subject, Basis, tuple[bool, ...]]]:
    """The sides that a passage may be about, how that is known, and which words are about each."""
    words = wording.words
    every_word = (True,) * len(words)
    if setting.cell:
        yield Subject(setting.cell.side, setting.cell.rival), "column", every_word
        return
    assumed, assumption = thread.assume(setting.passage)
    subjects = whose_words(wording, assumed, in_review=setting.in_roundup and setting.section == "rival")
    thread.follow(setting.passage, wording, subjects)
    present = {subject.side: subject for subject in reversed(subjects) if subject}
    for side, name in _NAMES.items():
        mine = tuple(subject is None or subject.side == side for subject in subjects)
        if subject := present.get(side):
            is_pronoun = WE in words if side == "own" else subject != assumed
            yield subject, "named" if name in words else "pronoun" if is_pronoun else assumption, mine
        elif name in words:
            subject = Subject(side, wording.rivals[0] if side == "rival" else "")
            is_compared = is_yardstick(words, words.index(name))
            yield (subject, "compared", mine) if is_compared else (subject, "mentioned", every_word)
        elif words and not present:
            yield Subject(side), "unknown", every_word
        elif words and side == "rival" and OWN not in words:
            # Vendors describe the pain of other tools under their own name's heading.
            yield Subject(side), "unlikely", every_word
