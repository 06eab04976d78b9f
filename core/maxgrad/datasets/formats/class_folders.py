"""`<class>/…` or `<split>/<class>/…`, often inside a wrapper folder."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.datasets.formats import folder_outline
from maxgrad.datasets.formats.folder_outline import IMAGE_FOLDERS, Folder, are_batches, outline
from maxgrad.datasets.formats.layout import InPaths
from maxgrad.datasets.formats.reading import Ambiguous, Confidence, NotLabels, Reading, offer
from maxgrad.datasets.items import Entry, Split
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.masks import is_made_from_photos
from maxgrad.datasets.paths import (
    base_of,
    folder_of,
    split_mentioned,
    split_named,
    stem_of,
    suffix_of,
)
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.text import clean_label, listed, means_unlabelled, natural_key, quoted

_MOST_INITIALS = 0.9  # folders are an index if this share of those inside start with their letter
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar")
_ASIDE = re.compile(
    r"unsorted|to[ _-]?(be[ _-])?(sort|label|review)\w*|(new|untitled) folder.*|plots|duplicates",
    re.IGNORECASE,
)

Parents = list[tuple[Folder, Split | None]]
"""The folders that hold the class folders."""


def read(finder: Finder, format: str | None) -> Reading:
    """`format` is None, or the caller's word on which level of folders holds the classes."""
    tree = finder.tree
    if not finder.images:
        raise _no_images(tree)
    top, copy = outline(finder.images, base_of(tree.shown.rstrip("/")))
    if format == "split-folders" or top.holds_splits:
        parents = top.splits()
    else:
        parents = [(top, split_named(top.name))]
        if format is None:
            _refuse_what_is_no_class(top)

    nodes = [node for parent, _ in parents for node in parent.children.values()]
    reading = Reading(confidence=Confidence.POSSIBLE, format=format or "folders")
    reading.choices = _use_subfolders(nodes)
    groups: dict[str, str] = {}
    is_index = format in (None, "subfolders") and _are_initials(nodes)
    if format == "subfolders" or is_index:
        reading.format, reading.choices = "subfolders", [_use(nodes, format="folders")]
        groups = {} if is_index else _groups_of(nodes)
        parents = [i for p, split in parents for n in p.children.values() for i in n.inside(split)]
    elif format is None:
        reading.confidence, reading.doubt = _doubt(nodes, reading.choices)

    may_divide = is_index and any(n.images for p, _ in parents for n in p.children.values())
    for parent, split in parents:
        for label, node in _classes_in(parent, may_divide):
            if label and not means_unlabelled(label):
                if group := groups.get(parent.path):
                    label = f"{group}/{label}"
                    reading.parents[label] = group
                reading.entries += (
                    Entry(name, label, tree, name, split) for name in node.all_images()
                )
    if not reading.entries:
        raise _no_labels()
    reading.named = {entry.name for entry in reading.entries}
    if format is None and not is_index:
        _check_for_other_kinds(reading, nodes, finder.spec.classes)
    _note_the_rest(reading, finder, {parent.path for parent, _ in parents}, copy)
    return reading


def _groups_of(nodes: list[Folder]) -> dict[str, str]:
    """`Moth/` and `Beetle/` are groups of classes. Folders that hold the same classes are not."""
    inner = [(below, node.name) for node in nodes for below, _ in node.inside(None)]
    pairs = {(group, name) for below, group in inner for name in below.children}
    repeats = Counter(Counter(name for _, name in pairs).values())
    outer = {node.name for node in nodes}
    if 2 * repeats[1] <= repeats.total() or are_batches(outer) or folder_outline.are_dates(outer):
        return {}
    return {below.path: clean_label(group) for below, group in inner}


def _check_for_other_kinds(reading: Reading, nodes: list[Folder], asked: list[str] | None) -> None:
    """A folder may hold no class, or a whole group of them."""
    odd = {name for name in reading.classes if is_made_from_photos(name) or _ASIDE.fullmatch(name)}
    odd.update(_mirrors(reading.entries))
    if odd and asked is None:
        reading.doubt = (
            f"{listed(sorted(odd), 5)} may hold unsorted photos, or pictures that were made from "
            "the others. If so, list the real classes in 'dataset.classes'."
        )
        rest = sorted(reading.classes - odd, key=natural_key)
        without = offer(f"Only {listed(rest, 3)}", classes=list(rest))
        reading.choices = [without] * (len(rest) > 1) + reading.choices
    elif reading.choices and not reading.doubt and _groups_of(nodes):
        reading.log.warn(
            "nested_folders",
            "The outer folders are taught as the classes. To teach the folders inside them, with "
            "the outer ones as their groups, set 'dataset.format' to 'subfolders'.",
        )


def _mirrors(entries: list[Entry]) -> list[str]:
    """A class with a namesake for each image of two other classes or more, and nothing else."""
    [(largest, size), *others] = Counter(entry.label for entry in entries).most_common()
    if len(others) < 2 or 2 * size != len(entries):
        return []
    own = {stem_of(entry.name) for entry in entries if entry.label == largest}
    rest = {stem_of(entry.name) for entry in entries if entry.label != largest}
    return [largest] if own == rest and len(own) == size else []


def _classes_in(parent: Folder, may_divide: bool) -> Iterator[tuple[str, Folder]]:
    """In an index, `b/bakery/shop` and `b/bakery/kitchen` are two classes beside `b/barn`."""
    for node in parent.children.values():
        if may_divide and not node.images and not node.holds_splits and node.unwrapped() is node:
            yield from ((clean_label(f"{node.name}/{n}"), c) for n, c in node.children.items())
        else:
            yield clean_label(node.name), node


def _note_the_rest(reading: Reading, finder: Finder, parents: set[str], copy: str | None) -> None:
    """Class folders without images, and the other files in class folders."""
    with_masks = {f"{folder_of(name)}/" for name in finder.masks}
    names = {
        clean_label(base_of(folder))
        for folder in finder.tree.folders
        if folder_of(folder) in parents
        and folder != copy
        and f"{folder}/".startswith(finder.within)
        and not any(other.startswith(f"{folder}/") for other in with_masks)
    }
    divided = {part for label in reading.classes for part in label.split("/")}
    reading.declared = {name for name in names - divided if not means_unlabelled(name)}
    starts = [f"{path}/".lstrip("/") for path in parents]
    for name in sorted(finder.tree.files.keys() - set(finder.tree.images)):
        if any(name.startswith(start) and "/" in name[len(start) :] for start in starts):
            reading.log.skip(name, "not_an_image", "The file is not an image that can be read.")


def _use_subfolders(nodes: list[Folder]) -> list[Choice]:
    """If the folders hold only folders, and those could be classes."""
    inner = [c for node in nodes for below, _ in node.inside(None) for c in below.children.values()]
    inner = [node for node in inner if node.name not in IMAGE_FOLDERS]
    could_be = len({node.name for node in inner}) > 1 and not any(node.images for node in nodes)
    return [_use(inner, format="subfolders")] if could_be else []


def _are_initials(nodes: list[Folder]) -> bool:
    """As in `a/aster` and `b/begonia`."""
    fits = [folder_outline.files_by_initial(n.name, inner) for n in nodes for inner in n.children]
    return not any(node.images for node in nodes) and sum(fits) >= _MOST_INITIALS * len(fits) > 1


def _doubt(nodes: list[Folder], subfolders: list[Choice]) -> tuple[Confidence, str | None]:
    names = {node.name for node in nodes}
    inner = {name for node in nodes for name in node.children}
    hold_the_same = folder_outline.are_subjects(names) and len(inner) < len(names)
    like_batches = f"The folders {listed(sorted(names), 5)} look like batches"
    if (
        subfolders
        and len(names) > 1
        and (are_batches(names) or folder_outline.are_dates(names) or hold_the_same)
    ):
        raise Ambiguous(
            f"{like_batches}, with the classes inside. Set 'dataset.format' to 'subfolders' for "
            "those, or to 'folders' to teach these.",
            [*subfolders, _use(nodes, format="folders")],
        )
    is_index = folder_outline.are_dates(names) or folder_outline.are_subjects(names)
    if (
        (is_index and not all(name.isdecimal() and len(name) < 8 for name in names))
        or are_batches(names)
        or any(n.name.lower() in IMAGE_FOLDERS for n in nodes)
    ):
        detail = f"{like_batches}, cameras or patients. If so, give 'dataset.labels'."
        return Confidence.LAST_RESORT, detail
    # A class that holds only folders, while another class holds none, or the same ones.
    for first in [node for node in nodes if len(node.children) > 1 and not node.images][:1]:
        inside = {name for name in first.children if not split_named(name)}
        others = (node for node in nodes if node.name != first.name)
        if any(not node.children or len(inside & set(node.children)) > 1 for node in others):
            detail = (
                f"{quoted(first.path)} holds only folders. If those are the classes, give it as "
                "'dataset.image_folder', or set 'dataset.format' to 'subfolders' to read the "
                "folders inside every class."
            )
            return Confidence.POSSIBLE, detail
    return Confidence.POSSIBLE, None


def _refuse_what_is_no_class(top: Folder) -> None:
    nodes = list(top.children.values())
    splits = [node for node in nodes if split_mentioned(node.name)]
    inside = [node.unwrapped().children for node in splits]
    several = len({split_mentioned(node.name) for node in splits}) > 1
    repeated = any(
        len(classes.keys() & other.unwrapped().children) > 1
        for node, classes in zip(splits, inside, strict=True)
        for other in nodes
        if other is not node
    )
    if repeated or (several and any(len(classes) > 1 for classes in inside)):
        inner = [node for classes in inside for node in classes.values()]
        raise Ambiguous(
            f"The folders {listed(top.children)} could be classes, or splits with the classes "
            "inside. Set 'dataset.format' to 'split-folders' to read the classes inside "
            f"{listed(node.name for node in splits)}, or to 'folders' to teach these as classes.",
            [_use(inner, format="split-folders"), _use(nodes, format="folders")],
        )
    for node in nodes:
        if node.name.lower() in IMAGE_FOLDERS and len(node.children) > 1:
            raise Ambiguous(
                f"The classes could be {listed(top.children)}, or the folders inside "
                f"{quoted(node.path)}: {listed(node.children, 5)}. For those, give that folder as "
                "'dataset.image_folder'; for the first, set 'dataset.format' to 'folders'.",
                [
                    _use(node.children.values(), image_folder=node.path),
                    _use(nodes, format="folders"),
                ],
            )
    names = {node.name.lower() for node in nodes}
    is_storage = names & IMAGE_FOLDERS and names <= IMAGE_FOLDERS | {"labels", "annotations"}
    if is_storage or (several and len(splits) == len(nodes)):
        raise _no_labels(top.children if len(nodes) > 1 else ())


def _use(nodes: Iterable[Folder], **fields: str) -> Choice:
    names = sorted({node.name for node in nodes}, key=natural_key)
    return offer(f"The folders {listed(names, 3)}", **fields)


def _no_images(tree: Tree[Any]) -> MaxgradError:
    archives = [name for name in tree.files if suffix_of(name) in _ARCHIVE_SUFFIXES]
    advice = "Give a folder or an archive with a folder for each class, or with a label file."
    if archives:
        advice = f"It holds the archives {listed(archives, 3)}: give one of them, or unpack them."
    elif skipped := tree.work.skip_log.skipped().items:
        advice = f"Skipped, for example, {quoted(skipped[0].id)}: {skipped[0].detail}"
    return MaxgradError(Code.NO_IMAGES, f"The dataset has no images. {advice}")


def _no_labels(doubtful: Iterable[str] = ()) -> NotLabels:
    names = listed(doubtful)
    return NotLabels(
        "No labels were found: the images are not in class folders, and no label file names them. "
        "Put each class in a folder of its own, or give a label file as 'dataset.labels'."
        + (f" If {names} are classes, set 'dataset.format' to 'folders'." if names else "")
    )


LAYOUT = InPaths("folders", read, other_names=("split-folders", "subfolders"))
