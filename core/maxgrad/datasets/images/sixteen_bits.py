"""PNG and PGM files of 16 bits. Pillow keeps only the top 8 bits of a PNG's colours."""

from typing import BinaryIO

import numpy as np
from PIL import Image

from maxgrad.datasets.images.rasters import Raster, ends_for, with_gaps
from maxgrad.datasets.images.scales import Values

_PNG_DEPTH, _PNG_COLOUR_TYPE, _HAS_COLOUR = 24, 25, 2


def is_deep_png(head: bytes) -> bool:
    return head[_PNG_DEPTH : _PNG_DEPTH + 1] == b"\x10"


def png_raster(file: BinaryIO, head: bytes, header: Image.Image, orientation: int) -> Raster:
    count = 3 if head[_PNG_COLOUR_TYPE] & _HAS_COLOUR else 1

    def read() -> Values:
        from imagecodecs import png_decode

        file.seek(0)
        stored = np.atleast_3d(png_decode(file.read()))
        if stored.shape[2] == count:
            return with_gaps(stored)
        values = with_gaps(stored, stored[..., -1:] == 0)
        values[..., -1] /= 257
        return values

    profile = header.info.get("icc_profile")
    ends = ends_for("integer", count, profile)
    return Raster(read, ends, profile=profile, orientation=orientation)


def pgm_raster(image: Image.Image) -> Raster:
    return Raster(lambda: with_gaps(np.atleast_3d(np.asarray(image))), ["integer"])
