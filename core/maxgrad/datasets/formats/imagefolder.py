"""Hugging Face's imagefolder: a `metadata` table whose `file_name` is relative to it."""

from dataclasses import replace

from maxgrad.datasets.formats import table
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import Confidence, Reading
from maxgrad.datasets.paths import base_of


def recognises(file: LabelFile) -> bool:
    names = "metadata.csv", "metadata.jsonl", "metadata.parquet"
    return base_of(file.name).lower() in names and any(
        "file_name" in t.columns for t in file.tables
    )


def read(file: LabelFile) -> Reading:
    reading = table.read(file, file.spec.image_column or "file_name")
    is_guess = reading.confidence <= Confidence.POSSIBLE
    return reading if is_guess else replace(reading, confidence=Confidence.SIGNATURE)


LAYOUT = OneFile("imagefolder", recognises, read, has_columns=True, is_generic=True)
