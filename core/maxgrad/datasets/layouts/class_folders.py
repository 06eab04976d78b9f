"""`<class>/…` or `<split>/<class>/…`, often inside a wrapper folder."""

from collections.abc import Iterator
from typing import Any

from maxgrad.datasets.entries import Entry
from maxgrad.datasets.names import split_named
from maxgrad.datasets.sources.tree import Tree


def read(tree: Tree[Any]) -> Iterator[Entry]:
    paths = [name.split("/") for name in tree.images]
    depth = 0
    while len(level := {p[depth] for p in paths if len(p) > depth + 1}) == 1 and any(
        len(p) > depth + 2 for p in paths
    ):
        depth += 1
    splits = bool(level) and all(map(split_named, level))
    for name, parts in zip(tree.images, paths, strict=True):
        if len(parts) > depth + splits + 1:
            split = split_named(parts[depth]) if splits else None
            yield Entry(name, parts[depth + splits], tree, name, split)
        else:
            tree.work.ledger.skip(name, "unlabelled", "The image is in no class folder.")
