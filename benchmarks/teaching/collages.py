"""Photos with several labels, made from a dataset with one label an image."""

import json
from pathlib import Path
from random import Random

from PIL import Image

CELL = 224
MOST_COLLAGES = 400


def make_collages(source: Path, folder: Path) -> None:
    """One to three of the source's images on a grey 2 × 2 grid, with their boxes in COCO.

    No image is used twice, so a held-out collage shows nothing that was taught.
    """
    chance, classes = Random(0), sorted(it for it in source.iterdir() if it.is_dir())
    files = [(kind, path) for kind, it in enumerate(classes, 1) for path in sorted(it.iterdir())]
    chance.shuffle(files)
    folder.mkdir(parents=True, exist_ok=True)
    images, boxes = [], []
    while len(files) >= 3 and (number := len(images) + 1) <= MOST_COLLAGES:
        collage = Image.new("RGB", (2 * CELL, 2 * CELL), "grey")
        for cell in chance.sample(range(4), chance.randint(1, 3)):
            (kind, path), corner = files.pop(), (cell % 2 * CELL, cell // 2 * CELL)
            with Image.open(path) as image:
                collage.paste(image.convert("RGB").resize((CELL, CELL)), corner)
            box = {"image_id": number, "category_id": kind, "bbox": [*corner, CELL, CELL]}
            boxes.append({"id": len(boxes) + 1, **box})
        collage.save(folder / (name := f"{number:03}.jpg"), quality=92)
        images.append({"id": number, "file_name": name, "width": 2 * CELL, "height": 2 * CELL})
    names = [{"id": kind, "name": it.name} for kind, it in enumerate(classes, 1)]
    coco = {"images": images, "annotations": boxes, "categories": names}
    (folder / "annotations.json").write_text(json.dumps(coco))
