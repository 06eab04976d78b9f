"""Generated datasets. They are slow to write, so they are kept for the next run."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

PHOTO_SIZE = (4000, 3000)
_PIECE = (800, 600)
CLASSES = 10


def large_photos(source: Path, count: int, keep_in: Path) -> Path:
    """12-megapixel mosaics of one class's photos, with enough grain to weigh what a phone's do."""
    classes = [sorted(folder.iterdir()) for folder in sorted(source.iterdir()) if folder.is_dir()]
    width, height = PHOTO_SIZE
    grain = np.random.default_rng(0).integers(0, 12, (height, width, 1), dtype=np.uint8)

    def paint(number: int) -> Image.Image:
        chance, photos = np.random.default_rng(number), classes[number % len(classes)]
        mosaic = Image.new("RGB", PHOTO_SIZE)
        for left in range(0, width, _PIECE[0]):
            for top in range(0, height, _PIECE[1]):
                with Image.open(photos[chance.integers(len(photos))]) as photo:
                    piece = photo.convert("RGB").resize(_PIECE, Image.Resampling.BILINEAR)
                mosaic.paste(piece, (left, top))
        return Image.fromarray(np.minimum(np.asarray(mosaic), 243) + grain)

    return _written(keep_in / f"photos-{source.name}-{count}", count, len(classes), paint)


def small_pictures(count: int, keep_in: Path, classes: int = CLASSES) -> Path:
    """32 × 32 noise about a pattern for each class. The network's work is that of any image."""
    patterns = np.random.default_rng(0).integers(0, 128, (classes, 4, 4, 3), dtype=np.uint8)
    patterns = patterns.repeat(8, axis=1).repeat(8, axis=2)

    def paint(number: int) -> Image.Image:
        noise = np.random.default_rng(number).integers(0, 128, (32, 32, 3), dtype=np.uint8)
        return Image.fromarray(patterns[number % classes] + noise)

    return _written(keep_in / f"small-{count}-{classes}", count, classes, paint)


def _written(folder: Path, count: int, classes: int, paint: Callable[[int], Image.Image]) -> Path:
    if not folder.is_dir():
        partial = folder.with_suffix(".partial")
        for number in range(count):
            path = partial / f"class-{number % classes}" / f"{number}.jpg"
            path.parent.mkdir(parents=True, exist_ok=True)
            paint(number).save(path, quality=90)
        partial.rename(folder)
    return folder
