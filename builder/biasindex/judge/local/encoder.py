"""Runs the encoder: a page's tokens to the raw scores of its passages and of its type."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from biasindex import method
from biasindex.judge.local.identity import ENCODER_FILE, TOKENIZER_FILE, WORDS_FILE
from biasindex.judge.local.windows import PageTokens
from biasindex.judge.verdict import EVIDENCE_KINDS

Floats = NDArray[np.float64]

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_MOST_THREADS_A_PAGE = 4
# Where a token's logits for a passage's kinds stand, and those for the page's type.
KINDS = slice(0, len(EVIDENCE_KINDS))
TYPES = slice(KINDS.stop, KINDS.stop + len(method.PAGE_TYPES))


class Encoder:
    """Each window is read alone on one thread, so no other window and no core count changes its scores."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / ENCODER_FILE, options, ["CPUExecutionProvider"])
        self._words = np.load(folder / WORDS_FILE)
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))

    def type_logits(self, page: PageTokens) -> Floats:
        """One for each of method.PAGE_TYPES."""
        logits: Floats = self.token_logits(page.outline())[:, TYPES].mean(0)
        return logits

    def passage_logits(self, page: PageTokens) -> Floats:
        """A row for each passage and a column for each kind. A passage read in pieces has its highest."""
        logits = np.full((len(page.passages), len(EVIDENCE_KINDS)), -np.inf)
        windows = page.windows()
        with ThreadPoolExecutor(min(CORES, _MOST_THREADS_A_PAGE)) as pool:
            for window, read in zip(
                windows, pool.map(self.token_logits, (w.tokens for w in windows)), strict=True
            ):
                for number, start, end in window.spans:
                    logits[number] = np.maximum(logits[number], read[start:end, KINDS].mean(0))
        return logits

    def token_logits(self, tokens: list[int]) -> Floats:
        (logits,) = self._session.run(None, {"words": self._words[tokens]})
        return np.asarray(logits, np.float64)
