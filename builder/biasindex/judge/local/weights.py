"""The fitted weights, and the file that holds them: plain arrays, with nothing in it that can run."""

import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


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


@dataclass
class Linear:
    """`slopes` has a row for each named input and a column for each output."""

    inputs: Sequence[str]
    slopes: Floats
    bias: Floats

    def logits(self, row: Mapping[str, float]) -> Floats:
        return as_matrix([row], self.inputs)[0] @ self.slopes + self.bias  # type: ignore[no-any-return]

    def logits_of_terms(self, rows: Iterable[Iterable[str]]) -> Floats:
        """For inputs that are either present or absent."""
        places = self._places
        sums = [self.slopes[sorted(places[t] for t in terms if t in places)].sum(0) for terms in rows]
        return np.array(sums, np.float32).reshape(-1, len(self.bias)) + self.bias

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.inputs)}


@dataclass
class Network:
    """One hidden layer of rectified units."""

    hidden: Floats
    hidden_bias: Floats
    slopes: Floats
    bias: Floats

    def logits(self, matrix: Floats) -> Floats:
        return np.maximum(matrix @ self.hidden + self.hidden_bias, 0) @ self.slopes + self.bias


@dataclass
class Bars:
    """By question, the probability from which a flag has proved right often enough to be raised."""

    flag_from: Floats


@dataclass
class Weights:
    comparison: Linear
    other_types: Linear
    tones: Linear
    kinds: Network
    answers: Linear
    bars: Bars

    def to_bytes(self) -> bytes:
        arrays = {
            f"{part.name}.{array.name}": _stored(getattr(getattr(self, part.name), array.name))
            for part in fields(self)
            for array in fields(getattr(self, part.name))
        }
        file = io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Weights":
        with np.load(io.BytesIO(data), allow_pickle=False) as file:
            parts = {
                part.name: part.type(*(_loaded(file[f"{part.name}.{a.name}"]) for a in fields(part.type)))  # type: ignore[operator, arg-type]
                for part in fields(cls)
            }
        return cls(**parts)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _stored(value: Floats | Sequence[str]) -> NDArray[np.generic]:
    if isinstance(value, np.ndarray):
        return value.astype(np.float32)
    return np.frombuffer("\n".join(value).encode(), np.uint8)


def _loaded(array: NDArray[np.generic]) -> NDArray[np.generic] | list[str]:
    return array.tobytes().decode().split("\n") if array.dtype == np.uint8 else array
