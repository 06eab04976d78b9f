"""Copies and variants: one item for each picture, without those that `dataset.exclude` names."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from maxgrad.datasets.items import Item
from maxgrad.datasets.paths import base_of
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed, natural_key, quoted

# Of copies in several splits, the one nearest to training stays, so that no test image is taught.
_KEEP_FIRST = {"train": 0, None: 1, "validation": 2, "test": 3}


def distinct_items(
    items: Sequence[Item], exclude: Collection[str], named: Collection[str], skip_log: SkipLog
) -> tuple[Item, ...]:
    """In the order of their digests. Of several copies, one whose id is in `named` stays."""
    kept: list[Item] = []
    groups, photos = _JoinedNames(), _JoinedNames()
    excluded = _excluded_with_variants(items, exclude)
    for _, run in groupby(sorted(items, key=_digest), key=_digest):
        copies = list(run)
        if barred := {item.label for item in copies if item.id in excluded}:
            for item in copies:
                if item.label in barred:
                    skip_log.skip(item.id, "excluded", "The request leaves this picture out.")
            copies = [item for item in copies if item.label not in barred]
        if len(copies) > 1:
            groups.join([item.group for item in copies if item.group])
            photos.join([item.photo for item in copies if item.photo])
            copies.sort(key=lambda item: (item.id not in named, _KEEP_FIRST[item.split], item.id))
            copies = _first_of(copies, skip_log)
        kept += copies

    # The crops and variants of one photo stay together, whatever groups their rows name.
    group_of_photo: dict[str, str] = {}
    for item in kept:
        if item.photo and item.group:
            groups.join([item.group, group_of_photo.setdefault(item.photo, item.group)])
    return tuple(
        replace(item, group=groups.root(item.group), photo=photos.root(item.photo))
        if item.group and item.photo and (item.group in groups or item.photo in photos)
        else item
        for item in kept
    )


def _digest(item: Item) -> str:
    return item.digest


def _excluded_with_variants(items: Sequence[Item], exclude: Collection[str]) -> set[str]:
    """Another variant of an excluded photo would take its place. Its file's other crops stay."""
    named = [item for item in items if item.id in exclude]
    photos = {(item.photo, item.label) for item in named if item.photo}
    files = {item.path for item in named}
    variants = (i for i in items if (i.photo, i.label) in photos and i.path not in files)
    return {item.id for item in named} | {
        item.id for item in variants if item.is_augmented or ".rf." in item.id
    }


def _first_of(copies: list[Item], skip_log: SkipLog) -> list[Item]:
    """The first copy, or none if their labels differ."""
    labels = sorted({", ".join(item.classes) for item in copies})
    first = copies[0]
    if first.labels and not first.objects and len({base_of(item.id) for item in copies}) == 1:
        # Folders give a photo several labels by holding a copy of it each.
        classes = {name for item in copies for name in item.classes}
        first, labels = replace(first, labels=tuple(sorted(classes, key=natural_key))), []
    if len(labels) > 1:
        detail = f"The same picture has the labels {listed(labels, 5)}."
        for item in copies:
            skip_log.skip(item.id, "conflicting_labels", detail)
        return []
    for item in copies[1:]:
        skip_log.skip(item.id, "duplicate", f"It is a copy of {quoted(first.id)}.")
    grouped = next((item for item in copies if item.group), first)
    return [replace(first, group=grouped.group, photo=grouped.photo)]


class _JoinedNames(dict[str, str]):
    """Names that turn out to mean one thing. Each leads, in steps, to the first of them."""

    def join(self, names: list[str]) -> None:
        roots = sorted(set(map(self.root, names)))
        self.update((name, roots[0]) for name in [*names, *roots] if name != roots[0])

    def root(self, name: str) -> str:
        while name in self:
            name = self[name]
        return name
