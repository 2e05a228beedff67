"""The passages that may be shown as of each kind."""

from collections.abc import Iterable, Mapping
from itertools import islice

import numpy as np

from biasindex import method
from biasindex.judge.evidence import clip
from biasindex.judge.local.marks import Marks
from biasindex.judge.verdict import Evidence, EvidenceKind

_MOST_OF_A_KIND = 3
# An answer needs one quote. Any others only add colour, so they must be surer.
_SURE_FROM = 0.9


class Quotes:
    """`quoted_from` is the least probability at which a passage is quoted as of each kind."""

    def __init__(self, marks: Marks, quoted_from: Mapping[EvidenceKind, float]) -> None:
        self._marks, self._quoted_from = marks, quoted_from

    def first(self, kinds: Iterable[EvidenceKind]) -> tuple[Evidence, ...]:
        """The likeliest passage of the first of these kinds that has one."""
        found = (
            self._quote(n, kind)
            for kind in kinds
            for n in quotable(self._marks, kind, self._quoted_from[kind])
        )
        return tuple(islice(found, 1))

    def sure(self, kinds: Iterable[EvidenceKind], question: str) -> tuple[Evidence, ...]:
        return tuple(
            self._quote(number, kind)
            for kind in kinds
            for number in quotable(self._marks, kind, max(self._quoted_from[kind], _SURE_FROM))
            if kind != "taken_back" or self._question_of(number) == question
        )

    def _question_of(self, number: int) -> str:
        """The one that a concession would have cleared, had it not been taken back."""
        logits = self._marks.reading.passage_logits[number, : len(method.ABSENCE_KEYS)]
        return method.ABSENCE_KEYS[int(logits.argmax())]

    def _quote(self, number: int, kind: EvidenceKind) -> Evidence:
        passage = self._marks.passages[number]
        return Evidence(passage.text.strip(), kind, column=clip(passage.header))


def quotable(marks: Marks, kind: EvidenceKind, least: float) -> list[int]:
    """The likeliest passages' numbers. One too long to quote whole is passed over: a part may not say it."""
    probabilities = marks.probabilities[kind]
    chosen: dict[str, int] = {}
    for number in np.argsort(-probabilities, kind="stable").tolist():
        if len(chosen) == _MOST_OF_A_KIND or probabilities[number] < least:
            break
        if len(text := marks.passages[number].text) <= method.MAX_QUOTE_CHARS:
            chosen.setdefault(text, number)
    return list(chosen.values())
