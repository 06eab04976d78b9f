"""`<class>/…` or `<split>/<class>/…`, often inside a wrapper folder."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from maxgrad.datasets.entries import Entry
from maxgrad.datasets.formats.label_rows import Ambiguous, NotLabels
from maxgrad.datasets.items import Split
from maxgrad.datasets.names import (
    base_of,
    clean_label,
    folder_of,
    listed,
    means_unlabelled,
    quoted,
    split_mentioned,
    split_named,
)
from maxgrad.datasets.sources.tree import Tree

HOLDERS = {"images", "image", "imgs", "img", "jpegimages", "data", "dataset"}
_COMPANIONS = {"masks", "mask", "labels", "annotations", "segmentationclass"}


@dataclass
class _Node:
    """A folder with images somewhere below it."""

    name: str = ""
    path: str = ""
    children: dict[str, "_Node"] = field(default_factory=dict)
    images: list[str] = field(default_factory=list)

    def all_images(self) -> Iterator[str]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield from node.images
            pending += reversed(node.children.values())


@dataclass(frozen=True)
class Folders:
    entries: list[Entry]
    classes: set[str]
    """Every class that has a folder, with images in it or without."""
    paths: tuple[str, ...]
    """The folders that hold the class folders."""
    nested: str | None
    """A class whose own folders may be the real classes."""
    companions: list[str]
    """Masks and the like, which lie in a class's folder and are no examples of it."""


def read(tree: Tree[Any], format: str | None) -> Folders:
    """`format` is None, or the caller's word on whether the first level is classes or splits."""
    top = _outline(tree)
    while len(top.children) == 1 and (only := next(iter(top.children.values()))).children:
        top = only
    copy = _join_copy_of_itself(top, top.name or base_of(tree.shown.rstrip("/")))
    names = list(top.children)
    if format == "split-folders" or (names and all(map(split_named, names))):
        parents = _split_folders(top)
    else:
        if format is None:
            _refuse_what_is_no_class(top)
        parents = [(top, split_named(top.name))]

    nodes = [node for parent, _ in parents for node in parent.children.values()]
    companions = [name for node in nodes for name in _take_companions(node)]
    entries = [
        Entry(name, label, tree, name, split)
        for parent, split in parents
        for node in parent.children.values()
        if (label := clean_label(node.name)) and not means_unlabelled(label)
        for name in node.all_images()
    ]
    if not entries:
        raise _no_labels()
    paths = tuple(parent.path for parent, _ in parents)
    empty = {clean_label(base_of(f)) for f in tree.folders if folder_of(f) in paths and f != copy}
    classes = {name for name in empty if not means_unlabelled(name)} | {e.label for e in entries}
    return Folders(entries, classes, paths, None if format else _nested(nodes), companions)


def _outline(tree: Tree[Any]) -> _Node:
    nodes = {"": _Node()}
    for name in tree.images:
        if (folder := folder_of(name)) not in nodes:
            node = nodes[""]
            for part in folder.split("/"):
                if part not in node.children:
                    node.children[part] = _Node(part, f"{node.path}/{part}".lstrip("/"))
                node = node.children[part]
            nodes[folder] = node
        nodes[folder].images.append(name)
    return nodes[""]


def _join_copy_of_itself(top: _Node, name: str) -> str | None:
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


def _take_companions(node: _Node) -> list[str]:
    """Removes `masks/` from beside `images/`. Beside `hats/`, it stays a kind of its class."""
    if not (node.images or any(name.lower() in HOLDERS for name in node.children)):
        return []
    found = [name for name in node.children if name.lower() in _COMPANIONS]
    return [image for name in found for image in node.children.pop(name).all_images()]


def _nested(nodes: list[_Node]) -> str | None:
    """A class of nothing but folders, where another class has none, or has the same ones."""
    first = next((node for node in nodes if len(node.children) > 1 and not node.images), None)
    if first is None:
        return None
    inside = {name for name in first.children if not split_named(name)}
    odd = any(
        not node.children or (node.name != first.name and len(inside & set(node.children)) > 1)
        for node in nodes
    )
    return first.path if odd else None


def _split_folders(top: _Node) -> list[tuple[_Node, Split | None]]:
    splits = [(_unwrapped(n), s) for n in top.children.values() if (s := split_mentioned(n.name))]

    def is_unsorted(node: _Node, split: Split) -> bool:
        """Loaders want a class folder, so unlabelled test images are put in `test/unknown/`."""
        rest = {name for other, _ in splits if other is not node for name in other.children}
        return (
            split != "train"
            and len(node.children) == 1 < len(rest)
            and not rest & set(node.children)
        )

    return [(node, split) for node, split in splits if not is_unsorted(node, split)]


def _unwrapped(split: _Node) -> _Node:
    """Past `train/train/` and `train/images/`."""
    node = split
    while len(node.children) == 1:
        [only] = node.children.values()
        if only.name.lower() not in {split.name.lower(), *HOLDERS}:
            break
        node = only
    return node


def _refuse_what_is_no_class(top: _Node) -> None:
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
            f"{listed(node.name for node in splits)}, or to 'folders' to teach these as classes."
        )
    names = {node.name.lower() for node in nodes}
    for node in nodes:
        if node.name.lower() in HOLDERS and len(node.children) > 1:
            raise Ambiguous(
                f"The classes could be {listed(top.children)}, or the folders inside "
                f"{quoted(node.path)}: {listed(node.children, 5)}. For those, give that folder as "
                "'dataset.uri'; for the first, set 'dataset.format' to 'folders'."
            )
    if (several and len(splits) == len(nodes)) or (
        names & HOLDERS and names <= HOLDERS | _COMPANIONS
    ):
        raise _no_labels(top.children)


def _no_labels(doubtful: Iterable[str] = ()) -> NotLabels:
    names = listed(doubtful)
    return NotLabels(
        "No labels were found: the images are not in class folders, and no label file names them. "
        "Put each class in a folder of its own, or give a label file as 'dataset.labels'."
        + (f" If {names} are classes, set 'dataset.format' to 'folders'." if names else "")
    )
