"""Small datasets that cost next to nothing to make."""

import random

from PIL import Image

COLOURS = {"red": (200, 40, 40), "green": (40, 160, 60), "blue": (40, 60, 200)}


def write_classes(folder, per_class=5, classes=("red", "blue"), seed=0):
    """Class folders of noisy tiles. Another seed gives other bytes, so no cache knows them."""
    noise = random.Random(seed)
    for name in classes:
        (folder / name).mkdir(parents=True)
        for number in range(per_class):
            grain = Image.frombytes("RGB", (8, 8), noise.randbytes(192))
            tile = Image.blend(Image.new("RGB", (8, 8), COLOURS[name]), grain, 0.4)
            tile.resize((32, 32)).save(folder / name / f"{number}.png")
    return folder
