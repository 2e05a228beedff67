"""The two kinds of model that the judge applies. Both take their inputs by name."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_USUAL_TERMS, _FEWEST_TERMS = 30, 15


def sigmoid(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def as_matrix(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> Floats:
    """A column for each name. What a row leaves out is 0."""
    columns = {name: number for number, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)), np.float32)
    for line, row in zip(matrix, rows, strict=True):
        for name, value in row.items():
            if name in columns:
                line[columns[name]] = value
    return matrix


def term_strength(terms: Collection[str]) -> float:
    """A word counts for less in a long sentence."""
    return float((_USUAL_TERMS / max(len(terms), _FEWEST_TERMS)) ** 0.5)


@dataclass
class Linear:
    """`slopes` has a row for each input and a column for each output."""

    inputs: Sequence[str]
    slopes: Floats
    bias: Floats

    def logits(self, rows: Sequence[Mapping[str, float]]) -> Floats:
        return as_matrix(rows, self.inputs) @ self.slopes + self.bias

    def logits_of_terms(self, rows: Iterable[Collection[str]]) -> Floats:
        """For a great many inputs, each either present or absent."""
        places = self._places
        sums = [
            self.slopes[sorted(places[term] for term in terms if term in places)].sum(0)
            * term_strength(terms)
            for terms in rows
        ]
        return np.array(sums, np.float32).reshape(-1, len(self.bias)) + self.bias

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.inputs)}


@dataclass
class Trees:
    """Boosted trees, a row each. A node's two children are itself when it is a leaf."""

    inputs: Sequence[str]
    tested: NDArray[np.int32]
    thresholds: Floats
    children: NDArray[np.int32]
    values: Floats

    def probability(self, row: Mapping[str, float]) -> float:
        given = as_matrix([row], self.inputs)[0]
        trees = np.arange(len(self.values))
        nodes, before = np.zeros_like(trees), None
        while not np.array_equal(nodes, before):  # type: ignore[arg-type]
            is_above = given[self.tested[trees, nodes]] > self.thresholds[trees, nodes]
            nodes, before = self.children[trees, nodes, is_above.astype(int)], nodes
        return float(sigmoid(self.values[trees, nodes].sum()))
