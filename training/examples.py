"""Labelled pages to the windows of one pass of training."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from biasindex import method
from biasindex.judge.local.windows import WINDOW_TOKENS, PageTokens, Window
from training.pages import Page
from training.targets import passage_targets

_SHORTEST_FIRST_WINDOW = 110
# Time is short, so windows that teach little are only sampled.
_UNMARKED_SHARE, _COMPARISON_OUTLINE_SHARE = 0.6, 0.5
# With so few passages of a kind, each one decides the page's answer.
_FEW_PASSAGES, _DECISIVE_WEIGHT = 2, 1.5


@dataclass(frozen=True)
class Marking:
    """A window, with a row of targets for each of its passages and the weight of each kind."""

    window: Window
    targets: NDArray[np.float32]
    weights: NDArray[np.float32]

    @property
    def tokens(self) -> list[int]:
        return self.window.tokens


@dataclass(frozen=True)
class Typing:
    """A page's outline, and the number of its type."""

    tokens: list[int]
    page_type: int


Example = Marking | Typing


def one_pass(pages: Sequence[Page], tokenizer: Tokenizer, lots: random.Random) -> list[Example]:
    examples = [example for page in pages for example in _examples(page, tokenizer, lots)]
    lots.shuffle(examples)
    return examples


def _examples(page: Page, tokenizer: Tokenizer, lots: random.Random) -> Iterator[Example]:
    tokens = PageTokens(page.document, page.publisher, tokenizer)
    if page.flags is None or lots.random() < _COMPARISON_OUTLINE_SHARE:
        yield Typing(tokens.outline(), list(method.PAGE_TYPES).index(page.page_type))
    if page.flags is None:
        return
    targets = passage_targets(page, tokens.passages)
    weights = np.where(np.nansum(targets, 0) <= _FEW_PASSAGES, _DECISIVE_WEIGHT, 1).astype(np.float32)
    for window in tokens.windows(lots.randint(_SHORTEST_FIRST_WINDOW, WINDOW_TOKENS)):
        rows = targets[[number for number, _, _ in window.spans]]
        if np.nansum(rows) or (not np.isnan(rows).all() and lots.random() < _UNMARKED_SHARE):
            yield Marking(window, rows, weights)
