"""TIFF files that are more than a photo: deep, planar, or of several bands, channels or pages."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from tifffile import EXTRASAMPLE, PHOTOMETRIC, PLANARCONFIG, TIFF, TiffFile, TiffPage

from maxgrad.datasets.images.rasters import EIGHT_BITS, Raster, ends_for, with_gaps
from maxgrad.datasets.images.scales import Values
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.limits import check_pixels
from maxgrad.settings import Settings

_GREYS = (PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.MINISWHITE)
_ALPHAS = (EXTRASAMPLE.ASSOCALPHA, EXTRASAMPLE.UNASSALPHA)
_READ_BY_PILLOW = (1, 5, 6, 7, 8, 32773, 32946)  # none, LZW, JPEG, Deflate and PackBits
_MOST_SHOWN = 3
_MOST_BANDS_AS_COLUMNS = 16
_BANDS_IN_A_PIXEL = 4  # a file with more counts as that much larger against the limit on pixels


class Tiff:
    """The first picture of a file. Its bands are a pixel's samples, or else pages."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = TiffFile(file, name="image.tif", _multifile=False)
        self._series = self._file.series[0]
        self._page: TiffPage = self._series.keyframe
        self._sizes = dict(zip(self._series.axes, self._series.shape, strict=True))
        # An array of [height, width, bands] that was saved with no word on its layout.
        self._is_sideways = self._series.axes == "QYX" and (
            self._sizes["X"] <= _MOST_BANDS_AS_COLUMNS < min(self._series.shape[:2])
        )
        self._samples = self._sizes["X"] if self._is_sideways else self._page.samplesperpixel
        self._pages = math.prod(self._series.shape) // self._page.size
        self._channels = self._sizes.get("C", 1) if self._samples == 1 else 1

    def is_photo(self, bands: Sequence[int]) -> bool:
        """Pillow reads these, with palettes, CMYK and YCbCr, and turns them upright."""
        page = self._page
        if not self._has_plain_values:
            return True
        if page.compression not in _READ_BY_PILLOW:
            return False
        is_plain = self._samples == self._colour_bands + self._has_alpha and self._channels == 1
        is_interleaved = self._samples == 1 or page.planarconfig == PLANARCONFIG.CONTIG
        return page.dtype == np.uint8 and is_plain and is_interleaved and not bands

    def left_out(self, bands: Sequence[int]) -> str | None:
        shown = self._shown(bands)
        parts = []
        if (unused := self._band_count(bands) - len(set(shown)) - self._is_see_through(bands)) > 0:
            parts.append(f"{unused} of {self._band_count(bands)} bands")
        used = 1 if self._samples > 1 else self._band_count(bands)
        if not self._is_sideways and (self._pages > used or len(self._file.series) > 1):
            parts.append("further pages")
        return " and ".join(parts) or None

    def raster(self, bands: Sequence[int], settings: Settings) -> Raster:
        page, shown = self._page, self._shown(bands)
        self._check(bands, settings)
        kind = "float" if page.sampleformat == 3 else "integer"
        profile = None if bands else page.iccprofile
        ends = ends_for(kind, len(shown), profile)
        if page.dtype == np.uint8:
            ends = [EIGHT_BITS] * len(shown)
        elif self._channels > 1:  # each was exposed on its own
            ends = [f"{kind}, channel {band + 1}" for band in shown]
        return Raster(
            read=lambda: self._read(shown, self._has_alpha and not bands),
            ends=ends,
            colours=None if bands else self._channel_colours(len(shown)),
            is_inverted=page.photometric == PHOTOMETRIC.MINISWHITE,
            profile=profile,
            orientation=int(page.tags.valueof("Orientation", 1)),
            left_out=self.left_out(bands),
        )

    def unread(self) -> UnreadableImage:
        """For a sound file that Pillow refuses."""
        page = self._page
        colours = getattr(page.photometric, "name", page.photometric)
        detail = (
            f"This kind of TIFF is not read: {colours}, with {self._samples} × "
            f"{page.bitspersample} bits a pixel. Export it as RGB or grey."
        )
        return UnreadableImage("unreadable", detail)

    @property
    def _has_plain_values(self) -> bool:
        page = self._page
        if page.photometric == PHOTOMETRIC.PALETTE:  # a microscope's, which only tints a channel
            return self._channels > 1 or page.bitspersample > 8
        return page.photometric in (*_GREYS, PHOTOMETRIC.RGB) and page.bitspersample >= 8

    @property
    def _colour_bands(self) -> int:
        return 3 if self._page.photometric == PHOTOMETRIC.RGB else 1

    @property
    def _has_alpha(self) -> bool:
        extra = self._page.extrasamples
        return len(extra) == 1 and extra[0] in _ALPHAS

    def _is_see_through(self, bands: Sequence[int]) -> bool:
        """In deeper files the "alpha" is often a measured band, such as infrared."""
        return self._has_alpha and self._page.dtype == np.uint8 and not bands

    def _band_count(self, bands: Sequence[int]) -> int:
        """Pages that the file does not call channels are bands only if the request says so."""
        if self._samples > 1:
            return int(self._samples)
        return self._pages if bands and self._channels == 1 else self._channels

    def _shown(self, bands: Sequence[int]) -> list[int]:
        if not self._has_plain_values:
            return list(range(self._samples - self._is_see_through(bands)))
        count = min(self._band_count(bands) - self._has_alpha, _MOST_SHOWN)
        return [band - 1 for band in bands] or list(range(count))

    def _check(self, bands: Sequence[int], settings: Settings) -> None:
        page, count = self._page, self._band_count(bands)
        if max(bands, default=0) > count:
            detail = f"'dataset.bands' asks for band {max(bands)}, and this file has {count}."
            raise UnreadableImage("no_such_band", detail)
        if page.dtype is None or page.dtype.kind not in "uif":
            detail = "The TIFF holds complex or unusual numbers. Export it as integers or floats."
            raise UnreadableImage("unreadable", detail)
        if page.compression not in TIFF.DECOMPRESSORS:
            name = getattr(page.compression, "name", page.compression)
            detail = f"The TIFF's compression, {name}, cannot be read. Export it with LZW or none."
            raise UnreadableImage("unreadable", detail)
        check_pixels(page.imagewidth, page.imagelength, settings)
        size = math.prod(self._series.shape) if self._is_sideways else page.size
        if max(size, math.prod(page.chunks)) > _BANDS_IN_A_PIXEL * settings.max_image_pixels:
            detail = "The TIFF's bands are too large together. Raise MAXGRAD_MAX_IMAGE_PIXELS."
            raise UnreadableImage("too_many_pixels", detail)

    def _read(self, shown: list[int], has_alpha: bool) -> Values:
        stored = self._stored([*shown, *[self._samples - 1] * has_alpha])
        gaps = np.zeros(stored.shape, bool)
        with suppress(ValueError, OverflowError), np.errstate(over="ignore"):
            declared = self._page.tags.valueof("GDAL_NODATA", "none").replace(",", ".")
            gaps = stored == float(declared)
        if not has_alpha:
            return with_gaps(stored, gaps)
        values = with_gaps(stored, gaps | (stored[..., -1:] == 0))
        return values if stored.dtype == np.uint8 else values[..., :-1]

    def _stored(self, bands: list[int]) -> NDArray[Any]:
        """[height, width, len(bands)]"""
        if self._is_sideways:
            return self._series.asarray(maxworkers=1)[..., bands]
        if self._samples > 1:
            # [separate samples, depth, height, width, interleaved samples]
            planes = self._page.asarray(squeeze=False, maxworkers=1)[:, 0]
            return np.moveaxis(planes, 0, -1).reshape(*planes.shape[1:3], -1)[..., bands]
        step = 1
        if self._channels > 1:
            later = self._series.shape[self._series.axes.index("C") + 1 :]
            step = math.prod(later) // self._page.size
        pages = (self._series.asarray(key=band * step, maxworkers=1) for band in bands)
        return np.dstack([page.reshape(self._page.shaped)[0, 0] for page in pages])

    def _channel_colours(self, count: int) -> NDArray[np.float32] | None:
        """The colours in which ImageJ showed the channels, if they tell them apart."""
        tables = (self._file.imagej_metadata or {}).get("LUTs", [])
        if self._channels == 1 or len(tables) < count:
            return None
        colours = np.array([table[:, -1] / 255 for table in tables[:count]], np.float32)
        return colours if np.linalg.matrix_rank(colours) == count else None
