"""Run a model in PyTorch: on a GPU, or if it is of a kind that we cannot write as ONNX."""

import math
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
import torch
import xxhash
from llvmlite.binding import get_host_cpu_features

from wsd.core import settings
from wsd.core.arrays import Floats
from wsd.core.errors import EncoderError
from wsd.methods.neural.encoder import Window, layers_read

# By a window's own length, since padding to its batch's longest would change its rounding.
PADDED_TO = 4
_PIECES_ON_A_CPU, _PIECES_ON_A_GPU = 1536, 16_384


class _DeepEnough(Exception):
    """Stops the network after the last layer that is wanted."""


def chosen_device() -> torch.device:
    """The one that WSD_DEVICE names, or else a GPU if there is one."""
    kinds = {"cuda": torch.cuda, "xpu": torch.xpu, "mps": torch.backends.mps, "cpu": torch.cpu}
    wanted = settings.device()
    if wanted == "cpu":  # Without waking a GPU's driver, which may be what fails.
        return torch.device(wanted)
    found = [name for name, kind in kinds.items() if kind.is_available()]
    if wanted and wanted not in found:
        raise EncoderError(f"WSD_DEVICE is '{wanted}', but PyTorch finds only {', '.join(found)}")
    return torch.device(wanted or found[0])


def fastest_type(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = device.type == "cpu" and get_host_cpu_features().get("avx512bf16", False)
    return torch.bfloat16 if is_native else torch.float32


def fingerprint_of(network: Any) -> str:
    """Of the weights, and the same on any hardware."""
    digest = xxhash.xxh3_64()
    for weights in (network.get_input_embeddings().weight, *_layers_of(network).parameters()):
        digest.update(weights.detach().bfloat16().contiguous().view(torch.int16).numpy().data)
    return digest.hexdigest()


class TorchNetwork:
    def __init__(self, network: Any, device: torch.device) -> None:
        self._device, self.hardware = device, device.type.upper()
        with self._on_device():
            self._network = network.to(device, fastest_type(device)).eval().requires_grad_(False)
        self._layers = _layers_of(network)
        self._read = layers_read(len(self._layers))
        self._lock = threading.Lock()

    def states(self, windows: Sequence[Window]) -> list[Floats]:
        by_length = defaultdict(list)
        found: dict[int, Floats] = {}
        for number, window in enumerate(windows):
            by_length[math.ceil(len(window.pieces) / PADDED_TO) * PADDED_TO].append(number)
        at_once = _PIECES_ON_A_CPU if self._device.type == "cpu" else _PIECES_ON_A_GPU
        with self._lock, self._on_device(), torch.inference_mode():
            for length, numbers in sorted(by_length.items()):
                groups = math.ceil(len(numbers) / (at_once // length))
                for group in (numbers[first::groups] for first in range(groups)):
                    states = self._of_batch([windows[number] for number in group], length)
                    found.update(zip(group, states, strict=True))
        return [found[number] for number in range(len(windows))]

    @contextmanager
    def _on_device(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            if self._device.type == "cpu":
                raise
            cause = str(error).partition("\n")[0]
            raise EncoderError(
                f"the GPU failed ({cause:.200}); to use the CPU, set WSD_DEVICE=cpu"
            ) from error

    def _of_batch(self, windows: list[Window], length: int) -> list[Floats]:
        padding = [self._network.config.pad_token_id or 0]
        ids = torch.tensor([w.pieces + padding * (length - len(w.pieces)) for w in windows])
        mask = torch.arange(length) < torch.tensor([[len(w.pieces)] for w in windows])
        places = [(number, place) for number, w in enumerate(windows) for place in w.places]
        rows, columns = torch.tensor(places, device=self._device).T
        states: list[torch.Tensor] = []

        def keep(layer: Any, inputs: Any, output: Any) -> None:
            state = output[0] if isinstance(output, tuple) else output
            states.append(state[rows, columns].float())
            if len(states) == self._read[-1].stop:
                raise _DeepEnough

        hooks = [layer.register_forward_hook(keep) for layer in self._layers]
        try:
            with suppress(_DeepEnough):
                self._network(ids.to(self._device), attention_mask=mask.long().to(self._device))
        finally:
            for hook in hooks:
                hook.remove()
        means = torch.hstack([torch.stack([states[n] for n in run]).mean(0) for run in self._read])
        return np.split(
            means.cpu().numpy(), np.cumsum([len(w.places) for w in windows[:-1]], dtype=int)
        )


def _layers_of(network: Any) -> torch.nn.ModuleList:
    for module in network.modules():
        if (
            isinstance(module, torch.nn.ModuleList)
            and len(module) == network.config.num_hidden_layers
        ):
            return module
    raise EncoderError(
        f"{network.name_or_path} has no plain stack of layers; choose a model like BERT or RoBERTa"
    )
