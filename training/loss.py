"""How far the encoder's logits for one window are from its labels."""

import torch
from torch import Tensor
from torch.nn import functional

from biasindex.judge.local.encoder import KINDS, TYPES
from biasindex.judge.verdict import EVIDENCE_KINDS
from training.examples import Example
from training.network import FLAGS

_RARE_KIND_WEIGHTS = {"admission": 2.0, "taken_back": 2.0, "vague": 1.5}
_POSITIVE_WEIGHTS = torch.tensor([_RARE_KIND_WEIGHTS.get(kind, 1.0) for kind in EVIDENCE_KINDS])
_TYPICAL_PASSAGES = 10
_FLAG_WEIGHTS = torch.tensor([0.03, 0.03, 0.05, 0.08, 0.15])


def loss(logits: Tensor, example: Example) -> Tensor:
    spans = example.window.spans or [(0, 0, len(logits))]
    passages = torch.stack([logits[start:end].mean(0) for _, start, end in spans])
    page = passages.mean(0)
    typing = example.type_weight * functional.cross_entropy(page[TYPES], torch.tensor(example.page_type))
    if not (marking := example.marking):
        return typing
    weights = torch.from_numpy(marking.weights) / _TYPICAL_PASSAGES
    return (
        typing
        + _where_labelled(passages[:, KINDS], torch.from_numpy(marking.targets), weights, _POSITIVE_WEIGHTS)
        + _where_labelled(page[FLAGS], torch.from_numpy(marking.flags), _FLAG_WEIGHTS)
    )


def _where_labelled(
    logits: Tensor, targets: Tensor, weights: Tensor, positive: Tensor | None = None
) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, targets.nan_to_num(), weights * ~targets.isnan(), reduction="sum", pos_weight=positive
    )
