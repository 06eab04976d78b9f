"""A network made ready for inference on one device, in one floating-point precision."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import Protocol

import torch
from torch import Tensor

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.features.networks import Network
from maxgrad.features.preprocessing import Preprocessing

_BATCH = {"cpu": 4, "cuda": 64}


class Engine(Protocol):
    """Takes crops [B, 224, 224, 3] as uint8 and gives float32 on the CPU, from any thread."""

    batch: int
    """How many crops to give it at once."""

    def layers(self, crops: Tensor) -> tuple[Tensor, ...]:
        """The pooled output [B, D] of each layer, shallow to deep."""

    def activation_maps(self, crops: Tensor) -> tuple[Tensor, ...]:
        """The same layers before pooling, each [B, D, h, w]."""


class FloatEngine:
    """Batch norm folded in, channels last, and every batch of the same size."""

    def __init__(
        self,
        network: Network,
        preprocessing: Preprocessing,
        device: torch.device,
        dtype: torch.dtype,
    ) -> None:
        self.batch = _BATCH[device.type]
        self._preprocessing = preprocessing
        self._device = device
        self._dtype = dtype
        self._network = network.fold().requires_grad_(False)
        self._network.to(device, dtype, memory_format=torch.channels_last)  # type: ignore[call-overload]
        # Threads decode side by side, and take turns on a GPU.
        self._turn = threading.Lock() if device.type == "cuda" else nullcontext()

    def layers(self, crops: Tensor) -> tuple[Tensor, ...]:
        return self._in_batches(self._network.layers, crops)

    def activation_maps(self, crops: Tensor) -> tuple[Tensor, ...]:
        return self._in_batches(self._network.activation_maps, crops)

    def _in_batches(
        self, forward: Callable[[Tensor], tuple[Tensor, ...]], crops: Tensor
    ) -> tuple[Tensor, ...]:
        parts = []
        while len(crops):
            size = self.batch
            try:
                parts.append(self._run(forward, crops[:size], size))
                crops = crops[size:]
            except torch.OutOfMemoryError:
                if size == 1:
                    detail = (
                        "The GPU has no memory left for even one image. Stop other programs "
                        "that use it, run one worker a GPU, or set MAXGRAD_DEVICE=cpu."
                    )
                    raise MaxgradError(Code.OUT_OF_MEMORY, detail) from None
                self.batch = min(self.batch, size // 2)
        return tuple(torch.cat(layer) for layer in zip(*parts, strict=True))

    @torch.no_grad()
    def _run(
        self, forward: Callable[[Tensor], tuple[Tensor, ...]], crops: Tensor, size: int
    ) -> tuple[Tensor, ...]:
        # Kernels are chosen by shape and round differently, so a short batch is filled up.
        pinned = self._device.type == "cuda"
        full = torch.zeros((size, *crops.shape[1:]), dtype=torch.uint8, pin_memory=pinned)
        full[: len(crops)] = crops
        with self._turn:
            images = self._preprocessing.normalise(full.to(self._device, non_blocking=True))
            outputs = forward(images.to(self._dtype))
            return tuple(output[: len(crops)].float().cpu() for output in outputs)
