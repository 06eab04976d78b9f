"""What a dataset holds, and whether that is enough to teach."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetReport, Skipped
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import Dataset, Split, UnreadableImage
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed, natural_key, quoted

_MOST_LABEL_FILES = 20


def class_names(dataset: Dataset) -> list[str]:
    return sorted({name for item in dataset.items for name in item.classes}, key=natural_key)


def describe(dataset: Dataset) -> DatasetReport:
    classes = Counter(name for item in dataset.items for name in item.classes)
    splits = Counter(item.split for item in dataset.items)
    return DatasetReport(
        **dict(dataset.pictures),
        format=dataset.format,
        classes={name: classes[name] for name in sorted(classes, key=natural_key)},
        images=len(dataset.items),
        splits={split: splits[split] for split in get_args(Split) if splits[split]},
        skipped=dataset.skipped,
        label_files=list(dataset.origin.files[:_MOST_LABEL_FILES]),
        label_column=dataset.origin.label_column,
        group_column=dataset.origin.group_column,
        choices=list(dataset.origin.choices),
        reading=dataset.origin.fields,
        class_groups=dataset.class_groups,
        empty_images=sum(not item.classes for item in dataset.items),
        sample=dataset.sample,
        digest=_digest(dataset),
    )


def _digest(dataset: Dataset) -> str:
    lines = "".join(
        f"{item.digest} {item.label}{''.join(map(str, item.objects))}\n" for item in dataset.items
    )
    return hashlib.sha256(lines.encode()).hexdigest()


def drop_unreadable(dataset: Dataset, faults: Mapping[int, UnreadableImage]) -> Dataset:
    """The dataset without the items at these indices, which join the skipped ones."""
    if not faults:
        return dataset
    skip_log = SkipLog(dataset.skipped)
    for index in sorted(faults):
        skip_log.skip(dataset.items[index].id, faults[index].code, faults[index].detail)
    items = tuple(item for index, item in enumerate(dataset.items) if index not in faults)
    warn_of_lost_classes(
        set(class_names(dataset)) - {name for item in items for name in item.classes}, skip_log
    )
    warnings = (*dataset.warnings, *skip_log.warnings)
    return teachable(replace(dataset, items=items, skipped=skip_log.skipped(), warnings=warnings))


def warn_of_lost_classes(names: set[str], skip_log: SkipLog) -> None:
    if names:
        lost = listed(sorted(names, key=natural_key), 50)
        skip_log.warn(
            "empty_class", f"These classes have no usable image, and are left out: {lost}."
        )


def teachable(dataset: Dataset) -> Dataset:
    classes = class_names(dataset)
    if len(classes) < 2 and Code.MISSING_EXTRA in dataset.skipped.by_code:
        detail = next(i.detail for i in dataset.skipped.items if i.code == Code.MISSING_EXTRA)
        raise MaxgradError(Code.MISSING_EXTRA, detail)
    codes = "label_file_ignored", "several_labels"
    unused = [notice.detail for notice in dataset.warnings if notice.code in codes]
    if not classes:
        advice = _losses(dataset.skipped) or " Give class folders, or a label file and its images."
        advice += "".join(f" {detail}" for detail in unused[:1])
        raise MaxgradError(Code.NO_IMAGES, f"The dataset has no images that can be used.{advice}")
    if len(classes) == 1 and dataset.items[0].labels is None:
        advice = unused[0] if unused else "Add the images of another class."
        raise MaxgradError(
            Code.ONE_CLASS,
            f"The dataset has only one class, {quoted(classes[0])}, and a lesson needs at least "
            f"two. {advice}{_losses(dataset.skipped)}",
        )
    left = set(classes)
    groups = {name: [c for c in own if c in left] for name, own in dataset.class_groups.items()}
    return replace(dataset, class_groups={name: own for name, own in groups.items() if own})


def _losses(skipped: Skipped) -> str:
    if not skipped.items:
        return ""
    counts = ", ".join(f"{count:,} {code}" for code, count in skipped.by_code.items())
    example = max(skipped.items, key=lambda item: skipped.by_code[item.code])
    return f" Skipped: {counts}. For example {quoted(example.id)}: {example.detail}"
