"""One item for each picture, under one id."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from maxgrad.datasets.items import Item
from maxgrad.datasets.names import listed, quoted
from maxgrad.datasets.workspace import Workspace

# Of copies in several splits, the one nearest to training stays: the others would leak it.
_KEEP_FIRST = {"train": 0, None: 1, "validation": 2, "test": 3}


def distinct_items(
    items: Sequence[Item], exclude: Sequence[str], work: Workspace
) -> tuple[Item, ...]:
    """In the order of their digests, without the excluded ones, their copies and variants."""
    unmet = dict.fromkeys(exclude)
    kept: list[Item] = []
    groups = _Groups()
    ordered = _with_distinct_ids(sorted(items, key=lambda item: item.digest))
    excluded = _with_variants(set(exclude), ordered)
    for _, run in groupby(ordered, key=lambda item: item.digest):
        copies = list(run)
        if barred := {item.label for item in copies if item.id in excluded}:
            for item in copies:
                unmet.pop(item.id, None)
                if item.label in barred:
                    work.skip_log.skip(item.id, "excluded", "The request leaves this picture out.")
            copies = [item for item in copies if item.label not in barred]
        if len(copies) > 1:
            groups.join([item.group for item in copies if item.group])
            copies = _one_of(copies, work)
        kept += copies
    if unmet:
        work.skip_log.warn(
            "unknown_exclude", f"'dataset.exclude' names no image with {listed(unmet)}."
        )
    return tuple(map(groups.renamed, kept))


def _with_variants(ids: set[str], items: list[Item]) -> set[str]:
    """Another variant of a Roboflow photo would take its place. Its file's other crops stay."""
    if not ids:
        return ids
    variants = [item for item in items if item.group and ".rf." in item.id]
    named = [item for item in variants if item.id in ids]
    photos, files = {(item.group, item.label) for item in named}, {item.path for item in named}
    return ids | {i.id for i in variants if (i.group, i.label) in photos and i.path not in files}


def _with_distinct_ids(items: list[Item]) -> list[Item]:
    """Rows of two shards may share a name, and so may URLs that differ in their queries."""
    digests: dict[str, str] = {}
    shared = {i.id for i in items if digests.setdefault(i.id, i.digest) != i.digest}
    if not shared:
        return items
    return [replace(i, id=f"{i.id}#{i.digest[:12]}") if i.id in shared else i for i in items]


def _one_of(copies: list[Item], work: Workspace) -> list[Item]:
    copies.sort(key=lambda item: (_KEEP_FIRST[item.split], item.id))
    labels = sorted({item.label for item in copies})
    if len(labels) > 1:
        detail = f"The same picture has the labels {listed(labels, 5)}."
        for item in copies:
            work.skip_log.skip(item.id, "conflicting_labels", detail)
        return []
    first = copies[0]
    detail = f"It is a copy of {quoted(first.id)}."
    for item in copies[1:]:
        work.skip_log.skip(item.id, "duplicate", detail)
    return [replace(first, group=next(filter(None, (item.group for item in copies)), None))]


class _Groups:
    """Two groups that share a picture are one."""

    def __init__(self) -> None:
        self._joined: dict[str, str] = {}

    def join(self, names: list[str]) -> None:
        roots = sorted(set(map(self._root, names)))
        self._joined.update((name, roots[0]) for name in [*names, *roots] if name != roots[0])

    def renamed(self, item: Item) -> Item:
        return replace(item, group=self._root(item.group)) if item.group in self._joined else item

    def _root(self, name: str) -> str:
        while name in self._joined:
            name = self._joined[name]
        return name
