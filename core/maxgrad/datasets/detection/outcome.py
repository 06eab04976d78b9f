"""Once a reading has won: count the images that it leaves out, and add what their folders say."""

from dataclasses import replace

from maxgrad.datasets.formats.folder_outline import are_batches
from maxgrad.datasets.formats.reading import Reading
from maxgrad.datasets.items import Entry
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.flat_pictures import look_like_masks
from maxgrad.datasets.paths import base_of, folder_of, shared_folder, split_mentioned
from maxgrad.datasets.text import clean_label, quoted

_FEW_TEST_IMAGES = 5  # fewer may all be of one class by chance
_MASK = "mask", "It is a mask or a preview of another image."


def account_for_the_rest(reading: Reading, finder: Finder, whole_tree: bool) -> None:
    """`whole_tree`: every image belongs to the dataset, and not just those that a file names."""
    log = finder.tree.work.skip_log
    log.absorb(reading.log)
    if whole_tree:
        _skip_other_images(reading, finder)
    if reading.files:
        reading.names = reading.names or _folder_names_of_codes(reading)
    if reading.files or reading.kind == "file names":
        reading.entries = _with_folder_splits(reading.entries)
    tested = [entry.label for entry in reading.entries if entry.split == "test" and entry.label]
    if reading.files and len(tested) >= _FEW_TEST_IMAGES and len(set(tested)) == 1:
        log.warn(
            "dummy_test_labels",
            f"All {len(tested):,} test images have the label {quoted(tested[0])}, as in a "
            "placeholder. If it is one, remove those rows or empty their labels.",
        )


def _skip_other_images(reading: Reading, finder: Finder) -> None:
    log = finder.tree.work.skip_log
    # A script that lists every file lists the masks too. A table of masks alone is meant so.
    masks = reading.named & finder.masks
    if 0 < len(masks) < len(reading.named) and look_like_masks(finder.tree, sorted(masks)):
        reading.entries = [entry for entry in reading.entries if entry.name not in masks]
        reading.named -= masks
    why = "It is in no class folder." if reading.kind == "folders" else "Its name has no class."
    why = "No label file names it." if reading.files else why
    for name in finder.tree.images:
        if not name.startswith(finder.within):
            log.skip(name, "excluded", "It lies outside 'dataset.image_folder'.")
        elif name not in reading.named:
            log.skip(name, *(_MASK if name in finder.masks else ("unlabelled", why)))


def _folder_names_of_codes(reading: Reading) -> dict[str, str]:
    """With `cat/1.jpg 0` and `dog/2.jpg 1`, the classes 0 and 1 are called cat and dog."""
    entries = reading.entries if reading.has_codes else []
    found = {(entry.label, base_of(folder_of(entry.id))) for entry in entries if entry.label}
    names = {code: clean_label(folder) for code, folder in found}
    words = {name for name in names.values() if name and not name.isdecimal()}
    return names if len(found) == len(names) == len(words) and not are_batches(words) else {}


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
