"""The architectures, without their classifiers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import pairwise
from math import isqrt
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError


class Network(nn.Module, ABC):
    """Takes normalised images [B, 3, 224, 224]."""

    @abstractmethod
    def layers(self, images: Tensor) -> tuple[Tensor, ...]:
        """The pooled output [B, D] of each layer that students see, shallow to deep."""

    @abstractmethod
    def activation_maps(self, images: Tensor) -> tuple[Tensor, ...]:
        """The same layers before pooling, each [B, D, h, w]."""

    def forward(self, images: Tensor) -> Tensor:
        """The pooled output [B, D]."""
        return self.layers(images)[-1]

    def fold(self) -> Self:
        """Make this network faster for inference, and unfit for training."""
        return self


class ResNet(Network):
    def __init__(self, architecture: str, weights: Mapping[str, Tensor]) -> None:
        super().__init__()
        from torchvision.models import get_model  # takes seconds, and most jobs never need it

        # The meta device skips a random initialisation that the weights would overwrite.
        with torch.device("meta"):
            self.body = get_model(architecture)
        self.body.fc = nn.Identity()
        kept = {name: value for name, value in weights.items() if not name.startswith("fc.")}
        self.body.to_empty(device="cpu").load_state_dict(kept)

    def activation_maps(self, images: Tensor) -> tuple[Tensor, ...]:
        body = self.body
        # Pooling first gives the same values, and leaves the ReLU a quarter of them.
        maps = [body.relu(body.maxpool(body.bn1(body.conv1(images))))]
        for stage in (body.layer1, body.layer2, body.layer3, body.layer4):
            maps.append(stage(maps[-1]))
        return tuple(maps[1:])

    def layers(self, images: Tensor) -> tuple[Tensor, ...]:
        return tuple(
            maps.mean((2, 3), dtype=torch.float32) for maps in self.activation_maps(images)
        )

    def fold(self) -> Self:
        for module in list(self.body.modules()):
            children = list(module.named_children())
            for (name, conv), (norm_name, norm) in pairwise(children):
                if isinstance(conv, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d):
                    setattr(module, name, fuse_conv_bn_eval(conv, norm))
                    setattr(module, norm_name, nn.Identity())
        return self


class Dinov2Small(Network):
    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        super().__init__()
        try:
            from transformers import Dinov2Config, Dinov2Model
            from transformers.utils import logging
        except ImportError:
            detail = (
                "The backbone dinov2-small needs the transformers library. Install maxgrad "
                'with its extra (pip install ".[backbones]"), or choose another backbone.'
            )
            raise MaxgradError(Code.MISSING_EXTRA, detail) from None
        config = Dinov2Config(hidden_size=384, num_attention_heads=6, image_size=518)
        had_bars = logging.is_progress_bar_enabled()
        logging.disable_progress_bar()
        try:
            self.body = Dinov2Model.from_pretrained(None, config=config, state_dict=dict(weights))
        finally:
            if had_bars:
                logging.enable_progress_bar()

    def layers(self, images: Tensor) -> tuple[Tensor, ...]:
        return (self.body(pixel_values=images).pooler_output,)

    def activation_maps(self, images: Tensor) -> tuple[Tensor, ...]:
        patches: Tensor = self.body(pixel_values=images).last_hidden_state[:, 1:]
        side = isqrt(patches.shape[1])
        return (patches.transpose(1, 2).unflatten(2, (side, side)),)
