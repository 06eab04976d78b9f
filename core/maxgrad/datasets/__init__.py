"""From a reference to labelled items, and from an item to an upright RGB picture.

`sources` opens where a dataset lies, `layouts` reads how it is labelled, and `reading` joins them.
"""

from maxgrad.datasets.hashing import is_unchanged
from maxgrad.datasets.images.loading import display_copy, load_image
from maxgrad.datasets.inspection import inspect_dataset
from maxgrad.datasets.items import Dataset, Item, Partition, UnreadableImage
from maxgrad.datasets.reading import read_dataset
from maxgrad.datasets.references import check_references, upload_ids
from maxgrad.datasets.sources.access import Access
from maxgrad.datasets.splitting import split_dataset
from maxgrad.datasets.summary import class_names, describe, drop_unreadable

__all__ = [
    "Access",
    "Dataset",
    "Item",
    "Partition",
    "UnreadableImage",
    "check_references",
    "class_names",
    "describe",
    "display_copy",
    "drop_unreadable",
    "inspect_dataset",
    "is_unchanged",
    "load_image",
    "read_dataset",
    "split_dataset",
    "upload_ids",
]
