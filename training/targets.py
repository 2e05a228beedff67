"""Matches a page's labelled quotes to its passages."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from biasindex import method
from biasindex.judge.local.passages import Passage
from biasindex.judge.verdict import EVIDENCE_KINDS
from training.pages import Page

# Under this many letters, one text inside another is chance.
_MIN_PART = 12
# Under this many, the same words in another place may be about another product.
_MIN_UNMISTAKABLE = 50


def only_letters(text: str) -> str:
    """How a labelled quote is matched to a page: case, punctuation and spacing aside."""
    return re.sub(r"[\W_]+", "", text.lower())


def passage_targets(page: Page, passages: Sequence[Passage]) -> NDArray[np.float32]:
    """A row for each passage and a column for each kind: 1, 0, or NaN where the labels don't say."""
    targets = np.zeros((len(passages), len(EVIDENCE_KINDS)), np.float32)
    if page.quotes is None:
        # A flag for an absence still says that no passage is of its kind.
        absent = [bool(page.flags and page.flags[key]) for key in method.ABSENCE_KEYS]
        targets[:, [n for n in range(len(EVIDENCE_KINDS)) if n >= 3 or not absent[n]]] = np.nan
        return targets
    texts = [only_letters(passage.text) for passage in passages]
    for column, kind in enumerate(EVIDENCE_KINDS):
        for quote, times in Counter(map(only_letters, page.quotes.get(kind, ()))).items():
            found = [number for number, text in enumerate(texts) if text == quote]
            is_sure = len(found) <= times or len(quote) >= _MIN_UNMISTAKABLE
            targets[found or _overlapping(quote, texts), column] = 1 if is_sure else np.nan
    return targets


def _overlapping(quote: str, texts: list[str]) -> list[int]:
    """The passages that hold the quote, or that it runs across."""
    return [
        number
        for number, text in enumerate(texts)
        if min(len(text), len(quote)) >= _MIN_PART and (quote in text or text in quote)
    ]
