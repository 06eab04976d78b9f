"""`<class>/…` or `<split>/<class>/…`, often inside a wrapper folder."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.datasets.entries import Entry
from maxgrad.datasets.formats.folder_names import (
    IMAGE_FOLDERS,
    are_batches,
    are_dates,
    are_subjects,
    files_by_initial,
)
from maxgrad.datasets.formats.label_rows import Ambiguous, NotLabels, offer
from maxgrad.datasets.items import Split
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.paths import base_of, folder_of, split_mentioned, split_named, suffix_of
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.text import clean_label, listed, means_unlabelled, natural_key, quoted

_LABEL_FOLDERS = {"labels", "annotations"}
# Folders are an index if this share of the folders inside start with their letter.
_MOST_INITIALS = 0.9
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar")


@dataclass
class _Folder:
    """A folder with images somewhere below it."""

    name: str = ""
    path: str = ""
    children: dict[str, "_Folder"] = field(default_factory=dict)
    images: list[str] = field(default_factory=list)

    def all_images(self) -> Iterator[str]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield from node.images
            pending += reversed(node.children.values())


@dataclass(frozen=True)
class PathLabels:
    """The labels that the images' own paths give."""

    format: str
    entries: list[Entry]
    classes: set[str]
    """Every class that has a folder, with images in it or without."""
    paths: tuple[str, ...] = ()
    """The folders that hold the class folders."""
    nested: str | None = None
    """A class whose own folders may be the real classes."""
    other_level: Choice | None = None
    """The folders above or below the classes, if those could be the classes too."""

    @cached_property
    def has_classes(self) -> bool:
        return len({entry.label for entry in self.entries}) > 1

    @property
    def choice(self) -> Choice:
        names = listed(sorted(self.classes, key=natural_key), 3)
        return offer(f"The {'folders' if self.paths else 'file names'} {names}", format=self.format)

    def holds(self, name: str) -> bool:
        """Does this file lie in one of the class folders?"""
        starts = (f"{path}/".lstrip("/") for path in self.paths)
        return any(name.startswith(start) and "/" in name[len(start) :] for start in starts)


def read(finder: Finder, format: str | None) -> PathLabels:
    """`format` is None, or the caller's word on which level of folders holds the classes."""
    tree = finder.tree
    if not finder.images:
        raise _no_images(tree)
    top = _outline(finder.images)
    while len(top.children) == 1 and (only := next(iter(top.children.values()))).children:
        top = only
    copy = _join_copy_of_itself(top, top.name or base_of(tree.shown.rstrip("/")))
    if format == "split-folders" or _holds_splits(top):
        parents = _split_folders(top)
    else:
        if format is None:
            _refuse_what_is_no_class(top)
        parents = [(top, split_named(top.name))]

    nodes = [node for parent, _ in parents for node in parent.children.values()]
    other_level = _use_subfolders(nodes)
    is_index = format in (None, "subfolders") and _are_initials(nodes)
    if format == "subfolders" or is_index:
        format, other_level = "subfolders", _use_folders({n.name for n in nodes}, format="folders")
        parents = [
            inner
            for parent, split in parents
            for node in parent.children.values()
            for inner in _one_level_down(node, split)
        ]
    elif format is None and other_level:
        _refuse_batches_of_classes(nodes, other_level)
    may_divide = is_index and any(n.images for p, _ in parents for n in p.children.values())
    entries = [
        Entry(name, label, tree, name, split)
        for parent, split in parents
        for own_name, node in _classes_in(parent, may_divide)
        if (label := clean_label(own_name)) and not means_unlabelled(label)
        for name in node.all_images()
    ]
    if not entries:
        raise _no_labels()
    paths = tuple(parent.path for parent, _ in parents)
    labels = {entry.label for entry in entries}
    divided = {label.partition("/")[0] for label in labels}
    classes = (_empty_classes(finder, set(paths), copy) - divided) | labels
    nested = None if format else _nested(nodes)
    return PathLabels(format or "folders", entries, classes, paths, nested, other_level)


def _classes_in(parent: _Folder, may_divide: bool) -> Iterator[tuple[str, _Folder]]:
    """In an index, `b/bakery/shop` and `b/bakery/kitchen` are two classes beside `b/barn`."""
    for node in parent.children.values():
        if may_divide and not node.images and not _holds_splits(node) and _unwrapped(node) is node:
            yield from ((f"{node.name}/{name}", inner) for name, inner in node.children.items())
        else:
            yield node.name, node


def _empty_classes(finder: Finder, parents: set[str], copy: str | None) -> set[str]:
    with_masks = {f"{folder_of(name)}/" for name in finder.masks}
    names = (
        clean_label(base_of(folder))
        for folder in finder.tree.folders
        if folder_of(folder) in parents
        and folder != copy
        and f"{folder}/".startswith(finder.within)
        and not any(other.startswith(f"{folder}/") for other in with_masks)
    )
    return {name for name in names if not means_unlabelled(name)}


def _holds_splits(folder: _Folder) -> bool:
    return bool(folder.children) and all(map(split_named, folder.children))


def _one_level_down(node: _Folder, split: Split | None) -> list[tuple[_Folder, Split | None]]:
    inner = _unwrapped(node)
    return _split_folders(inner) if _holds_splits(inner) else [(inner, split)]


def _use_subfolders(nodes: list[_Folder]) -> Choice | None:
    """If the folders hold only folders, and those could be classes."""
    inner = {
        name
        for node in nodes
        for below, _ in _one_level_down(node, None)
        for name in below.children
    }
    inner -= IMAGE_FOLDERS
    if len(inner) < 2 or any(node.images for node in nodes):
        return None
    return _use_folders(inner, format="subfolders")


def _are_initials(nodes: list[_Folder]) -> bool:
    """As in `a/aster` and `b/begonia`."""
    fits = [files_by_initial(node.name, inner) for node in nodes for inner in node.children]
    return not any(node.images for node in nodes) and sum(fits) >= _MOST_INITIALS * len(fits) > 1


def _refuse_batches_of_classes(nodes: list[_Folder], subfolders: Choice) -> None:
    names = {node.name for node in nodes}
    inner = {name for node in nodes for name in node.children}
    hold_the_same = are_subjects(names) and len(inner) < len(names)
    if len(names) > 1 and (are_batches(names) or are_dates(names) or hold_the_same):
        raise Ambiguous(
            f"The folders {listed(sorted(names), 5)} look like batches, with the classes inside. "
            "Set 'dataset.format' to 'subfolders' for those, or to 'folders' to teach these.",
            [subfolders, _use_folders(names, format="folders")],
        )


def _outline(images: list[str]) -> _Folder:
    nodes = {"": _Folder()}
    for name in images:
        if (folder := folder_of(name)) not in nodes:
            node = nodes[""]
            for part in folder.split("/"):
                if part not in node.children:
                    node.children[part] = _Folder(part, f"{node.path}/{part}".lstrip("/"))
                node = node.children[part]
            nodes[folder] = node
        nodes[folder].images.append(name)
    return nodes[""]


def _join_copy_of_itself(top: _Folder, name: str) -> str | None:
    """Kaggle downloads often hold themselves once more, as `cells/cells/`. Gives that path."""
    copy = top.children.get(name)
    if not (copy and len(copy.children) > 1 and set(copy.children) <= set(top.children) - {name}):
        return None
    pending = [(top, top.children.pop(name))]
    while pending:
        node, twin = pending.pop()
        node.images += twin.images
        for child in twin.children.values():
            if (own := node.children.setdefault(child.name, child)) is not child:
                pending.append((own, child))
    return copy.path


def _nested(nodes: list[_Folder]) -> str | None:
    """A class that holds only folders, while another class holds none, or the same ones."""
    first = next((node for node in nodes if len(node.children) > 1 and not node.images), None)
    if first is None:
        return None
    inside = {name for name in first.children if not split_named(name)}
    odd = any(
        not node.children or (node.name != first.name and len(inside & set(node.children)) > 1)
        for node in nodes
    )
    return first.path if odd else None


def _split_folders(top: _Folder) -> list[tuple[_Folder, Split | None]]:
    splits = [(_unwrapped(n), s) for n in top.children.values() if (s := split_mentioned(n.name))]

    def is_unsorted(node: _Folder, split: Split) -> bool:
        """Loaders want a class folder, so unlabelled test images are put in `test/unknown/`."""
        rest = {name for other, _ in splits if other is not node for name in other.children}
        return (
            split != "train"
            and len(node.children) == 1 < len(rest)
            and not rest & set(node.children)
        )

    return [(node, split) for node, split in splits if not is_unsorted(node, split)]


def _unwrapped(split: _Folder) -> _Folder:
    """Past `train/train/` and `train/images/`."""
    node = split
    while len(node.children) == 1:
        [only] = node.children.values()
        if only.name.lower() not in {split.name.lower(), *IMAGE_FOLDERS}:
            break
        node = only
    return node


def _refuse_what_is_no_class(top: _Folder) -> None:
    nodes = list(top.children.values())
    splits = [node for node in nodes if split_mentioned(node.name)]
    inside = [set(_unwrapped(node).children) for node in splits]
    several = len({split_mentioned(node.name) for node in splits}) > 1
    repeated = any(
        len(classes & set(_unwrapped(other).children)) > 1
        for node, classes in zip(splits, inside, strict=True)
        for other in nodes
        if other is not node
    )
    if repeated or (several and any(len(classes) > 1 for classes in inside)):
        raise Ambiguous(
            f"The folders {listed(top.children)} could be classes, or splits with the classes "
            "inside. Set 'dataset.format' to 'split-folders' to read the classes inside "
            f"{listed(node.name for node in splits)}, or to 'folders' to teach these as classes.",
            [
                _use_folders(set().union(*inside), format="split-folders"),
                _use_folders(top.children, format="folders"),
            ],
        )
    names = {node.name.lower() for node in nodes}
    for node in nodes:
        if node.name.lower() in IMAGE_FOLDERS and len(node.children) > 1:
            raise Ambiguous(
                f"The classes could be {listed(top.children)}, or the folders inside "
                f"{quoted(node.path)}: {listed(node.children, 5)}. For those, give that folder as "
                "'dataset.image_folder'; for the first, set 'dataset.format' to 'folders'.",
                [
                    _use_folders(node.children, image_folder=node.path),
                    _use_folders(top.children, format="folders"),
                ],
            )
    if (several and len(splits) == len(nodes)) or (
        names & IMAGE_FOLDERS and names <= IMAGE_FOLDERS | _LABEL_FOLDERS
    ):
        raise _no_labels(top.children if len(nodes) > 1 else ())


def _use_folders(names: Iterable[str], **fields: str) -> Choice:
    return offer(f"The folders {listed(sorted(names, key=natural_key), 3)}", **fields)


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
