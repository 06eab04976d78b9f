"""From a picture of any size to the tensor that a backbone was trained on."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor

Pixels = NDArray[np.uint8]

THUMBNAIL_SIDE = 14


@dataclass(frozen=True)
class Preprocessing:
    """Resize to a square, crop a thin rim, scale to [0, 1] and standardise each channel.

    A wide or tall picture is squeezed, since its ends may hold what tells its class.
    """

    resize: int
    resample: Image.Resampling
    crop: int = 224
    mean: tuple[float, float, float] = (0.485, 0.456, 0.406)
    std: tuple[float, float, float] = (0.229, 0.224, 0.225)

    @property
    def rim(self) -> float:
        """The share of a picture's width or height that is cut off on each side."""
        return (1 - self.crop / self.resize) / 2

    def pixels(self, picture: Image.Image) -> Pixels:
        """[crop, crop, 3] from an RGB picture."""
        return np.array(self.fitted(picture))

    def fitted(self, picture: Image.Image) -> Image.Image:
        """What the crop would discard is never resized."""
        width, height = picture.size
        left, top = width * self.rim, height * self.rim
        box = (left, top, width - left, height - top)
        return picture.resize((self.crop, self.crop), self.resample, box)

    def normalise(self, pixels: Tensor) -> Tensor:
        """[..., H, W, 3] uint8 to [..., 3, H, W] float32, channels last in memory."""
        mean, std = (torch.tensor(each, device=pixels.device) for each in (self.mean, self.std))
        return pixels.float().sub_(255 * mean).div_(255 * std).movedim(-1, -3)


def thumbnail(fitted: Image.Image) -> NDArray[np.float32]:
    """[THUMBNAIL_SIDE²] greys from 0 to 1: enough to know a flipped or turned copy."""
    small = fitted.resize((THUMBNAIL_SIDE,) * 2, Image.Resampling.BOX, reducing_gap=1)
    greys: NDArray[np.float32] = np.asarray(small).mean(2, dtype=np.float32).ravel() / 255
    return greys


def stacked(crops: Iterable[Pixels]) -> Tensor:
    """[B, H, W, 3] uint8, as engines take it."""
    return torch.from_numpy(np.stack(list(crops)))
