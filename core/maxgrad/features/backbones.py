"""The backbones that a request can name, each bound to its weights and its preprocessing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from PIL.Image import Resampling
from torch import Tensor

from maxgrad.features.networks import Dinov2Small, Network, ResNet
from maxgrad.features.preprocessing import Preprocessing

DEFAULT_BACKBONE = "resnet18"


@dataclass(frozen=True)
class Backbone:
    name: str
    repository: str
    revision: str
    preprocessing: Preprocessing
    widths: tuple[int, ...]
    """The length of each layer's vector, shallow to deep."""
    build: Callable[[Mapping[str, Tensor]], Network]
    version: int
    """Part of each cache key. Raise it when decoding, resizing or a fast path changes a value."""

    @property
    def is_resnet(self) -> bool:
        return self.name.startswith("resnet")

    @property
    def published_weights(self) -> str:
        return f"{self.repository}@{self.revision}"


BACKBONES: Mapping[str, Backbone] = {
    backbone.name: backbone
    for backbone in (
        Backbone(
            "resnet18",
            "timm/resnet18.a1_in1k",
            "491b427b45c94c7fb0e78b5474cc919aff584bbf",
            Preprocessing(256, Resampling.BILINEAR),  # the paper's
            (64, 128, 256, 512),
            partial(ResNet, "resnet18"),
            version=2,
        ),
        Backbone(
            "resnet50",
            "timm/resnet50.a1_in1k",
            "767268603ca0cb0bfe326fa87277f19c419566ef",
            Preprocessing(235, Resampling.BICUBIC),
            (256, 512, 1024, 2048),
            partial(ResNet, "resnet50"),
            version=3,
        ),
        Backbone(
            "dinov2-small",
            "facebook/dinov2-small",
            "ed25f3a31f01632728cabb09d1542f84ab7b0056",
            Preprocessing(256, Resampling.BICUBIC),
            (384,),
            Dinov2Small,
            version=3,
        ),
    )
}
