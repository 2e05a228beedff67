"""Whom a passage is about before it names anybody, from the sentence before it and the headings above it."""

import re
from dataclasses import dataclass
from typing import Literal

from biasindex.judge.local.stances import label_stance
from biasindex.judge.local.subjects import Subject, whose_words
from biasindex.judge.local.words import OWN, RIVAL, WE, Masker, Wording
from biasindex.read.document import Passage
from biasindex.read.ranking.words import word_set

Assumption = Literal["carried", "heading", "topic", "nearby", "unknown"]

_OPENING = re.compile(r"([^:.]{3,40})(?::| [-–—] )")
_MAX_LABEL_WORDS = 5
_BLOCKS_AFTER_SENTENCE, _BLOCKS_AFTER_LABEL, _BLOCKS_AFTER_NAME = 2, 3, 12
_PAIRING = word_set("vs versus and or compared comparison compare compares")
_PREFERRING = word_set("than over beats choose")


@dataclass(frozen=True, slots=True)
class Section:
    """A heading that only mentions its subject ("Why teams leave Bolt") is about a topic, not about it."""

    subject: Subject | None
    is_topic: bool = False


class Thread:
    """Follows a page from the top, remembering who was last spoken of."""

    def __init__(self, mask: Masker, headline: str) -> None:
        self._mask = mask
        # The headline says what the page is about, and nothing of any one passage.
        self._sections: dict[str, Section | None] = {headline: None}
        self._last: tuple[Subject, Passage] | None = None
        self._label: Passage | None = None
        self._opening: tuple[int, str] | None = None

    def section_of(self, passage: Passage) -> Section:
        """From the nearest heading that names anybody."""
        for heading in reversed(passage.headings):
            if heading not in self._sections:
                self._sections[heading] = _section_under(self._mask(heading))
            if section := self._sections[heading]:
                return section
        return Section(None)

    def label_of(self, passage: Passage) -> str:
        """The heading above, or a nearer line or opening ("Cons: ...") that serves as one."""
        if (opening := _OPENING.match(passage.text)) and label_stance(self._mask(opening[1]).words):
            self._opening = passage.block, opening[1]
        if self._opening and self._opening[0] == passage.block and passage.kind != "cell":
            return self._opening[1]
        label = self._label
        is_near = label and 0 < passage.block - label.block <= _BLOCKS_AFTER_LABEL
        if label and is_near and label.headings == passage.headings and passage.kind == "sentence":
            return label.text
        return "".join(passage.headings[-1:])

    def assume(self, passage: Passage) -> tuple[Subject | None, Assumption]:
        section = self.section_of(passage)
        if self._last and passage.kind != "heading":
            subject, last = self._last
            gap = passage.block - last.block
            if gap == 0 and passage.kind != "cell":
                return subject, "carried"
            leads_in = self._is_label(last) or (last.text.endswith(":") and passage.kind == "item")
            if leads_in and last.kind == "sentence" and gap <= _BLOCKS_AFTER_NAME:
                return subject, "heading"
            if (not section.subject or section.is_topic) and gap <= _BLOCKS_AFTER_SENTENCE:
                return subject, "nearby"
        if section.subject is None:
            return None, "unknown"
        return section.subject, "topic" if section.is_topic else "heading"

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


def _section_under(heading: Wording) -> Section | None:
    """None if the heading names nobody."""
    words = heading.words
    subject = next(filter(None, whose_words(heading, None)), None)
    if OWN in words and RIVAL in words:
        takes_a_side = _PAIRING.isdisjoint(words) and not _PREFERRING.isdisjoint(words)
        opens_entry = words[0] == "NUMBER" and _PAIRING.isdisjoint(words[:3])
        if not (takes_a_side or opens_entry or label_stance(words)):
            return Section(None)
    if subject is None and words[-1:] == ("them",):
        return Section(Subject("rival"))
    if subject is None:
        return Section(None) if RIVAL in words else None
    first = next(word for word in words if word != "NUMBER")
    is_about_subject = (
        not {OWN, RIVAL}.isdisjoint((first, words[-1])) or len(words) <= 4 or label_stance(words)
    )
    return Section(subject, is_topic=not is_about_subject)
