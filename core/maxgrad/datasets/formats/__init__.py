"""How a dataset is labelled: one module a layout, and one line in the table below."""

from collections.abc import Callable
from dataclasses import dataclass

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats import (
    coco,
    cvat,
    imagefolder,
    label_studio,
    parquet,
    roboflow,
    table,
    text_list,
)
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import Labels
from maxgrad.datasets.matching.finder import Finder


@dataclass(frozen=True)
class Layout:
    recognises: Callable[[LabelFile], bool]
    read: Callable[[LabelFile, DatasetSpec, Finder], Labels]


# A file belongs to the first layout that recognises it.
LAYOUTS = {
    "coco": Layout(coco.recognises, coco.read),
    "cvat": Layout(cvat.recognises, cvat.read),
    "parquet": Layout(parquet.recognises, parquet.read),
    "roboflow": Layout(roboflow.recognises, roboflow.read),
    "label-studio": Layout(label_studio.recognises, label_studio.read),
    "imagefolder": Layout(imagefolder.recognises, imagefolder.read),
    "list": Layout(text_list.recognises, text_list.read),
    "table": Layout(table.recognises, table.read),
}
# These two need no label file.
FOLDER_FORMATS = ("folders", "split-folders")
FORMATS = (*FOLDER_FORMATS, *LAYOUTS)
