"""What a publisher may choose about training."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    base: str = "cross-encoder/nli-deberta-v3-base"
    layers: int = 12
    passes: int = 2
