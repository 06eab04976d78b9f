"""The chosen source's entries, with an account of everything else in the dataset."""

from dataclasses import replace

from maxgrad.datasets.detection.candidates import Candidate
from maxgrad.datasets.detection.choice import Chosen
from maxgrad.datasets.detection.clues import are_batches, is_one_to_one
from maxgrad.datasets.entries import Entry, Labelled
from maxgrad.datasets.formats.class_folders import ClassFolders
from maxgrad.datasets.formats.label_rows import MOST_CHOICES
from maxgrad.datasets.items import LabelOrigin
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.names import (
    base_of,
    clean_label,
    folder_of,
    quoted,
    shared_folder,
    split_mentioned,
)


def labelled_by(chosen: Chosen, finder: Finder, whole_tree: bool) -> Labelled:
    """`whole_tree`: every image belongs to the dataset, and not just those that a file names."""
    source, log = chosen.source, finder.tree.work.skip_log
    if isinstance(source, ClassFolders):
        return _by_folders(source, LabelOrigin(choices=tuple(chosen.others)), finder)
    log.absorb(source.matched.skip_log)
    if whole_tree:
        _skip_other_images(finder, source.matched.named, "No label file names it.")
    choices = (*source.origin.choices, *chosen.others)[:MOST_CHOICES]
    origin = replace(source.origin, files=tuple(source.files), choices=choices)
    entries = _with_folder_splits(source.matched.entries)
    names = _folder_names_of_codes(source)
    return Labelled(source.format, entries, set(source.declared), names, origin)


def _by_folders(folders: ClassFolders, origin: LabelOrigin, finder: Finder) -> Labelled:
    tree = finder.tree
    log = tree.work.skip_log
    for name in folders.masks:
        log.skip(name, "unlabelled", "It is among its class's masks or annotations.")
    used = {entry.name for entry in folders.entries}
    _skip_other_images(finder, used.union(folders.masks), "It is in no class folder.")
    if folders.nested:
        log.warn(
            "nested_class",
            f"{quoted(folders.nested)} is taught as one class, though it holds only folders. "
            "If those are the classes, give it as 'dataset.image_folder'.",
        )
    images = set(tree.images)
    for name in tree.files:
        if name not in images and folders.holds(name):
            log.skip(name, "not_an_image", "The file is not an image that can be read.")
    return Labelled(folders.format, folders.entries, folders.classes, origin=origin)


def _skip_other_images(finder: Finder, used: set[str], why: str) -> None:
    log = finder.tree.work.skip_log
    for name in finder.tree.images:
        if not name.startswith(finder.within):
            log.skip(name, "excluded", "It lies outside 'dataset.image_folder'.")
        elif name not in used:
            log.skip(name, "unlabelled", why)


def _folder_names_of_codes(source: Candidate) -> dict[str, str]:
    """With `cat/1.jpg 0` and `dog/2.jpg 1`, the classes 0 and 1 are called cat and dog."""
    if not source.is_generic or not all(map(str.isdecimal, source.classes)):
        return {}
    places = {(entry.label, base_of(folder_of(entry.id))) for entry in source.matched.entries}
    pairs = {(code, clean_label(folder)) for code, folder in places}
    names = {name for _, name in pairs}
    are_words = all(name and not name.isdecimal() for name in names)
    return dict(pairs) if are_words and is_one_to_one(pairs) and not are_batches(names) else {}


def _with_folder_splits(entries: list[Entry]) -> list[Entry]:
    """If the label files set no splits apart, folders such as `train2017/` and `val2017/` do."""
    if len({entry.split for entry in entries}) > 1:
        return entries
    start = len(shared_folder(entry.id for entry in entries))

    def top_folder(entry: Entry) -> str:
        return folder_of(entry.id[start:]).partition("/")[0]

    splits = {name: split_mentioned(name) for name in set(map(top_folder, entries))}
    found = set(splits.values())
    if None in found or len(found) < 2 or any(entry.label in splits for entry in entries):
        return entries
    return [replace(entry, split=splits[top_folder(entry)]) for entry in entries]
