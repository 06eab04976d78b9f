"""Roboflow's variants of one photo, which are named like `moth_jpg.rf.<hash>.jpg`."""

import re
from collections.abc import Sequence

from maxgrad.datasets.entries import Entry
from maxgrad.datasets.paths import base_of
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import quoted

_VARIANT = re.compile(r"(.+)\.rf\.[0-9A-Za-z]+\.\w+")


def source_photo(entry: Entry, has_boxes: bool) -> str | None:
    """A name that the variants of one photo share, or None for a file that is no variant."""
    if ".rf." not in entry.name or not (variant := _VARIANT.fullmatch(base_of(entry.name))):
        return None
    # Photos of two classes may have had one name, each in its own folder.
    return variant[1] if has_boxes else f"{entry.label}/{variant[1]}"


def warn_of_augmentation(entries: Sequence[Entry], skip_log: SkipLog) -> None:
    first: dict[str, Entry] = {}
    for entry in entries:
        photo = source_photo(entry, has_boxes=bool(entry.box))
        if photo and first.setdefault(photo, entry).name != entry.name:
            skip_log.warn(
                "augmented",
                f"Roboflow made several variants of some photos, such as {quoted(entry.id)}, and "
                "nothing tells which is the original. A mosaic, or a turned or recoloured photo, "
                "may be taught. Export a version of the dataset without augmentations.",
            )
            return
