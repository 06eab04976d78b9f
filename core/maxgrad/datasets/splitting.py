"""Which images may be taught, and which are held out to test on."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.filtering.ids import suggestion
from maxgrad.datasets.items import Dataset, Item, Partition
from maxgrad.datasets.text import listed, natural_key, quoted

SMALLEST_CLASS_TO_SPLIT = 5  # a smaller class needs all its images for teaching
ENOUGH_PLAIN_PHOTOS = 10  # with as many, a class does without its augmented copies

Group = list[int]


def split_dataset(
    dataset: Dataset,
    holdout: float,
    split_seed: int,
    required: Sequence[str] = (),
) -> Partition:
    """Hold out the test split, else the validation split, else a share of each class.

    Required images join the pool after the split is drawn, so they move no other image.
    """
    items = dataset.items
    wanted = _indices(dataset, required)
    wanted_set = set(wanted)
    groups = _groups(items, _needless_copies(items) - wanted_set)
    warnings: list[Notice] = []
    held = _by_own_split(items, groups, warnings)
    if held is None:
        held = _by_hash(items, groups, holdout, split_seed)
        warnings += _untested(items, groups, held) if holdout else []

    pool: list[int] = []
    held_out: list[int] = []
    for number, group in enumerate(groups):
        asked = [index for index in group if index in wanted_set]
        side = held_out if number in held and not asked else pool
        side += _one_variant(items, group, asked)
    if variants := len(items) - len(pool) - len(held_out):
        detail = (
            f"{variants:,} images are augmented copies or variants of a photo, and are not used."
        )
        warnings.append(Notice(code="variants", detail=detail))
    return Partition(sorted(pool), sorted(held_out), wanted, tuple(warnings))


def _indices(dataset: Dataset, ids: Sequence[str]) -> list[int]:
    index_of = {item.id: index for index, item in enumerate(dataset.items)} if ids else {}
    for id in ids:
        if id not in index_of:
            why = next(
                (f" It was skipped: {s.detail}" for s in dataset.skipped.items if s.id == id), ""
            )
            raise MaxgradError(
                Code.UNKNOWN_IMAGE,
                f"'teacher.include' names {quoted(id)}, which is not among the images used.{why} "
                + suggestion(id, index_of),
            )
    return [index_of[id] for id in dict.fromkeys(ids)]


def _needless_copies(items: Sequence[Item]) -> set[int]:
    plain = Counter(name for item in items if not item.is_augmented for name in _strata(item))
    return {
        index
        for index, item in enumerate(items)
        if item.is_augmented and min(plain[name] for name in _strata(item)) >= ENOUGH_PLAIN_PHOTOS
    }


def _strata(item: Item) -> tuple[str, ...]:
    """Its classes. Photos with none are split as if they were one more class."""
    return item.classes or ("",)


def _groups(items: Sequence[Item], left_out: set[int]) -> list[Group]:
    groups: dict[str | int, Group] = {}
    for index, item in enumerate(items):
        if index not in left_out:
            groups.setdefault(index if item.group is None else item.group, []).append(index)
    return list(groups.values())


def _one_variant(items: Sequence[Item], group: Group, asked: Sequence[int] = ()) -> Group:
    """For each photo and class, the items of one file: all its crops, and no other variant."""
    if len(group) == 1:
        return group
    preferred = [*asked, *sorted(group, key=lambda i: items[i].is_augmented)]
    # Not by `path`: each shard of a large job has its own copy of a file.
    files = {(items[i].photo, items[i].label): items[i].uri for i in reversed(preferred)}
    return [i for i in group if items[i].uri == files[items[i].photo, items[i].label] or i in asked]


def _by_own_split(
    items: Sequence[Item], groups: list[Group], warnings: list[Notice]
) -> set[int] | None:
    splits = {items[i].split for group in groups for i in group}
    name = next((name for name in ("test", "validation") if name in splits), None)
    if name is None or len(splits) == 1:
        return None
    held = {n for n, group in enumerate(groups) if all(items[i].split == name for i in group)}
    others = (group for n, group in enumerate(groups) if n not in held)
    if moved := [items[i].id for group in others for i in group if items[i].split == name]:
        detail = (
            f"{len(moved):,} images of the {name} split, such as {quoted(moved[0])}, are related "
            "to images of another split. Testing on them would flatter the lesson, so "
        )
        detail += "they are not held out." if held else "whole groups are held out instead."
        warnings.append(Notice(code="group_across_splits", detail=detail))
        if not held:
            return None
    classes = [{name for i in group for name in items[i].classes} for group in groups]
    taught = set().union(*(names for n, names in enumerate(classes) if n not in held))
    if untaught := set().union(*classes) - taught:
        held = {n for n in held if not classes[n] & untaught}
        detail = (
            f"These classes are only in the {name} split, so their images may be taught and are "
            f"not tested: {listed(sorted(untaught, key=natural_key))}."
        )
        warnings.append(Notice(code="class_only_held_out", detail=detail))
    return held


def _untested(items: Sequence[Item], groups: list[Group], held: set[int]) -> list[Notice]:
    """Names the classes that are large enough to split, and whose groups allow no split."""
    if len(groups) == len(items):
        return []
    sizes = Counter(c for g in groups for i in _one_variant(items, g) for c in items[i].classes)
    tested = {c for number in held for i in groups[number] for c in items[i].classes}
    names = [c for c, size in sizes.items() if size >= SMALLEST_CLASS_TO_SPLIT and c not in tested]
    detail = (
        "Related images stay on one side of the split, which leaves none of these classes to test "
        f"on: {listed(sorted(names, key=natural_key))}. Add images of other groups, or set "
        "'dataset.group_column' to '' if they are not related."
    )
    return [Notice(code="class_not_held_out", detail=detail)] if names else []


def _by_hash(items: Sequence[Item], groups: list[Group], holdout: float, seed: int) -> set[int]:
    if holdout == 0:
        return set()
    labels = [[c for i in _one_variant(items, g) for c in _strata(items[i])] for g in groups]
    sizes = Counter(label for group in labels for label in group)
    most = {c: size - 1 if size >= SMALLEST_CLASS_TO_SPLIT else 0 for c, size in sizes.items()}
    share = {c: min(most[c], max(1, round(holdout * size))) for c, size in sizes.items()}
    draws = [_draw(seed, items[group[0]]) for group in groups]
    order = sorted(range(len(groups)), key=draws.__getitem__)
    if items[0].labels is not None:  # or a common class's share would be full before a rare one's
        order.sort(key=lambda number: min(sizes[label] for label in labels[number]))

    held: set[int] = set()
    taken = dict.fromkeys(sizes, 0)

    def take_if_within(number: int, limits: dict[str, int]) -> None:
        group = labels[number]
        for label in set(group):
            if taken[label] + group.count(label) > limits[label]:
                return
        held.add(number)
        for label in group:
            taken[label] += 1

    for number in order:
        take_if_within(number, share)
    # A class whose groups are all larger than its share still gets tested.
    if any(share[label] and not taken[label] for label in sizes):
        for number in order:
            if any(share[label] and not taken[label] for label in labels[number]):
                take_if_within(number, most)
    return held


def _draw(seed: int, item: Item) -> bytes:
    return hashlib.sha256(f"{seed}:{item.digest}".encode()).digest()
