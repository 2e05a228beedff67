"""Writes the network as the files that the judge runs: its layers as int8 ONNX, and its table of words.

Together they would pass the 100 MB that git hosts allow for one file.
"""

import copy
import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from biasindex.judge.local.identity import ENCODER_FILE, TOKENIZER_FILE, WORDS_FILE
from training.network import Network

_EXACT_OUTPUTS = 4


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    np.save(folder / WORDS_FILE, network.words.numpy())
    model = _as_onnx(_OneWindow(network))
    quantize_dynamic(
        model,
        folder / ENCODER_FILE,
        op_types_to_quantize=["MatMul"],
        # Only linear layers are rounded. The rest is a small part of the work, and easily disturbed.
        nodes_to_exclude=[node.name for node in model.graph.node if node.op_type == "MatMul"]
        + ["/head/Gemm_MatMul"],
        per_channel=True,
        # Without this, processors that lack VNNI overflow, and give other marks than those that have it.
        reduce_range=True,
    )


class _ScaledByToken(nn.Module):
    """The same linear layer, with each token's inputs scaled to the same range first.

    One int8 scale serves a whole window, and a few tokens' inputs are twenty times the rest.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.bias, linear.bias = linear.bias, nn.Parameter(torch.zeros_like(linear.bias))
        self.linear = linear

    def forward(self, inputs: Tensor) -> Tensor:
        largest = inputs.amax(1, keepdim=True).maximum(-inputs.amin(1, keepdim=True)) + 1e-6
        outputs: Tensor = self.linear(inputs * largest.reciprocal()) * largest + self.bias
        return outputs


class _HeaviestExact(nn.Module):
    """The same linear layer, with the few outputs that have huge weights left unrounded.

    Those outputs steer the next layer's norm, and gave most of all the error of rounding.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weights = linear.weight.data
        heaviest = weights.abs().amax(1).topk(_EXACT_OUTPUTS).indices
        self.exact = nn.Parameter(weights[heaviest].T.contiguous())
        self.places = nn.Parameter(torch.eye(linear.out_features)[heaviest])
        weights[heaviest] = 0
        self.rest = _ScaledByToken(linear)

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.rest(inputs) + inputs @ self.exact @ self.places
        return outputs


class _OneWindow(nn.Module):
    """The network, ready to be rounded. It takes one window's rows of the table of words."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = copy.deepcopy(network)
        wrappers = {"attention_in": _ScaledByToken, "widen": _ScaledByToken, "narrow": _HeaviestExact}
        for layer in self.network.layers:
            for name, wrapper in wrappers.items():
                setattr(layer, name, wrapper(getattr(layer, name)))

    def forward(self, words: Tensor) -> Tensor:
        return self.network.read(words, [words.shape[0]])


def _as_onnx(window: _OneWindow) -> onnx.ModelProto:
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            window.eval(),
            (window.network.words[:8].clone(),),
            written,  # type: ignore[arg-type]
            input_names=["words"],
            output_names=["logits"],
            dynamic_axes={"words": {0: "length"}, "logits": {0: "length"}},
            opset_version=20,
            dynamo=False,
        )
    return onnx.load_from_string(written.getvalue())
