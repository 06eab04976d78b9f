"""What all the species share: wings, body and antennae. Only the right half is drawn.

Coordinates are pixels from the root of the wings, x to the right and y towards the tail.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from maxgrad.datasets.demo.paint import OVERSAMPLING, Field, Point, noise, rounded, to_grey

HALF = (144, 208)
"""The width and height of half a moth."""
ROOT_Y = 84
BAND_STEPS = 256

FOREWING: tuple[Point, ...] = (
    (0, -9), (38, -28), (90, -45), (134, -52), (141, -47), (133, -27),
    (129, 0), (113, 30), (102, 33), (50, 25), (0, 10),
)  # fmt: skip
HINDWING: tuple[Point, ...] = (
    (0, -2), (50, 2), (100, 14), (111, 38), (101, 66), (80, 91),
    (48, 102), (20, 97), (11, 70), (0, 25),
)  # fmt: skip


@dataclass(frozen=True)
class Wing:
    shape: Image.Image
    shadow: Image.Image
    reach: Field
    """0 at the root and 1 at the outer edge. Bands run along lines of equal reach."""
    ripple: Field
    """Scallops between the veins, to add to `reach`."""
    relief: Field
    """Veins, folds and the fringe, to add to the tone."""
    turn: float
    """Radians towards the tail."""

    def place(self, point: Point) -> Point:
        """Where a point of the unturned wing lies on the canvas."""
        x, y = _turned(np.array(point), self.turn)
        return float(x), float(y) + ROOT_Y


@cache
def wing(outline: tuple[Point, ...], degrees: int) -> Wing:
    turn = math.radians(degrees)
    edge = _turned(rounded(outline), turn)
    y, x = np.mgrid[-ROOT_Y : HALF[1] - ROOT_Y, : HALF[0]]
    angle, distance = np.arctan2(y, x + 8), np.hypot(x + 8, y)

    edge_x, edge_y = edge.T
    edge_angle, edge_distance = np.arctan2(edge_y, edge_x + 8), np.hypot(edge_x + 8, edge_y)
    outer = np.flatnonzero(edge_distance > 0.8 * edge_distance.max())
    outer = outer[edge_angle[outer].argmin() :]
    reach = distance / np.interp(angle, edge_angle[outer], edge_distance[outer])

    veins = 2 * math.pi * (angle - turn + 0.1 * reach) / 0.125
    on_vein = np.exp(-(((1 - np.cos(veins)) * distance**2 / 3000).clip(0, 9)))
    fringe = ((reach - 0.955) * 60).clip(0, 1)
    relief = 0.025 * np.sin(veins) * reach - 0.09 * on_vein * reach - 0.3 * np.exp(-7 * reach)
    relief += fringe * (0.16 + 0.05 * np.sin(7 * veins) - 0.12 * np.cos(veins))
    relief -= 0.22 * np.exp(-(((reach - 0.95) * 110) ** 2).clip(0, 9))

    large = Image.new("L", (HALF[0] * OVERSAMPLING, HALF[1] * OVERSAMPLING))
    ImageDraw.Draw(large).polygon(_on_canvas(edge.tolist()), fill=255)
    shape = large.reduce(OVERSAMPLING)
    shadow = shape.transform(HALF, Image.Transform.AFFINE, (1, 0, 0, 0, 1, -2))
    shadow = shadow.filter(ImageFilter.GaussianBlur(2)).point(lambda level: level * 0.7)
    ripple = np.abs(np.sin(veins / 2)) * reach * (1 - fringe)
    reach, ripple, relief = (field.astype(np.float32) for field in (reach, ripple, relief))
    return Wing(shape, shadow, reach, ripple, relief, turn)


def wing_tones(shape: Wing, bands: Field, rng: np.random.Generator) -> Image.Image:
    """One moth's wing in grey: its own `bands`, waved and dusted with scales."""
    reach = shape.reach - rng.uniform(0.008, 0.03) * shape.ripple
    reach += 0.014 * _patch(_mottle(), rng)
    tones = bands.take((reach * (BAND_STEPS - 1)).astype(np.intp), mode="clip")
    return to_grey(tones + shape.relief + rng.uniform(0.03, 0.045) * _patch(_scales(), rng))


def cross_bands(rng: np.random.Generator) -> Field:
    """[BAND_STEPS]: the tone from root to edge. It differs between moths, not between species."""
    reach = np.linspace(0, 1, BAND_STEPS)
    tones = np.interp(reach, np.linspace(0, 1, 7), rng.normal(0.56, 0.055, 7))
    for middle, side in ((0.27, -1), (0.45, 1), (0.86, 1)):
        past = side * (reach - middle - rng.uniform(-0.035, 0.035))
        dark_line, pale_line = (np.exp(-(((past - at) / 0.011) ** 2)) for at in (0, 0.024))
        shade = np.exp(-np.abs(past) / 0.07) * (past < 0)
        tones += rng.uniform(0.5, 1.1) * (0.2 * pale_line - 0.2 * dark_line - 0.17 * shade)
    return tones.astype(np.float32)


@cache
def body(variant: int) -> Image.Image:
    """Grey with alpha: half of a furry body, and a feathered antenna."""
    rng = np.random.default_rng(variant)
    large = Image.new("LA", (HALF[0] * OVERSAMPLING, HALF[1] * OVERSAMPLING), (40, 0))
    pen = ImageDraw.Draw(large)

    def stroke(start: Point, angle: float, length: float, tone: float, width: int = 2) -> None:
        end = start[0] + length * math.sin(angle), start[1] + length * math.cos(angle)
        pen.line(_on_canvas([start, end]), (int(255 * min(1, max(0, tone))), 255), width)

    x, y, heading = 3.0, -23.0, rng.uniform(2.6, 2.9)
    for step in range(22):
        for side in (-1, 1):
            stroke((x, y), heading + side, 7.5 * math.sin(math.pi * (step + 1) / 24), 0.6)
        stroke((x, y), heading, 2.2, 0.75, width=3)
        x, y, heading = x + 2 * math.sin(heading), y + 2 * math.cos(heading), heading - 0.035

    # The abdomen, the thorax and the head: centre, half width, half length, and length of hair.
    for centre, wide, long, hair in ((38, 10.5, 36, 4), (0, 15, 19, 8), (-21, 6.5, 6, 3)):
        oval = [(-wide, centre - long), (wide, centre + long)]
        pen.ellipse(_on_canvas(oval), (60, 255))
        for along in np.linspace(1, -1, int(wide * long * 2.2)).tolist():
            across = rng.uniform(-0.15, 1) * math.sqrt(1 - along**2)
            ring = 0.17 * math.sin(along * 24) if centre > 0 else 0
            tone = 0.62 - 0.5 * across**2 + ring + rng.normal(0, 0.11)
            start = across * wide, centre + along * long - hair / 2
            stroke(start, 0.55 * across + rng.normal(0, 0.15), hair, tone)
    pen.ellipse(_on_canvas([(4, -25), (8.5, -20)]), (0, 255))
    return large.reduce(OVERSAMPLING)


@cache
def _mottle() -> Field:
    return noise(np.random.default_rng(0), (400, 400), (34, 34), (12, 12), (4, 4))


@cache
def _scales() -> Field:
    return noise(np.random.default_rng(1), (400, 400), (1.8, 1.2), (5, 4), (22, 22))


def _patch(field: Field, rng: np.random.Generator) -> Field:
    top, left = rng.integers(0, np.subtract(field.shape, HALF[::-1]))
    return field[top : top + HALF[1], left : left + HALF[0]]


def _turned(points: NDArray[np.float64], turn: float) -> NDArray[np.float64]:
    cos, sin = math.cos(turn), math.sin(turn)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


def _on_canvas(points: Sequence[Point]) -> list[Point]:
    return [(x * OVERSAMPLING, (y + ROOT_Y) * OVERSAMPLING) for x, y in points]
