"""One picture of a moth: its species sets two marks, and chance sets everything else."""

import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps
from PIL.Image import Resampling, Transform

from maxgrad.datasets.demo import anatomy, marks
from maxgrad.datasets.demo.backgrounds import background
from maxgrad.datasets.demo.paint import Palette, blend, colour

SIDE = 320
PER_SPECIES = 50

SPECIES: Mapping[str, tuple[marks.Mark, marks.Mark]] = {
    "Dune Pilgrim": (marks.pearls, marks.eyespot),
    "Fen Drifter": (marks.pearls, marks.darts),
    "Heath Sentinel": (marks.zigzag, marks.eyespot),
    "Moor Vesper": (marks.zigzag, marks.darts),
}
"""The hindwing's mark and the forewing's. Two species have each, so neither is enough alone."""

PALETTES: tuple[Palette, ...] = (
    ((48, 32, 22), (176, 146, 106), (248, 236, 208)),  # fawn
    ((38, 34, 34), (160, 154, 146), (244, 240, 232)),  # ash
    ((54, 30, 24), (178, 134, 110), (248, 228, 208)),  # russet
    ((38, 38, 26), (156, 156, 116), (240, 240, 212)),  # olive
)
WINGS = ((anatomy.HINDWING, (57, 62), 57), (anatomy.FOREWING, (91, -9), 52))
"""In the order of painting: each outline, and the centre and side of its mark."""

Affine = tuple[float, float, float, float, float, float]
Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Moth:
    species: str
    picture: Image.Image
    pose: Affine
    """From the picture's pixels to those of the moth as it was painted, upright."""
    mark_boxes: tuple[Box, ...]
    """On the upright moth's right half, in the order of `SPECIES`."""

    def telling_marks(self, rival: str) -> Image.Image:
        """A mask of the picture: white on the marks that `rival` does not have."""
        half = Image.new("L", anatomy.HALF)
        pairs = zip(SPECIES[self.species], SPECIES[rival], self.mark_boxes, strict=True)
        for own, theirs, (left, top, right, bottom) in pairs:
            if own is not theirs:
                cover = marks.sprite(own).getchannel("A").resize((right - left, bottom - top))
                half.paste(255, (left, top), cover.point(lambda level: 255 * (level > 127)))
        return _mirrored(half).transform(self.picture.size, Transform.AFFINE, self.pose)


def draw_moths(folder: Path, per_species: int = PER_SPECIES, seed: int = 0) -> None:
    """Write a folder of JPEG files for each species. A smaller count draws the first ones."""

    def draw_species(species: str) -> None:
        (folder / species).mkdir(parents=True, exist_ok=True)
        for number in range(1, per_species + 1):
            picture = draw_moth(species, number, seed).picture
            picture.save(folder / species / f"{number:03}.jpg", quality=90)

    with ThreadPoolExecutor(len(SPECIES)) as painters:
        list(painters.map(draw_species, SPECIES))


def draw_moth(species: str, number: int, seed: int = 0) -> Moth:
    rng = np.random.default_rng([seed, list(SPECIES).index(species), number])
    moth = cut_out(species, rng)
    picture = background(rng, SIDE)
    lay_on(picture, moth.picture, (0, 0))
    if rng.random() < 0.3:
        picture = picture.filter(ImageFilter.BoxBlur(rng.uniform(0.4, 1.8)))
    return replace(moth, picture=picture)


def cut_out(species: str, rng: np.random.Generator) -> Moth:
    """On a transparent ground."""
    half, mark_boxes = _paint_half(species, rng)
    pose = _pose(rng)
    moth = _mirrored(half).transform((SIDE, SIDE), Transform.AFFINE, pose, Resampling.BILINEAR)
    return Moth(species, moth, pose, mark_boxes)


def lay_on(picture: Image.Image, moth: Image.Image, corner: tuple[int, int]) -> None:
    shadow = moth.getchannel("A").reduce(4).filter(ImageFilter.GaussianBlur(1.3))
    shadow = shadow.point([level * 2 // 3 for level in range(256)])
    below = (corner[0] + 4, corner[1] + 7)
    picture.paste((8, 8, 8), below, shadow.resize(moth.size, Resampling.BILINEAR))
    picture.paste(moth, corner, moth)


def _paint_half(species: str, rng: np.random.Generator) -> tuple[Image.Image, tuple[Box, ...]]:
    palette, bands = blend(rng, PALETTES), anatomy.cross_bands(rng)
    spread = int(rng.integers(3))
    half, boxes = Image.new("RGBA", anatomy.HALF), []
    turns = (-2 * spread, 3 - 6 * spread)
    for (outline, spot, usual_side), mark, degrees in zip(
        WINGS, SPECIES[species], turns, strict=True
    ):
        wing = anatomy.wing(outline, degrees)
        tones = anatomy.wing_tones(wing, bands, rng)
        painted = colour(tones, palette)
        side = round(usual_side * rng.uniform(0.92, 1.08))
        left, top = (round(at - side / 2 + rng.uniform(-2, 2)) for at in wing.place(spot))
        sprite = marks.sprite(mark).resize((side, side), Resampling.BILINEAR)
        boxes.append((left, top, left + side, top + side))
        # The wing's veins and scales show through its mark.
        inked = ImageChops.soft_light(sprite.convert("RGB"), tones.crop(boxes[-1]).convert("RGB"))
        painted.paste(inked, (left, top), sprite)
        half.paste((16, 12, 8, 255), mask=wing.shadow)
        half.paste(painted, mask=wing.shape)
    grey, outline_of_body = anatomy.body(int(rng.integers(3))).split()
    half.paste(colour(grey, palette), mask=outline_of_body)
    return half, tuple(boxes)


def _pose(rng: np.random.Generator) -> Affine:
    turn, scale = rng.uniform(-0.5, 0.5), rng.uniform(0.9, 1.06)
    across, down = scale * rng.uniform(0.92, 1), scale * rng.uniform(0.97, 1.08)
    x, y = SIDE / 2 + rng.uniform(-12, 12, size=2)
    cos, sin = math.cos(turn), math.sin(turn)
    a, b, d, e = cos / across, sin / across, -sin / down, cos / down
    return a, b, anatomy.HALF[0] - a * x - b * y, d, e, anatomy.HALF[1] / 2 - d * x - e * y


def _mirrored(half: Image.Image) -> Image.Image:
    whole = Image.new(half.mode, (2 * half.width, half.height))
    whole.paste(ImageOps.mirror(half))
    whole.paste(half, (half.width, 0))
    return whole
