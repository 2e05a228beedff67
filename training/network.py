"""The encoder in PyTorch: DeBERTa-v3's layers, with one linear head.

It differs from the base model in one way, for speed: each layer keeps its relative-position keys and queries
as small tables of its own, in which distant positions share a row. The base projects 512 on every call.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from biasindex import method
from biasindex.judge.local.encoder import KINDS, TYPES
from biasindex.judge.local.windows import WINDOW_TOKENS

# Each window also guesses its page's flags. That is only a side task of training.
FLAGS = slice(TYPES.stop, TYPES.stop + len(method.QUESTION_KEYS))

_EXACT_DISTANCES, _SHARED_DISTANCES = 16, 16
_DISTANCE_ROWS = 2 * (_EXACT_DISTANCES + _SHARED_DISTANCES) + 1
_NORM_EPSILON = 1e-7
_HEAD_DROPOUT = 0.1
# Most passages are of no kind, so the head starts there and needn't learn it.
_FIRST_KIND_LOGIT = -3.0
_BASE_NAMES = {
    "attention_out": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


@dataclass(frozen=True)
class Shape:
    words: int
    width: int
    inner_width: int
    heads: int
    layers: int


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads, self.head_width = shape.heads, shape.width // shape.heads
        self.scale = (3 * self.head_width) ** -0.5
        self.attention_in = nn.Linear(shape.width, 3 * shape.width)
        self.position_keys = nn.Parameter(torch.zeros(self.heads, _DISTANCE_ROWS, self.head_width))
        self.position_queries = nn.Parameter(torch.zeros_like(self.position_keys))
        self.attention_out = nn.Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, _NORM_EPSILON)
        self.widen = nn.Linear(shape.width, shape.inner_width)
        self.narrow = nn.Linear(shape.inner_width, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, _NORM_EPSILON)

    def forward(self, states: Tensor, distances: Sequence[Tensor]) -> Tensor:
        """`distances` has a table for each of the windows that stand end to end in `states`."""
        windows = self.attention_in(states).split([table.shape[1] for table in distances])
        mixed = torch.cat([self._attend(*window) for window in zip(windows, distances, strict=True)])
        states = self.attention_norm(states + self.attention_out(mixed))
        output: Tensor = self.output_norm(states + self.narrow(functional.gelu(self.widen(states))))
        return output

    def _attend(self, window: Tensor, distances: Tensor) -> Tensor:
        queries, keys, values = window.view(-1, 3, self.heads, self.head_width).permute(1, 2, 0, 3).unbind()
        queries, keys = queries * self.scale, keys.transpose(1, 2)
        scores = (queries @ self.position_keys.transpose(1, 2)).gather(2, distances)
        scores = scores + ((self.position_queries * self.scale) @ keys).gather(1, distances)
        mixed: Tensor = (scores + queries @ keys).softmax(-1) @ values
        return mixed.transpose(0, 1).flatten(1)


class Network(nn.Module):
    """Reads windows, each apart from the others, and gives a row of logits for each of their tokens."""

    words: Tensor
    distances: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        # Never trained. The norm undoes each row's scale, so they are int8 with none stored.
        self.register_buffer("words", torch.zeros(shape.words, shape.width, dtype=torch.int8))
        self.words_norm = nn.LayerNorm(shape.width, _NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.dropout = nn.Dropout(_HEAD_DROPOUT)
        self.head = nn.Linear(shape.width, FLAGS.stop)
        nn.init.normal_(self.head.weight, std=0.02, generator=torch.Generator().manual_seed(0))
        nn.init.zeros_(self.head.bias)
        nn.init.constant_(self.head.bias[KINDS], _FIRST_KIND_LOGIT)
        places = torch.arange(WINDOW_TOKENS)
        self.register_buffer("distances", _distance_row(places[:, None] - places), persistent=False)

    def forward(self, *windows: Tensor) -> Tensor:
        return self.read(self.words[torch.cat(windows)], [window.shape[0] for window in windows])

    def read(self, words: Tensor, lengths: Sequence[int]) -> Tensor:
        distances = [self.distances[:n, :n].expand(self.shape.heads, n, n) for n in lengths]
        states = self.words_norm(words.float())
        for layer in self.layers:
            states = layer(states, distances)
        logits: Tensor = self.head(self.dropout(states))
        return logits


def from_base(folder: Path, layers: int, words: list[list[int]]) -> Network:
    """The lowest `layers` of a DeBERTa-v3 checkpoint. Each of `words` is the mean of some of its tokens."""
    config = json.loads((folder / "config.json").read_bytes())
    base = {
        name.removeprefix("deberta."): value
        for name, value in load_file(folder / "model.safetensors").items()
    }
    widths = config["hidden_size"], config["intermediate_size"], config["num_attention_heads"]
    network = Network(Shape(len(words), *widths, min(layers, config["num_hidden_layers"])))
    weights = network.state_dict() | _linear(base, "embeddings.LayerNorm", "words_norm")
    embedded = torch.stack([base["embeddings.word_embeddings.weight"][rows].mean(0) for rows in words])
    weights["words"] = (127 * embedded / embedded.abs().amax(1, keepdim=True)).round().to(torch.int8)
    positions = _base_positions(base, config["position_buckets"], config["max_position_embeddings"])
    for number in range(network.shape.layers):
        theirs, ours = f"encoder.layer.{number}", f"layers.{number}"
        for name, base_name in _BASE_NAMES.items():
            weights |= _linear(base, f"{theirs}.{base_name}", f"{ours}.{name}")
        inputs = [f"{theirs}.attention.self.{name}_proj" for name in ("query", "key", "value")]
        for part in ("weight", "bias"):
            weights[f"{ours}.attention_in.{part}"] = torch.cat([base[f"{name}.{part}"] for name in inputs])
        for table, name in zip(("position_queries", "position_keys"), inputs, strict=False):
            projected = functional.linear(positions, base[f"{name}.weight"], base[f"{name}.bias"])
            weights[f"{ours}.{table}"] = projected.view(_DISTANCE_ROWS, network.shape.heads, -1).transpose(
                0, 1
            )
    network.load_state_dict(weights)
    return network


def _linear(base: dict[str, Tensor], theirs: str, ours: str) -> dict[str, Tensor]:
    return {f"{ours}.{part}": base[f"{theirs}.{part}"] for part in ("weight", "bias")}


def _base_positions(base: dict[str, Tensor], buckets: int, farthest: int) -> Tensor:
    """For each of our rows, the mean of the base model's embeddings of the distances that share it."""
    table = base["encoder.rel_embeddings.weight"]
    norm = base["encoder.LayerNorm.weight"], base["encoder.LayerNorm.bias"]
    table = functional.layer_norm(table, table.shape[1:], *norm, _NORM_EPSILON)
    distances = torch.arange(1 - WINDOW_TOKENS, WINDOW_TOKENS)
    embedded = table[_log_bucket(distances, buckets // 2, buckets // 2 - 1, farthest - 1) + buckets]
    rows = _distance_row(distances)
    return torch.stack([embedded[rows == row].mean(0) for row in range(_DISTANCE_ROWS)])


def _distance_row(distances: Tensor) -> Tensor:
    return _log_bucket(distances, _EXACT_DISTANCES, _SHARED_DISTANCES, WINDOW_TOKENS) + _DISTANCE_ROWS // 2


def _log_bucket(distances: Tensor, exact: int, shared: int, farthest: int) -> Tensor:
    """Distances up to `exact` stay; the rest fall into `shared` ever wider buckets."""
    size = distances.abs()
    far = exact + (shared * (size.clamp(min=exact) / exact).log() / math.log(farthest / exact)).ceil().long()
    return distances.sign() * torch.where(size <= exact, size, far)
