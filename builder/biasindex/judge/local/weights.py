"""The fitted weights, and the file that holds them: plain arrays, with nothing in it that can run."""

import hashlib
import io
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self, get_type_hints

import numpy as np

from biasindex.judge.local.models import Floats, Linear, Trees

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


@dataclass
class Bars:
    """By question, the probability from which a flag has proved right often enough to be raised."""

    flag_from: Floats


@dataclass
class Weights:
    comparison: Trees
    other_types: Linear
    tones: Linear
    kinds: Linear
    answers: Linear
    bars: Bars

    def to_bytes(self) -> bytes:
        arrays = {
            f"{name}.{field.name}": _stored(getattr(part, field.name))
            for name, part in vars(self).items()
            for field in fields(part)
        }
        file = io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as file:
            parts = {
                name: kind(*(_loaded(file[f"{name}.{field.name}"]) for field in fields(kind)))
                for name, kind in get_type_hints(cls).items()
            }
        return cls(**parts)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _stored(value: Any) -> Any:
    """Names are stored as the bytes of their lines."""
    if isinstance(value, np.ndarray):
        return value.astype(np.int32 if value.dtype.kind == "i" else np.float32)
    return np.frombuffer("\n".join(value).encode(), np.uint8)


def _loaded(array: Any) -> Any:
    return array.tobytes().decode().split("\n") if array.dtype == np.uint8 else array
