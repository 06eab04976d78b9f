"""Small scientific pictures, and what a learner is shown of them."""

import io
import struct

import numpy as np
import tifffile
from PIL import Image

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets import describe, display_copy, read_dataset
from maxgrad.datasets.images.survey import survey_pictures
from maxgrad.support.progress import Progress
from tests.core.datasets.samples import as_user, write

RED, GREEN = (190, 50, 40), (30, 130, 60)


def square(ground, middle, dtype="u2", seed=0):
    """32 × 32 values, with a square in the middle. The seed sets one unseen pixel."""
    values = np.empty((32, 32, *np.shape(ground)), dtype)
    values[:] = ground
    values[10:22, 10:22] = middle
    values[31, seed] = values[31, seed] + 1
    return values


def tiff(values, **options):
    tifffile.imwrite(file := io.BytesIO(), values, **options)
    return file.getvalue()


def matrix_profile(colourants, gamma, space=b"RGB "):
    """An ICC profile, from the XYZ (D50) of red, green and blue. With none, it is for grey."""

    def point(xyz):
        return struct.pack(">4s4x3i", b"XYZ ", *(round(it * 65536) for it in xyz))

    d50, curve = point((0.9642, 1, 0.8249)), struct.pack(">4s4xIH2x", b"curv", 1, int(gamma * 256))
    tags = {"wtpt": d50} if colourants else {"wtpt": d50, "kTRC": curve}
    for letter, xyz in zip("rgb", colourants, strict=False):
        tags |= {f"{letter}XYZ": point(xyz), f"{letter}TRC": curve}
    table, at = [struct.pack(">I", len(tags))], 132 + 12 * len(tags)
    for name, data in tags.items():
        table.append(struct.pack(">4sII", name.encode(), at, len(data)))
        at += len(data)
    head = struct.pack(">I4xI4s4s4s12x4s28x", at, 0x02100000, b"mntr", space, b"XYZ ", b"acsp")
    return b"".join([(head + d50[8:]).ljust(128, b"\0"), *table, *tags.values()])


class Shown:
    """A dataset of these files, as a job sees it. Beside them lie two photos of other classes."""

    def __init__(self, folder, files, **options):
        write(folder, files, "y/one.png z/two.png")
        spec, access = DatasetSpec(uri=str(folder), **options), as_user()
        dataset = read_dataset(spec, access, folder, Progress())
        dataset = survey_pictures(dataset, spec, access.settings, Progress())
        self.report, self.settings = describe(dataset), access.settings
        self.warnings = {notice.code: notice.detail for notice in dataset.warnings}
        self.items = {item.id: item for item in dataset.items}

    def picture(self, id):
        return Image.open(io.BytesIO(display_copy(self.items[id], self.settings)[0]))

    def middle(self, id):
        picture = self.picture(id)
        return picture.getpixel((picture.width // 2, picture.height // 2))

    def ground(self, id):
        return self.picture(id).getpixel((6, 6))
