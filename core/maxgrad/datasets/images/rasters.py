"""A file of measured values, such as a scan or a micrograph, and how it becomes a picture."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image

from maxgrad.datasets.images.colours import srgb_transform
from maxgrad.datasets.images.scales import Ends, Values, ends_of, scale_for

EIGHT_BITS: Ends = (0, 255)
_LARGEST_VALUE = 1e30  # GIS programs fill gaps with the largest float, and do not always say so


@dataclass(frozen=True)
class Raster:
    """What a file's header says. Its values are decoded only by `read`."""

    read: Callable[[], Values]
    """[height, width, bands], with NaN where there is no data. Any opacity is the last band."""
    ends: Sequence[Ends | str]
    """For each band that is shown: its black and white, or its kind in the dataset's scale."""
    colours: NDArray[np.float32] | None = None
    """[bands, 3], from 0 to 1. By default one band is grey, and more are red, green and blue."""
    is_inverted: bool = False
    profile: bytes | None = None
    orientation: int = 1
    pixel_height: float = 1
    """As a multiple of a pixel's width."""
    left_out: str | None = None
    """What the file holds beside this picture, as in "bands 4 to 13"."""
    may_show_text: bool = False

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(ends for ends in self.ends if isinstance(ends, str)))

    def measure(self, values: Values) -> dict[str, Ends]:
        """The darkest and the brightest of each kind of its `values`."""
        found = {
            kind: ends_of(values[..., [n for n, it in enumerate(self.ends) if it == kind]])
            for kind in self.kinds
        }
        return {kind: ends for kind, ends in found.items() if ends}

    def picture(self, scale: Mapping[str, Ends]) -> Image.Image:
        """In 8 bits, as it is stored. A kind that `scale` lacks is measured on this file alone."""
        values, count = self.read(), len(self.ends)
        if not scale.keys() >= set(self.kinds):
            own = {kind: scale_for([[ends]]) for kind, ends in self.measure(values).items()}
            scale = {**dict.fromkeys(self.kinds, EIGHT_BITS), **own, **scale}
        for band, ends in enumerate(self.ends):
            black, white = scale[ends] if isinstance(ends, str) else ends
            if self.is_inverted:
                black, white = white, black
            values[..., band] -= black
            values[..., band] *= 255 / (white - black)
        np.nan_to_num(values, copy=False).clip(0, 255, out=values)
        shown = values[..., :count]
        if self.colours is not None or count == 2:
            colours = np.eye(2, 3, dtype=np.float32) if self.colours is None else self.colours
            shown = (shown @ colours).clip(0, 255)
        bands = np.concatenate([shown, values[..., count:]], axis=2).round().astype(np.uint8)
        picture = Image.fromarray(bands[..., 0] if bands.shape[2] == 1 else bands)
        picture.info.update(icc_profile=self.profile, pixel_height=self.pixel_height)
        picture.getexif()[ExifTags.Base.Orientation] = self.orientation
        return picture


def ends_for(kind: str, count: int, profile: bytes | None) -> list[Ends | str]:
    """Only a finished photo has a wide-gamut profile, and that holds for its values unscaled."""
    if count == 3 and profile and srgb_transform(profile, "RGB"):
        return [(0, 1 if kind == "float" else 65535)] * count
    return [kind] * count


def with_gaps(stored: NDArray[np.generic], gaps: NDArray[np.bool_] | bool = False) -> Values:
    """A copy as float32, with NaN at `gaps` and in place of any value that no sensor gives."""
    with np.errstate(over="ignore", invalid="ignore"):
        values = stored.astype(np.float32)
        values[~(np.abs(values) < _LARGEST_VALUE) | gaps] = np.nan
    return values
