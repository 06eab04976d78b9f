"""From a request's `dataset` to labelled items, and from an item to an upright RGB picture.

`read` runs these steps in order, and `splitting` then holds some of the items out:

    sources      open the folder, archive, URL or bucket
    formats      each layout's reader proposes a `Reading` (`tables` reads rows and columns)
    matching     match a reading's rows to files
    detection    collect the readings, and let `resolver` choose one or ask
    filtering    apply the request, draw the sample, hash the files and drop the copies
    images       turn an item into a picture
"""

from maxgrad.datasets.filtering.hashing import is_unchanged
from maxgrad.datasets.filtering.ids import nearest_ids, refuse_unknown_ids
from maxgrad.datasets.images.display import display_copy
from maxgrad.datasets.images.loading import load_image
from maxgrad.datasets.items import Dataset, Item, LabelRecord, Partition, UnreadableImage
from maxgrad.datasets.read import inspect_dataset, labels_given, local_images, read_dataset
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
    "labels_given",
    "load_image",
    "local_images",
    "nearest_ids",
    "read_dataset",
    "refuse_unknown_ids",
    "split_dataset",
    "upload_ids",
]
