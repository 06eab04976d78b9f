"""Pictures of up to three moths, with their boxes in a COCO file."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

from maxgrad.datasets.demo.backgrounds import background
from maxgrad.datasets.demo.moths import SPECIES, cut_out, lay_on

WIDTH, HEIGHT = 640, 480
SCENES = 120
_CHANCES = (0.1, 0.35, 0.35, 0.2)  # of no moth, one, two and three

Found = tuple[int, tuple[int, int, int, int]]
"""An index in `SPECIES`, and a box: x, y, width and height."""


def draw_scenes(folder: Path, count: int = SCENES, seed: int = 0) -> None:
    """Write `images/` and `annotations.json`. A smaller count draws the first ones."""
    (folder / "images").mkdir(parents=True, exist_ok=True)
    images, boxes = [], []
    for number in range(1, count + 1):
        picture, moths = _scene(np.random.default_rng([seed, number]))
        picture.save(folder / (name := f"images/{number:03}.jpg"), quality=90)
        images.append({"id": number, "file_name": name, "width": WIDTH, "height": HEIGHT})
        boxes += [{"image_id": number, "category_id": kind + 1, "bbox": box} for kind, box in moths]
    coco = {
        "images": images,
        "annotations": [{"id": number, **box} for number, box in enumerate(boxes, 1)],
        "categories": [{"id": number, "name": name} for number, name in enumerate(SPECIES, 1)],
    }
    (folder / "annotations.json").write_text(json.dumps(coco))


def _scene(rng: np.random.Generator) -> tuple[Image.Image, list[Found]]:
    """Each moth rests in a quarter of its own, so none hides another."""
    picture = background(rng, HEIGHT).resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)
    moths: list[Found] = []
    for quarter in rng.permutation(4)[: rng.choice(len(_CHANCES), p=_CHANCES)].tolist():
        kind = int(rng.integers(len(SPECIES)))
        moth = cut_out(list(SPECIES)[kind], rng).picture
        moth = moth.crop(moth.getbbox())
        moth.thumbnail((rng.uniform(0.34, 0.46) * WIDTH, 0.47 * HEIGHT))
        x = quarter % 2 * WIDTH // 2 + int(rng.integers(4, WIDTH // 2 - moth.width))
        y = quarter // 2 * HEIGHT // 2 + int(rng.integers(4, HEIGHT // 2 - moth.height))
        lay_on(picture, moth, (x, y))
        moths.append((kind, (x, y, *moth.size)))
    return picture, moths
