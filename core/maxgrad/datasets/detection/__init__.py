"""Choosing which of a dataset's folders and label files give the labels."""

from maxgrad.datasets.detection.choice import detect

__all__ = ["detect"]
