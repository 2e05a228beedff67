"""Which passages of a page are of which kind. Passages are known by digest, so no page's text is kept."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator

from benchmark.corpus import only_letters
from biasindex.judge.local.claims import Claim
from biasindex.judge.local.tables import grade
from biasindex.read.document import Document, Passage

OWN_KINDS = frozenset(["admission", "praise_self"])
RIVAL_KINDS = frozenset(["credit", "exit", "vague", "specific"])
# A shorter passage could stand inside a quote by chance.
_MIN_PART_CHARS = 14


def passage_key(passage: Passage) -> str:
    plain = "|".join(map(only_letters, (passage.row, passage.column, passage.text)))
    return hashlib.sha256(plain.encode()).hexdigest()[:7]


def locate(document: Document, quotes: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """The keys of the quoted passages, by kind. A quoted table row stands for each of its cells."""
    plain = [(passage, only_letters(passage.text)) for passage in document.passages]
    keys = defaultdict(set)
    for kind, quote in quotes:
        found = _in_row(plain, quote) if quote.count("|") > 1 else _in_prose(plain, only_letters(quote))
        keys[kind].update(map(passage_key, found))
    return keys


def _in_prose(plain: list[tuple[Passage, str]], quote: str) -> list[Passage]:
    whole = [passage for passage, text in plain if text == quote]
    return whole or [
        passage
        for passage, text in plain
        if min(len(text), len(quote)) >= _MIN_PART_CHARS and (text in quote or quote in text)
    ]


def _in_row(plain: list[tuple[Passage, str]], quote: str) -> Iterator[Passage]:
    first, _, rest = quote.strip().removeprefix("|").partition("|")
    label, rest = only_letters(first), only_letters(rest)
    for passage, text in plain:
        is_quoted = text.removeprefix("yes").removeprefix("no") in rest
        if passage.row and only_letters(passage.row) == label and is_quoted:
            yield passage


def kinds_of(claim: Claim, keys: dict[str, set[str]]) -> set[str]:
    """The labels of the claim's passage that can be about the claim's side."""
    key = passage_key(claim.setting.passage)
    kinds = {kind for kind, labelled in keys.items() if key in labelled}
    if claim.setting.cell and claim.side == "rival":
        # In a row of several rivals, the label is not about those that only draw with the publisher.
        marks = {grade(text) for text in (claim.setting.cell.text, *claim.setting.cell.opposite)}
        if marks <= {"no", "partly"}:
            kinds -= {"credit", "exit"}
        elif marks == {"yes"} and len(claim.words) == 1:
            kinds.clear()
    return kinds - (RIVAL_KINDS if claim.side == "own" else OWN_KINDS)
