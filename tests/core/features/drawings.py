"""Small datasets that ResNet-18 can tell apart, drawn from a seed."""

import numpy as np
from PIL import Image, ImageDraw

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets import Access, read_dataset
from maxgrad.settings import load_settings
from maxgrad.support.progress import Progress

SHAPES = ("bar", "disc", "wedge")


def draw(shape, number, size=(96, 80)):
    chance = np.random.default_rng([SHAPES.index(shape), number])
    ground = chance.integers(70, 190, (5, 6, 3), dtype=np.uint8)
    picture = Image.fromarray(ground).resize(size, Image.Resampling.BICUBIC)
    (x, y), reach = chance.uniform(0.4, 0.6, 2) * size, chance.uniform(0.25, 0.33) * min(size)
    pen = ImageDraw.Draw(picture)
    if shape == "bar":
        pen.rectangle((x - reach, y - reach / 4, x + reach, y + reach / 4), "black")
    elif shape == "disc":
        pen.ellipse((x - reach, y - reach, x + reach, y + reach), "white")
    else:
        pen.regular_polygon((x, y, reach), 3, fill="red")
    return picture


def draw_dataset(folder, per_class, shapes=SHAPES):
    for shape in shapes:
        (folder / shape).mkdir(parents=True)
        for number in range(per_class):
            draw(shape, number).save(folder / shape / f"{number}.png")
    return folder


def cut_short(path):
    """A file that passes for an image until it is decoded."""
    draw("disc", 999).save(path)
    path.write_bytes(path.read_bytes()[:300])


def items_in(folder):
    access = Access(load_settings(), confined=False)
    return read_dataset(DatasetSpec(uri=str(folder)), access, folder, Progress()).items
