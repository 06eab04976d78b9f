"""Hugging Face's imagefolder: a `metadata` table whose `file_name` is relative to it."""

from dataclasses import replace

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats import table
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import ParsedLabels
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.paths import base_of


def recognises(file: LabelFile) -> bool:
    if base_of(file.name).lower() not in ("metadata.csv", "metadata.jsonl", "metadata.parquet"):
        return False
    return any("file_name" in found.columns for found in file.tables)


def read(file: LabelFile, spec: DatasetSpec, finder: Finder) -> ParsedLabels:
    spec = spec.model_copy(update={"image_column": spec.image_column or "file_name"})
    # The label column has no fixed name here, so an unusual one is no cause for doubt.
    return replace(table.read(file, spec, finder), certain=True)
