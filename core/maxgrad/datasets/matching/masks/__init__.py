"""Masks, trimaps and previews: pictures that are made from a photo, and are no example."""

from typing import Any

from maxgrad.datasets.matching.masks.named import MaskFolders, marked_files
from maxgrad.datasets.matching.masks.unnamed import unnamed_masks
from maxgrad.datasets.paths import folder_of, stem_of
from maxgrad.datasets.sources.tree import Tree


def find_masks(tree: Tree[Any], images: list[str]) -> set[str]:
    by_stem: dict[str, list[str]] = {}
    by_folder: dict[str, list[str]] = {}
    for name in images:
        by_stem.setdefault(stem_of(name), []).append(name)
        by_folder.setdefault(folder_of(name), []).append(name)
    masks = set(MaskFolders(tree, by_stem, by_folder).masks())
    masks = masks.union(marked_files(tree, by_stem, masks))
    return masks.union(unnamed_masks(tree, by_stem, by_folder, masks))
