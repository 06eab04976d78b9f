"""Seeded samples, drawn from the images' names before any of them is opened."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import islice, zip_longest

from maxgrad.contract.dataset import Sample
from maxgrad.datasets.filtering.item_set import ItemSet
from maxgrad.datasets.items import Entry, Item, LabelRecord, Split
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import natural_key

# Each round reranked the files that were skipped. If four in five are, these still fill 99%.
_MOST_ROUNDS = 25

# The classes that are left out only serve the wrong-label screen, so they get a few seconds.
_MOST_OTHER_IMAGES = 1000
_MOST_OTHER_CLASSES = 200  # which leaves five images for each
_MOST_OF_AN_OTHER_CLASS = 30

Group = list[int]


def draw_sample(images: ItemSet, classes: Collection[str], per_class: int, seed: int) -> None:
    """Open images until each class has `per_class` usable ones, or no more that fit."""
    queues = _queues(images, classes, seed)
    for _ in range(_MOST_ROUNDS):
        if not (rows := _next_rows(queues, images.counts(), per_class)):
            return
        images.open(rows)


def draw_other_classes(
    images: ItemSet, classes: Collection[str], used: Sequence[Item], seed: int
) -> tuple[Item, ...]:
    if not classes:
        return ()
    chosen = set(sorted(classes, key=lambda name: _lot(seed, name))[:_MOST_OTHER_CLASSES])
    per_class = min(_MOST_OF_AN_OTHER_CLASS, _MOST_OTHER_IMAGES // len(chosen))
    rows = _next_rows(_queues(images, chosen, seed), Counter(), per_class)
    drawn = {item.digest: item for item in images.open_aside(rows)}
    return tuple(drawn[digest] for digest in sorted(drawn.keys() - {item.digest for item in used}))


def describe_sample(
    images: ItemSet,
    records: Sequence[LabelRecord],
    classes: Collection[str],
    per_class: int | None,
    skip_log: SkipLog,
) -> Sample | None:
    if per_class is None or not (left := len(images.unopened(classes))):
        return None
    records = [record for record in records if record.label in classes]
    totals = Counter(n for r in records for n in ([r.label] if r.labels is None else r.labels))
    skip_log.warn(
        "sampled",
        f"A sample of at most {per_class:,} images of each class was used, and only the sample's "
        f"labels were checked. {left:,} of {len(records):,} images were not opened.",
    )
    by_class = {name: totals[name] for name in sorted(totals, key=natural_key)}
    return Sample(per_class=per_class, total_images=len(records), total_classes=by_class)


def _queues(images: ItemSet, classes: Collection[str], seed: int) -> dict[str, list[Group]]:
    """For each class, its groups of unopened rows in the order in which they are drawn.

    A group's place depends on its own name, so a few new files change little of the sample.
    """
    groups: dict[str, dict[str, Group]] = defaultdict(lambda: defaultdict(list))
    for row in images.unopened(classes):
        entry = images.entries[row]
        groups[entry.label][_group_of(entry)].append(row)
    begun = {_group_of(images.entries[row]) for row in images.opened}

    def in_order(by_name: Mapping[str, Group]) -> list[Group]:
        for group in by_name.values():
            if len(group) > 1:  # It may be too large to draw whole.
                group.sort(key=lambda row: _lot(seed, images.entries[row].name))
        splits: dict[Split | None, list[Group]] = defaultdict(list)
        for name in sorted(by_name.keys() - begun, key=lambda name: _lot(seed, name)):
            splits[images.entries[by_name[name][0]].split].append(by_name[name])
        return [by_name[name] for name in sorted(by_name.keys() & begun)] + _interleaved(splits)

    return {label: in_order(by_name) for label, by_name in groups.items()}


def _interleaved(splits: Mapping[Split | None, list[Group]]) -> list[Group]:
    """Any first part holds the splits in their proportions, and starts with one of each."""
    if len(splits) == 1:
        return next(iter(splits.values()))
    ranked = [
        (rank / len(groups), split != "train", split or "", group)
        for split, groups in splits.items()
        for rank, group in enumerate(groups)
    ]
    return [each[-1] for each in sorted(ranked)]


def _next_rows(queues: dict[str, list[Group]], counts: Counter[str], per_class: int) -> list[int]:
    """Take from the queues what each class has room for."""
    rows: list[int] = []
    for label, queue in queues.items():
        room = per_class - counts[label]
        if room <= 0:
            continue
        left = []
        for group in queue:
            if len(group) <= room:
                rows += group
                room -= len(group)
            else:
                left.append(group)
        if 2 * room > per_class:
            # Whole groups do not fill half of the sample, so the large ones each give a part.
            turns = (row for turn in zip_longest(*left) for row in turn if row is not None)
            taken = set(islice(turns, room))
            rows += taken
            left = [rest for group in left if (rest := [r for r in group if r not in taken])]
        queues[label] = left
    return sorted(rows)


def _group_of(entry: Entry) -> str:
    return entry.group or entry.photo or entry.id


def _lot(seed: int, name: str) -> bytes:
    return hashlib.blake2s(f"{seed}:{name}".encode(errors="replace")).digest()
