"""Four invented look-alike species of moth, drawn from a seed."""

from collections.abc import Callable, Mapping
from pathlib import Path

from maxgrad.datasets.demo.moths import SPECIES, Moth, draw_moth, draw_moths
from maxgrad.datasets.demo.scenes import draw_scenes

__all__ = ["DEMOS", "SPECIES", "Moth", "draw_moth", "draw_moths", "draw_scenes"]

DEMOS: Mapping[str, Callable[[Path], None]] = {
    "demo:moths": draw_moths,
    "demo:moth-boxes": draw_scenes,
}
