"""The few fitted numbers that turn the encoder's raw scores into probabilities."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from pydantic import BaseModel
from typing_extensions import TypeAliasType

from biasindex.judge.local.encoder import Floats
from biasindex.judge.local.identity import HEADS_FILE
from biasindex.judge.verdict import EvidenceKind


class Logistic(BaseModel):
    bias: float
    weights: dict[str, float]

    def probabilities(self, signs: Mapping[str, Floats] | Mapping[str, float]) -> Floats:
        logits = self.bias + sum(weight * np.asarray(signs[name]) for name, weight in self.weights.items())
        return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))

    def probability(self, signs: Mapping[str, float]) -> float:
        return float(self.probabilities(signs))


# A leaf's value, or a sign, a threshold, the tree for values up to it and the tree for those above.
Tree = TypeAliasType("Tree", "float | tuple[str, float, Tree, Tree]")


class Trees(BaseModel):
    trees: list[Tree]

    def score(self, signs: Mapping[str, float]) -> float:
        return sum(_leaf(tree, signs) for tree in self.trees)


def _leaf(tree: Tree, signs: Mapping[str, float]) -> float:
    while isinstance(tree, tuple):
        name, threshold, up_to, above = tree
        tree = up_to if signs.get(name, 0) <= threshold else above
    return tree


class Heads(BaseModel):
    """All that read the encoder's scores are fitted on vendors that it had not seen."""

    # Whether a page is a comparison: from where it names whom, then with its outline, then with its marks.
    naming: Trees
    may_compare: Logistic
    compares: Logistic
    kinds: dict[EvidenceKind, Logistic]
    # The least probability at which a passage is quoted as of each kind.
    quoted_from: dict[EvidenceKind, float]
    answers: dict[str, Logistic]

    @classmethod
    def read(cls, folder: Path) -> "Heads":
        return cls.model_validate_json((folder / HEADS_FILE).read_bytes())


def shown(probability: float) -> float:
    return round(probability, 3)
