"""Moved to `formats.label_file`."""

from maxgrad.datasets.formats.label_file import LabelFile, label_file_names

__all__ = ["LabelFile", "label_file_names"]
