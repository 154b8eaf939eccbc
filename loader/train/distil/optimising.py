"""The training loop."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import torch

from wsd.core.progress import step
from wsd.methods.neural.torch_network import fastest_type

_WARM_UP = 0.04
_CHECKPOINT_SECONDS = 300


def mixed_precision(device: torch.device) -> AbstractContextManager[Any]:
    return torch.autocast(device.type, torch.bfloat16, fastest_type(device) == torch.bfloat16)


def minimise(
    title: str,
    network: torch.nn.Module,
    loss: Callable[[int], torch.Tensor],
    steps: int,
    rate: float,
    checkpoint: Path,
) -> None:
    """`loss` takes the number of a step. After an interruption it goes on from the checkpoint."""
    learners = {name: x for name, x in network.named_parameters() if x.requires_grad}
    optimiser = torch.optim.AdamW(learners.values(), betas=(0.9, 0.98), fused=True)
    first, saved = 0, time.monotonic()
    if checkpoint.exists():
        first, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights, strict=False)
        optimiser.load_state_dict(moments)
    with step(title, steps - first) as advance:
        for number in range(first, steps):
            done = (number + 0.5) / steps
            share = min(done / _WARM_UP, 1, (1 - done) / 0.7)
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.zero_grad()
            torch.autograd.backward(loss(number))
            torch.nn.utils.clip_grad_norm_(learners.values(), 1)
            optimiser.step()
            advance(1)
            if number + 1 == steps or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                partial, saved = checkpoint.with_suffix(".partial"), time.monotonic()
                torch.save((number + 1, learners, optimiser.state_dict()), partial)
                partial.replace(checkpoint)
    network.eval()
