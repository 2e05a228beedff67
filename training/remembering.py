"""An encoder that keeps what it has read on disk, so that a stop loses none of it."""

import hashlib
from pathlib import Path

import numpy as np

from biasindex.judge.local.encoder import Encoder, Floats

KEPT_FOLDER = "logits"


class RememberingEncoder(Encoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._kept = folder / KEPT_FOLDER
        self._kept.mkdir(exist_ok=True)

    def token_logits(self, tokens: list[int]) -> Floats:
        kept = self._kept / f"{hashlib.sha256(repr(tokens).encode()).hexdigest()[:32]}.npy"
        if not kept.exists():
            unfinished = kept.with_suffix(f".{id(tokens)}.npy")
            np.save(unfinished, super().token_logits(tokens))
            unfinished.replace(kept)
        return np.asarray(np.load(kept))
