"""`demo:moths`: four invented look-alike species, drawn from a seed."""

from maxgrad.datasets.demo.moths import SPECIES, Moth, draw_moth, draw_moths

__all__ = ["SPECIES", "Moth", "draw_moth", "draw_moths"]
