"""The chosen source's entries, with an account of everything else in the dataset."""

from dataclasses import replace

from maxgrad.datasets.detection.candidates import Candidate
from maxgrad.datasets.detection.choice import Chosen
from maxgrad.datasets.detection.clues import is_one_to_one
from maxgrad.datasets.entries import Entry, Labelled
from maxgrad.datasets.formats.class_folders import PathLabels
from maxgrad.datasets.formats.folder_names import are_batches
from maxgrad.datasets.formats.label_rows import MOST_CHOICES
from maxgrad.datasets.items import LabelOrigin
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.masks.pixels import look_like_masks
from maxgrad.datasets.paths import base_of, folder_of, shared_folder, split_mentioned
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import clean_label, listed, quoted

# Fewer test images than this may all be of one class by chance.
_FEW_TEST_IMAGES = 5
_MASK = "mask", "It is a mask or a preview of another image."


def labelled_by(chosen: Chosen, finder: Finder, whole_tree: bool) -> Labelled:
    """`whole_tree`: every image belongs to the dataset, and not just those that a file names."""
    source, log = chosen.source, finder.tree.work.skip_log
    if isinstance(source, PathLabels):
        return _by_paths(source, chosen, finder)
    log.absorb(source.matched.skip_log)
    entries = source.matched.entries
    if whole_tree:
        entries = _without_masks(entries, finder)
        _skip_other_images(finder, source.matched.named, "No label file names it.")
    _warn_of_dummy_test_labels(entries, log)
    choices = (*source.origin.choices, *chosen.others)[:MOST_CHOICES]
    origin = replace(source.origin, files=tuple(source.files), choices=choices)
    names = _folder_names_of_codes(source)
    return Labelled(
        source.format, _with_folder_splits(entries), set(source.declared), names, origin
    )


def _by_paths(paths: PathLabels, chosen: Chosen, finder: Finder) -> Labelled:
    tree, log = finder.tree, finder.tree.work.skip_log
    entries = list(paths.entries) if paths.paths else _with_folder_splits(paths.entries)
    used = {entry.name for entry in entries}
    for extra in chosen.extras:
        more = [e for e in extra.matched.entries if e.source is tree and e.name not in used]
        entries += (entry for entry in more if entry.label in paths.classes)
        used.update(entry.name for entry in more if entry.label in paths.classes)
    why = "It is in no class folder." if paths.paths else "Its name has no class in it."
    _skip_other_images(finder, used, why)
    _warn_of_doubts(paths, chosen.is_guess, log)
    images = set(tree.images)
    for name in tree.files:
        if name not in images and paths.holds(name):
            log.skip(name, "not_an_image", "The file is not an image that can be read.")
    files = tuple(name for extra in chosen.extras for name in extra.files)
    choices = tuple(filter(None, (paths.other_level, *chosen.others)))[:MOST_CHOICES]
    return Labelled(
        paths.format, entries, paths.classes, origin=LabelOrigin(files, choices=choices)
    )


def _warn_of_doubts(paths: PathLabels, is_guess: bool, log: SkipLog) -> None:
    example = paths.entries[0]
    if not paths.paths:
        log.warn(
            "labels_from_file_names",
            f"The classes were taken from the file names: {quoted(example.id)} is "
            f"{quoted(example.label)}. If that is wrong, give class folders or a label file.",
        )
    elif paths.nested:
        log.warn(
            "nested_class",
            f"{quoted(paths.nested)} is taught as one class, though it holds only folders. If "
            "those are the classes, give it as 'dataset.image_folder', or set 'dataset.format' "
            "to 'subfolders' to read the folders inside every class.",
        )
    elif is_guess and paths.has_classes and are_batches(paths.classes):
        log.warn(
            "folders_like_batches",
            f"The folders {listed(sorted(paths.classes), 5)} are taught as classes, though they "
            "look like batches. If they are, give a label file as 'dataset.labels'.",
        )


def _warn_of_dummy_test_labels(entries: list[Entry], log: SkipLog) -> None:
    labels = [entry.label for entry in entries if entry.split == "test"]
    if len(labels) >= _FEW_TEST_IMAGES and len(set(labels)) == 1:
        log.warn(
            "dummy_test_labels",
            f"All {len(labels):,} test images have the label {quoted(labels[0])}, as in a "
            "placeholder. If it is one, remove those rows or empty their labels.",
        )


def _without_masks(entries: list[Entry], finder: Finder) -> list[Entry]:
    """A script that lists every file lists the masks too. A table of masks alone is meant so."""
    masks = [entry.name for entry in entries if entry.name in finder.masks]
    if not 0 < len(masks) < len(entries) or not look_like_masks(finder.tree, masks):
        return entries
    for name in masks:
        finder.tree.work.skip_log.skip(name, *_MASK)
    return [entry for entry in entries if entry.name not in finder.masks]


def _skip_other_images(finder: Finder, used: set[str], why: str) -> None:
    log = finder.tree.work.skip_log
    for name in finder.tree.images:
        if not name.startswith(finder.within):
            log.skip(name, "excluded", "It lies outside 'dataset.image_folder'.")
        elif name not in used:
            log.skip(name, *(_MASK if name in finder.masks else ("unlabelled", why)))


def _folder_names_of_codes(source: Candidate) -> dict[str, str]:
    """With `cat/1.jpg 0` and `dog/2.jpg 1`, the classes 0 and 1 are called cat and dog."""
    if not (source.is_generic or source.is_per_image) or not all(
        map(str.isdecimal, source.classes)
    ):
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
