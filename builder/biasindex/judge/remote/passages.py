"""A page's numbered passages. A model chooses among them, and never writes a quote."""

import re
from itertools import groupby

from biasindex.judge.evidence import evidence_from
from biasindex.judge.interface import Answers, Choice
from biasindex.judge.remote.prompts import NO_PASSAGE, passage_question
from biasindex.judge.verdict import Evidence, EvidenceKind
from biasindex.read.document import Document, markdown_pieces

# A choice has at most 255 options, and one of them is "none".
_PASSAGES_PER_CHOICE = 254
_RUNNER_UP_AT = 0.15
_LOOKS_LIKE_A_NUMBER = re.compile(r"\[(\d+)\]")


def numbered_markdown(document: Document) -> str:
    """The page with "[1]", "[2]", ... before its passages. Its own footnote marks become "(1)"."""
    pieces = [_without_numbers(piece) for piece in markdown_pieces(document.blocks)]
    for block, passages in groupby(enumerate(document.passages, 1), key=lambda pair: pair[1].block):
        piece, parts, cursor, done = pieces[block], [], 0, 0
        for number, passage in passages:
            start = max(cursor, piece.find(_without_numbers(passage.text), cursor))
            parts += [piece[done:start], f"[{number}] "]
            done, cursor = start, start + len(passage.text)
        pieces[block] = "".join(parts) + piece[done:]
    return "".join(pieces)


def _without_numbers(text: str) -> str:
    return _LOOKS_LIKE_A_NUMBER.sub(r"(\1)", text)


def passage_questions(kind: EvidenceKind, document: Document) -> list[Choice]:
    numbers = range(1, len(document.passages) + 1)
    starts = range(0, len(numbers), _PASSAGES_PER_CHOICE)
    return [passage_question(kind, numbers[start : start + _PASSAGES_PER_CHOICE]) for start in starts]


def chosen_passages(kind: EvidenceKind, document: Document, answers: Answers) -> list[Evidence]:
    """The likeliest passages over all ranges."""
    ranges = [said.odds for question in passage_questions(kind, document) if (said := answers[question.name])]
    likeliest = sorted(
        (
            (-probability, int(number))
            for odds in ranges
            if odds and odds.get(NO_PASSAGE, 0) < 0.5
            for number, probability in odds.items()
            if number != NO_PASSAGE and probability > 0
        ),
    )
    kept = likeliest[:1] + [pair for pair in likeliest[1:] if -pair[0] >= _RUNNER_UP_AT]
    return [evidence_from(document.passages[number - 1], kind) for _, number in kept]
