"""A network made ready for inference on one device, in one floating-point precision."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import torch
from torch import Tensor

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.features.devices import on_device
from maxgrad.features.networks import Network
from maxgrad.features.preprocessing import Preprocessing

_BATCH = {"cpu": 4, "cuda": 64}
_BATCHES_BEFORE_DOUBLING = 16


class Engine(Protocol):
    """Takes crops [B, 224, 224, 3] as uint8 and gives float32 on the CPU, from any thread."""

    batch: int
    """How many crops to give it at once."""

    def layers(self, crops: Tensor) -> tuple[Tensor, ...]:
        """The pooled output [B, D] of each layer, shallow to deep."""

    def activation_maps(self, crops: Tensor) -> tuple[Tensor, ...]:
        """The same layers before pooling, each [B, D, h, w]."""


class FloatEngine:
    """Batch norm folded in, channels last, and every batch of the same size.

    The batch is halved when memory runs out, and doubled again after a run of batches that fit.
    """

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
        self._batches_that_fitted = 0

        def load() -> Network:
            folded = network.fold().requires_grad_(False).to(device, dtype)
            return folded.to(memory_format=torch.channels_last)

        self._network = on_device(device, load)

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
                parts.append(on_device(self._device, partial(self._run, forward, crops, size)))
            except MaxgradError as error:
                if error.code != Code.OUT_OF_MEMORY or size == 1:
                    raise
                self.batch, self._batches_that_fitted = min(self.batch, size // 2), 0
                continue
            crops = crops[size:]
            self._batches_that_fitted += 1
            if self._batches_that_fitted % _BATCHES_BEFORE_DOUBLING == 0:
                self.batch = min(2 * self.batch, _BATCH[self._device.type])
        return tuple(torch.cat(layer) for layer in zip(*parts, strict=True))

    @torch.no_grad()
    def _run(
        self, forward: Callable[[Tensor], tuple[Tensor, ...]], crops: Tensor, size: int
    ) -> tuple[Tensor, ...]:
        """The first `size` crops. Kernels round differently by shape, so fewer are padded."""
        crops, pinned = crops[:size], self._device.type == "cuda"
        full = torch.zeros((size, *crops.shape[1:]), dtype=torch.uint8, pin_memory=pinned)
        full[: len(crops)] = crops
        images = self._preprocessing.normalise(full.to(self._device, non_blocking=True))
        outputs = forward(images.to(self._dtype))
        return tuple(output[: len(crops)].float().cpu() for output in outputs)
