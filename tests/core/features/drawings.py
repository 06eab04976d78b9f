"""Small datasets that ResNet-18 can tell apart, drawn from a seed."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw

from maxgrad import pipeline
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


def layers_of(pictures, backbone, models):
    """The pictures' features in the order given, from files and by the path that a job takes."""
    with TemporaryDirectory() as scratch:
        folder = draw_dataset(Path(scratch), 1, SHAPES[:2])  # a dataset needs two classes
        for number, picture in enumerate(pictures):
            picture.save(folder / f"bar/given-{number}.bmp")
        by_id = {item.id: item for item in items_in(folder)}
        items = [by_id[f"bar/given-{number}.bmp"] for number in range(len(pictures))]
        return pipeline.embed(items, [backbone], models, Progress()).features[0].layers
