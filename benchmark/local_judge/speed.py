"""The whole judge's speed, beside plain PyTorch reading the same windows."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from biasindex.judge.judging import judge_page
from biasindex.judge.local import LocalJudge
from biasindex.judge.local.encoder import Encoder
from biasindex.judge.local.identity import BUNDLED_MODEL
from biasindex.judge.local.windows import PageTokens
from training.pages import Page
from training.recipe import Recipe

_MOST_PAGES = 30


def report(folder: Path | None, pages: Sequence[Page]) -> None:
    """PyTorch runs the base model, cut to as many layers: training changed its values, not its work."""
    pages = pages[:: max(1, len(pages) // _MOST_PAGES)][:_MOST_PAGES]
    judge, tokenizer = LocalJudge(folder), Encoder(folder or BUNDLED_MODEL).tokenizer
    peer = AutoModel.from_pretrained(Recipe.base, num_hidden_layers=Recipe.layers).eval()
    laid_out = [PageTokens(page.document, page.publisher, tokenizer) for page in pages]
    windows = [[each.outline(), *(window.tokens for window in each.windows())] for each in laid_out]

    def ours() -> None:
        with ThreadPoolExecutor(judge.concurrency) as pool:
            list(pool.map(lambda page: judge_page(judge, page.document, page.publisher), pages))

    @torch.inference_mode()
    def in_batches(batches: Sequence[Sequence[list[int]]]) -> None:
        for batch in batches:
            padded = pad_sequence([torch.tensor(tokens) for tokens in batch], batch_first=True)
            peer(padded, attention_mask=padded != 0)

    judge.assess(pages[0].document, pages[0].publisher)
    in_batches(windows[:1])
    runs: dict[str, Callable[[], None]] = {
        "biasindex": ours,
        "PyTorch, a page to a batch": lambda: in_batches(windows),
        "PyTorch, a window at a time": lambda: in_batches([[tokens] for page in windows for tokens in page]),
    }
    read = sum(len(tokens) for page in windows for tokens in page)
    print(f"{len(pages)} pages, of {read // len(pages)} tokens on average")
    for name, run in runs.items():
        started = time.perf_counter()
        run()
        print(f"{name}: {len(pages) / (time.perf_counter() - started):.2f} pages a second")
