"""Writes the network as the int8 ONNX file that the judge runs."""

import copy
import io
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from biasindex.judge.local.identity import ENCODER_FILE, TOKENIZER_FILE
from training.network import Network


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    model = _as_onnx(_scaled_by_token(network))
    quantize_dynamic(
        model,
        folder / ENCODER_FILE,
        op_types_to_quantize=["MatMul"],
        # Attention and the head are a small part of the work, and the most easily disturbed.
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


def _scaled_by_token(network: Network) -> Network:
    network = copy.deepcopy(network)
    for layer in network.layers:
        for name in ("widen", "narrow"):
            setattr(layer, name, _ScaledByToken(getattr(layer, name)))
    return network


def _as_onnx(network: Network) -> onnx.ModelProto:
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (torch.arange(8),),
            written,  # type: ignore[arg-type]
            input_names=["tokens"],
            output_names=["logits"],
            dynamic_axes={"tokens": {0: "length"}, "logits": {0: "length"}},
            opset_version=20,
            dynamo=False,
        )
    return onnx.load_from_string(written.getvalue())
