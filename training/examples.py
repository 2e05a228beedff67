"""Labelled pages to the windows of one pass of training."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from biasindex import method
from biasindex.judge.local.windows import WINDOW_TOKENS, PageTokens, Window
from biasindex.judge.verdict import EVIDENCE_KINDS
from training.pages import Page
from training.targets import passage_targets

_SHORTEST_FIRST_WINDOW = 110
# Time is short, so windows that teach little are only sampled.
_PLAIN_SHARE, _COMPARISON_OUTLINE_SHARE, _WINDOWS_OF_OTHER_TYPES = 0.6, 0.5, 3
_PLAIN_KIND = EVIDENCE_KINDS.index("specific")
# With so few passages of a kind, each one decides the page's answer.
_FEW_PASSAGES, _DECISIVE_WEIGHT = 2, 1.5
# One window shows less of a page's type than its outline does, and most windows are of comparisons.
_OUTLINE_WEIGHT, _OTHER_TYPE_WEIGHT, _COMPARISON_WEIGHT = 0.5, 0.3, 0.08


@dataclass(frozen=True)
class Marking:
    """A row of targets for each of a window's passages, the weight of each kind, and the page's flags."""

    targets: NDArray[np.float32]
    weights: NDArray[np.float32]
    flags: NDArray[np.float32]


@dataclass(frozen=True)
class Example:
    window: Window
    page_type: int
    type_weight: float
    marking: Marking | None = None


def one_pass(pages: Sequence[Page], tokenizer: Tokenizer, lots: random.Random) -> list[Example]:
    examples = [example for page in pages for example in _examples(page, tokenizer, lots)]
    lots.shuffle(examples)
    return examples


def _examples(page: Page, tokenizer: Tokenizer, lots: random.Random) -> Iterator[Example]:
    tokens = PageTokens(page.document, page.publisher, tokenizer)
    page_type = list(method.PAGE_TYPES).index(page.page_type)
    if page.flags is None or lots.random() < _COMPARISON_OUTLINE_SHARE:
        yield Example(Window(tokens.outline()), page_type, _OUTLINE_WEIGHT)
    windows = tokens.windows(lots.randint(_SHORTEST_FIRST_WINDOW, WINDOW_TOKENS))
    if page.flags is None:
        naming = [w for w in windows if any(tokens.names_publisher[number] for number, _, _ in w.spans)]
        for window in lots.sample(naming, min(len(naming), _WINDOWS_OF_OTHER_TYPES)):
            yield Example(window, page_type, _OTHER_TYPE_WEIGHT)
        return
    targets = passage_targets(page, tokens.passages)
    weights = np.where(np.nansum(targets, 0) <= _FEW_PASSAGES, _DECISIVE_WEIGHT, 1).astype(np.float32)
    flags = np.array([page.flags[key] for key in method.QUESTION_KEYS], np.float32)
    for window in windows:
        rows = targets[[number for number, _, _ in window.spans]]
        if np.nansum(np.delete(rows, _PLAIN_KIND, 1)) or lots.random() < _PLAIN_SHARE:
            yield Example(window, page_type, _COMPARISON_WEIGHT, Marking(rows, weights, flags))
