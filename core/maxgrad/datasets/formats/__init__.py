"""The formats of label files. Each is one module, and one line in the table below."""

from collections.abc import Callable
from dataclasses import dataclass

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats import (
    coco,
    cvat,
    file_names,
    imagefolder,
    label_studio,
    parquet,
    roboflow,
    table,
    text_list,
)
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import ParsedLabels
from maxgrad.datasets.formats.per_image import PER_IMAGE_FORMATS
from maxgrad.datasets.matching.finder import Finder


@dataclass(frozen=True)
class Format:
    recognises: Callable[[LabelFile], bool]
    read: Callable[[LabelFile, DatasetSpec, Finder], ParsedLabels]


# A file belongs to the first format that recognises it.
FILE_FORMATS = {
    "coco": Format(coco.recognises, coco.read),
    "cvat": Format(cvat.recognises, cvat.read),
    "parquet": Format(parquet.recognises, parquet.read),
    "roboflow": Format(roboflow.recognises, roboflow.read),
    "label-studio": Format(label_studio.recognises, label_studio.read),
    "imagefolder": Format(imagefolder.recognises, imagefolder.read),
    "list": Format(text_list.recognises, text_list.read),
    "table": Format(table.recognises, table.read),
}
# These need no label file.
FOLDER_FORMATS = ("folders", "split-folders", "subfolders", file_names.FORMAT)
FORMATS = (*FOLDER_FORMATS, *FILE_FORMATS, *PER_IMAGE_FORMATS)
