"""From a request's `dataset` to labelled items, and from an item to an upright RGB picture.

`reading` runs these steps in order, and `splitting` then holds some of the items out:

    sources      open the folder, archive, URL or bucket
    formats      parse each label file (`tables` reads rows and columns)
    matching     match a label file's rows to files
    detection    choose among the label files and the folders
    filtering    apply the request, draw the sample, hash the files and drop the copies

The steps share the modules beside this one. An image is an `Entry` until it is opened, and then an
`Item`, which `images` turns into a picture.
"""

from maxgrad.datasets.filtering.digests import is_unchanged
from maxgrad.datasets.filtering.ids import nearest_ids, refuse_unknown_ids
from maxgrad.datasets.images.loading import display_copy, load_image
from maxgrad.datasets.inspection import inspect_dataset, local_images
from maxgrad.datasets.items import Dataset, Item, LabelRecord, Partition, UnreadableImage
from maxgrad.datasets.reading import read_dataset
from maxgrad.datasets.report import class_names, describe, drop_unreadable
from maxgrad.datasets.sources.access import Access
from maxgrad.datasets.sources.kept_downloads import kept_downloads
from maxgrad.datasets.sources.references import check_references, upload_ids
from maxgrad.datasets.splitting import split_dataset

__all__ = [
    "Access",
    "Dataset",
    "Item",
    "LabelRecord",
    "Partition",
    "UnreadableImage",
    "check_references",
    "class_names",
    "describe",
    "display_copy",
    "drop_unreadable",
    "inspect_dataset",
    "is_unchanged",
    "kept_downloads",
    "load_image",
    "local_images",
    "nearest_ids",
    "read_dataset",
    "refuse_unknown_ids",
    "split_dataset",
    "upload_ids",
]
