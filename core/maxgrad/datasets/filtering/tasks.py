"""From an entry for each label to the entries that the task can use."""

import zlib
from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import replace

from maxgrad.datasets.formats.reading import UNLABELLED
from maxgrad.datasets.items import Entry
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed


def one_label_each(entries: list[Entry], relabelled: Collection[str], log: SkipLog) -> list[Entry]:
    """For `name`: without the images and boxes that have several labels, or none."""
    kept: dict[Hashable, Entry] = {}
    several: dict[Hashable, set[str]] = {}
    for entry in (entry for entry in entries if entry.label):
        first = kept.setdefault(key := (entry.file, entry.box), entry)
        if first.label != entry.label and entry.id not in relabelled:
            several.setdefault(key, {first.label}).add(entry.label)
        elif first is not entry and entry.split == "train":
            kept[key] = entry
    empty = {entry.file: entry.id for entry in entries if not entry.label}
    for file in empty.keys() - {entry.file for entry in kept.values()} if empty else ():
        log.skip(empty[file], UNLABELLED.code, UNLABELLED.detail)
    for which, labels in several.items():
        log.skip(
            kept.pop(which).id, "several_labels", f"It has the labels {listed(sorted(labels), 5)}."
        )
    if several:
        log.warn(
            "several_labels",
            f"{len(several):,} of {len(several) + len(kept):,} images have several labels, and "
            "were left out. To teach them too, set 'task' to 'all'.",
        )
    return list(kept.values())


def whole_photos(
    entries: list[Entry], classes: Collection[str], needs_boxes: bool, log: SkipLog
) -> list[Entry]:
    """For `all` and `find`: an entry for each photo, filed under its rarest class for sampling."""
    by_file: dict[Hashable, list[Entry]] = {}
    for entry in entries:
        by_file.setdefault(entry.file, []).append(entry)
    sizes = Counter(entry.label for entry in entries)
    photos: list[Entry] = []
    negatives: list[Entry] = []
    for own in by_file.values():
        parts = list({(e.label, e.box): e for e in own if e.label in classes}.values())
        if needs_boxes and not all(part.box for part in parts):
            log.skip(own[0].id, "no_box", "It has a label without a box, which nobody could find.")
        else:
            label = min((part.label for part in parts), key=sizes.__getitem__, default="")
            groups = (entry.group for entry in own if entry.group)
            photo = replace(own[0], label=label, box=None, group=next(groups, None))
            is_negative = not parts and any(entry.label for entry in own)
            (negatives if is_negative else photos).append(replace(photo, parts=tuple(parts)))
    # Photos of only other classes hold none of these, but could outnumber them many times.
    negatives.sort(key=lambda photo: zlib.crc32(photo.id.encode(errors="replace")))
    return photos + negatives[: len(photos) // 2]
