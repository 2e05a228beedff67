"""Whom a passage is about: from the names in it, the sentence before it and the headings above it."""

import re
from dataclasses import dataclass
from typing import Literal

from biasindex.judge.local.stances import label_stance
from biasindex.judge.local.tables import Side
from biasindex.judge.local.words import OWN, RIVAL, WE, Masker, Wording
from biasindex.read.document import Passage
from biasindex.read.ranking.words import word_set

# How a claim's side is known, from the surest to a long shot.
Basis = Literal[
    "column",
    "named",
    "pronoun",
    "carried",
    "heading",
    "nearby",
    "mentioned",
    "compared",
    "unknown",
    "unlikely",
]

_OPENING = re.compile(r"([^:.]{3,40})(?::| [-–—] )")
_MAX_LABEL_WORDS = 5
_BLOCKS_AFTER_SENTENCE, _BLOCKS_AFTER_LABEL = 2, 12
_LEADING_WORDS = 3
_YARDSTICKS = frozenset(
    ["than", "unlike", "over", "against", "beats", "vs", "versus", "replaces", "outperforms"]
)
_YARDSTICK_PAIRS = frozenset(
    [("compared", "to"), ("compared", "with"), ("instead", "of"), ("ahead", "of"), ("switch", "from")]
)
_VERBS = frozenset(
    [
        "is",
        "are",
        "has",
        "have",
        "does",
        "do",
        "can",
        "will",
        "offers",
        "provides",
        "supports",
        "requires",
        "lacks",
    ]
)
_CLAUSE_OPENERS = frozenset(
    [",", ";", ":", "—", "–", "(", "but", "while", "whereas", "and", "though", "although"]
)
_PAIRING = frozenset(["vs", "versus", "and", "or", "compared", "comparison", "compare", "compares"])
_ALTERNATIVE = frozenset(["alternative", "alternatives", "competitor", "competitors", "replacement"])
_OTHERS = frozenset(
    ["other", "most", "many", "legacy", "traditional", "typical", "conventional", "competing"]
)
_PRODUCTS = frozenset(
    ["tools", "platforms", "apps", "solutions", "vendors", "providers", "systems", "products"]
)
_REVIEWING = word_set(
    """tested test testing tests found find like liked love loved think recommend seen noticed pick picks list
    review reviews reviewed tried rate rated rating ranked ranking verdict take chose picked evaluated compare
    compared comparison cover covered look looked explore discuss discussed mentioned saw guide article post blog
    update researched research selected methodology criteria opinion favorite favourite top newsletter dive"""
)
_VENDOR_VERBS = frozenset(["do", "can", "offer", "support", "give", "built", "include", "charge", "lack"])


@dataclass(frozen=True, slots=True)
class Subject:
    """`rival` is empty for the publisher, and for rivals that go unnamed."""

    side: Side
    rival: str = ""


class Thread:
    """Follows a page from the top, remembering who was last spoken of."""

    def __init__(self, mask: Masker, headline: str) -> None:
        self._mask = mask
        self._headline = headline
        self._sections: dict[str, tuple[bool, Subject | None]] = {}
        self._last: tuple[Subject, Passage] | None = None
        self._label: Passage | None = None
        self._inline: tuple[int, str] | None = None

    def section_of(self, passage: Passage) -> Subject | None:
        """From the nearest heading that names anybody. The page's headline gives a topic, not a subject."""
        for heading in reversed(passage.headings):
            if heading not in self._sections:
                self._sections[heading] = _heading_subject(self._mask(heading))
            names_anybody, subject = self._sections[heading]
            if names_anybody and heading != self._headline:
                return subject
        return None

    def label_of(self, passage: Passage) -> str:
        """The heading above, or a nearer line or opening ("Cons: ...") that serves as one."""
        if (opening := _OPENING.match(passage.text)) and label_stance(self._mask(opening[1]).words):
            self._inline = passage.block, opening[1]
        if self._inline and self._inline[0] == passage.block and passage.kind != "cell":
            return self._inline[1]
        if self._label and self._label.headings == passage.headings and passage.kind == "sentence":
            if 0 < passage.block - self._label.block <= 3:
                return self._label.text
        return "".join(passage.headings[-1:])

    def assume(self, passage: Passage) -> tuple[Subject | None, Basis]:
        """Whom a passage is about until it names somebody."""
        section = self.section_of(passage)
        if self._last and passage.kind != "heading":
            subject, last = self._last
            gap = passage.block - last.block
            if gap == 0 and passage.kind != "cell":
                return subject, "carried"
            leads_in = self._is_label(last) or (last.text.endswith(":") and passage.kind == "item")
            if leads_in and last.kind == "sentence" and gap <= _BLOCKS_AFTER_LABEL:
                return subject, "heading"
            if not section and gap <= _BLOCKS_AFTER_SENTENCE:
                return subject, "nearby"
        return (section, "heading") if section else (None, "unknown")

    def follow(self, passage: Passage, wording: Wording, subjects: list[Subject | None]) -> None:
        if passage.kind == "heading":
            self._last = None
        elif subjects and subjects[-1] and {OWN, RIVAL, WE, "they"} & set(wording.words):
            self._last = subjects[-1], passage
        if self._is_label(passage):
            self._label = passage

    def _is_label(self, passage: Passage) -> bool:
        is_short = len(self._mask(passage.text).words) <= _MAX_LABEL_WORDS
        return is_short and passage.kind == "sentence" and not passage.text.endswith((".", "!", "?"))


def _heading_subject(wording: Wording) -> tuple[bool, Subject | None]:
    """Whether a heading names anybody, and its subject if it has just one."""
    words = wording.words
    names = [word for word in words if word in (OWN, RIVAL)]
    if len(names) > 1 and not _PAIRING.isdisjoint(words):
        return True, None if OWN in names else Subject("rival", wording.rivals[0])
    if not names and (WE not in words or _reviews(words, words.index(WE), in_review=False)):
        return False, None
    return True, next(filter(None, whose_words(wording, None)), None)


def whose_words(
    wording: Wording, assumed: Subject | None, *, in_review: bool = False
) -> list[Subject | None]:
    """Whom each word is about. A name takes over from the start of its clause, if it is that clause's subject."""
    words, rivals = wording.words, iter(wording.rivals)
    subjects: list[Subject | None] = []
    current, clause, is_settled = assumed, 0, False
    for place, word in enumerate(words):
        if word in _CLAUSE_OPENERS:
            clause = place
        subject = (
            Subject("rival", next(rivals)) if word == RIVAL else _stands_for(words, place, current, in_review)
        )
        leads = place - clause <= _LEADING_WORDS or not _VERBS.isdisjoint(words[place + 1 : place + 3])
        if (
            subject
            and (leads or not current or subject.side == current.side)
            and not is_yardstick(words, place)
        ):
            start = clause if is_settled else 0
            subjects[start:] = [subject] * (place - start)
            current, is_settled, clause = subject, True, place + 1
        is_settled |= (
            word in ("it", "its", "they") and current is not None and place - clause <= _LEADING_WORDS
        )
        subjects.append(current)
    return subjects


def _stands_for(
    words: tuple[str, ...], place: int, current: Subject | None, in_review: bool
) -> Subject | None:
    word = words[place]
    on_rival = current is not None and current.side == "rival"
    if word == OWN or (word == WE and not _reviews(words, place, in_review)):
        return Subject("own")
    means_others = (
        (word in ("they", "their") and place == 0 and current is not None)
        or word in ("competitors", "rivals", "competition")
        or (word in _OTHERS and not _PRODUCTS.isdisjoint(words[place + 1 : place + 4]))
    )
    return Subject("rival") if means_others and not on_rival else None


def is_yardstick(words: tuple[str, ...], place: int) -> bool:
    """Whether the name at `place` is only what something else is measured against."""
    before = words[max(0, place - 2) : place]
    if words[place] == RIVAL and not _ALTERNATIVE.isdisjoint((*before[:1], *words[place + 1 : place + 2])):
        return True
    return not _YARDSTICKS.isdisjoint(before[-1:]) or before in _YARDSTICK_PAIRS


def _reviews(words: tuple[str, ...], place: int, in_review: bool) -> bool:
    """Whether "we" is a reviewer speaking ("we found", "our pick") rather than the product."""
    after = words[place + 1 : place + 4]
    return not _REVIEWING.isdisjoint(after) or (in_review and _VENDOR_VERBS.isdisjoint(after[:2]))
