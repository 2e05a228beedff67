"""Trains the network on a list of examples, and takes up again from its last checkpoint."""

import logging
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import torch

from training.examples import Example
from training.loss import loss
from training.network import Network

_BATCH = 12
_FROZEN_SHARE = 1 / 3
_WARM_UP_SHARE, _DECAY_SHARE = 0.04, 0.7
_HEAD_RATE_FACTOR, _RATE_FACTOR_A_LAYER_DOWN = 5, 0.95
_SAVE_EVERY_SECONDS = 60

log = logging.getLogger(__name__)


def fit(network: Network, examples: Sequence[Example], rate: float, checkpoint: Path) -> None:
    """Changes `network` in place. With a finished checkpoint, it only loads the result."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    batches = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
    optimizer = _optimizer(network.to(device).train(), rate)
    done = _restore(network, optimizer, checkpoint)
    # A share of the batch to each thread keeps every core busy, on a shared machine too.
    cores = torch.get_num_threads()
    threads = cores if device.type == "cpu" else 1
    torch.set_num_threads(1)
    losses: list[float] = []
    saved_at = time.monotonic()
    with ThreadPoolExecutor(threads) as pool:
        for step in range(done, len(batches)):
            losses.append(sum(pool.map(partial(_learn, network, device), _shares(batches[step], threads))))
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * _share_of_peak((step + 0.5) / len(batches))
            optimizer.step()
            optimizer.zero_grad()
            if step + 1 == len(batches) or time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                _save(network, optimizer, step + 1, checkpoint)
                log.info("Step %d of %d, loss %.3f", step + 1, len(batches), sum(losses) / len(losses))
                losses, saved_at = [], time.monotonic()
    torch.set_num_threads(cores)
    network.cpu().eval()


def _optimizer(network: Network, rate: float) -> torch.optim.Optimizer:
    network.requires_grad_(False)
    trained = [network.head, *reversed(list(network.layers)[int(_FROZEN_SHARE * len(network.layers)) :])]
    factors = [_HEAD_RATE_FACTOR, *(_RATE_FACTOR_A_LAYER_DOWN**depth for depth in range(len(trained) - 1))]
    groups = [
        {"params": list(part.requires_grad_().parameters()), "peak": rate * factor}
        for part, factor in zip(trained, factors, strict=True)
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-6, fused=True)


def _share_of_peak(progress: float) -> float:
    return min(progress / _WARM_UP_SHARE, 1, (1 - progress) / _DECAY_SHARE)


def _shares(batch: Sequence[Example], threads: int) -> list[list[Example]]:
    """About as many tokens in each."""
    shares: list[list[Example]] = [[] for _ in range(min(threads, len(batch)))]
    for example in sorted(batch, key=lambda example: -len(example.window.tokens)):
        min(shares, key=lambda share: sum(len(each.window.tokens) for each in share)).append(example)
    return shares


def _learn(network: Network, device: torch.device, examples: Sequence[Example]) -> float:
    windows = [torch.tensor(example.window.tokens, device=device) for example in examples]
    with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
        logits = network(*windows).float().cpu().split([len(window) for window in windows])
    found = torch.stack([loss(*pair) for pair in zip(logits, examples, strict=True)]).sum() / _BATCH
    torch.autograd.backward(found)
    return found.item()


@cache
def _has_bfloat16(device: torch.device) -> bool:
    """It more than doubles the speed where the hardware has it, and is far slower where it is emulated."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _save(network: Network, optimizer: torch.optim.Optimizer, done: int, checkpoint: Path) -> None:
    unfinished = checkpoint.with_suffix(".partial")
    torch.save(
        {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "done": done}, unfinished
    )
    unfinished.replace(checkpoint)


def _restore(network: Network, optimizer: torch.optim.Optimizer, checkpoint: Path) -> int:
    """How many steps are already done."""
    if not checkpoint.exists():
        return 0
    saved = torch.load(checkpoint, map_location="cpu")
    network.load_state_dict(saved["network"])
    optimizer.load_state_dict(saved["optimizer"])
    return int(saved["done"])
