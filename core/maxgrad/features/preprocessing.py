"""From a picture of any size to the tensor that a backbone was trained on."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor

VERSION = 1
"""Part of every cache key. Raise it when decoding, resizing or a fast path changes any value."""

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Preprocessing:
    """Resize, crop the centre, scale to [0, 1] and standardise each channel."""

    resize: int
    keep_aspect: bool
    """Whether `resize` is the shorter side's length, or both sides'."""
    resample: Image.Resampling
    crop: int = 224
    mean: tuple[float, float, float] = (0.485, 0.456, 0.406)
    std: tuple[float, float, float] = (0.229, 0.224, 0.225)

    def covered(self, width: int, height: int) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of what the backbone sees, in the picture's pixels."""
        across, down = (min(width, height),) * 2 if self.keep_aspect else (width, height)
        share = self.crop / self.resize
        left, top = (width - across * share) / 2, (height - down * share) / 2
        return left, top, width - left, height - top

    def window(self, width: int, height: int) -> tuple[float, float, float, float]:
        """`covered`, as shares of the picture's width and height."""
        left, top, right, bottom = self.covered(width, height)
        return left / width, top / height, right / width, bottom / height

    def pixels(self, picture: Image.Image) -> Pixels:
        """[crop, crop, 3] from an RGB picture. What the crop would discard is never resized."""
        box = self.covered(*picture.size)
        return np.array(picture.resize((self.crop, self.crop), self.resample, box))

    def normalise(self, pixels: Tensor) -> Tensor:
        """[..., H, W, 3] uint8 to [..., 3, H, W] float32, channels last in memory."""
        mean, std = (torch.tensor(each, device=pixels.device) for each in (self.mean, self.std))
        return pixels.float().sub_(255 * mean).div_(255 * std).movedim(-1, -3)


def stacked(crops: Iterable[Pixels]) -> Tensor:
    """[B, H, W, 3] uint8, as engines take it."""
    return torch.from_numpy(np.stack(list(crops)))
