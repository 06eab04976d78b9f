"""What the names of files and folders suggest. `choice` weighs these clues."""

import re
from collections.abc import Collection

from maxgrad.datasets.detection.candidates import Candidate
from maxgrad.datasets.formats.tables.headings import LABEL_HEADINGS
from maxgrad.datasets.paths import HELD_OUT, base_of, split_named, split_of_file, suffix_of

_STANDARD_NAME = re.compile(
    r"(metadata\.(csv|jsonl|parquet)|_classes\.csv|labels\.(?!txt)\w+|annotations\.xml)", re.I
)
_SPLIT_LIST = re.compile(r"(^|/)imagesets/|(partition|train.?test.?split)[^/]*$", re.I)
_EXAMPLE_NAME = re.compile(r"sample|example|template", re.I)
# So few images may each be of another class.
_FEW_IMAGES = 5


def is_plain_text(name: str) -> bool:
    """Datasets keep all sorts of things in .txt files, so these are trusted least."""
    return suffix_of(name) in (".txt", ".lst", ".list") and not name.endswith("*.txt")


def has_standard_name(name: str) -> bool:
    """Is this a name that only a label file has, such as `labels.csv` or `annotations.xml`?"""
    return bool(_STANDARD_NAME.fullmatch(base_of(name)))


def is_named_as_main(name: str) -> bool:
    """As `train.csv` and `my_labels.csv` are, and `test.csv` and `info.csv` are not."""
    return split_of_file(name) == "train" or "label" in base_of(name).lower()


def is_held_out(candidate: Candidate) -> bool:
    return all(split_of_file(name) in HELD_OUT for name in candidate.files)


def holds_main_labels(candidates: list[Candidate], instead_of: str) -> bool:
    """Do the candidates label the dataset, whatever the file `instead_of` may say?"""
    main = [found for found in candidates if found.certain and not is_held_out(found)]
    if not is_named_as_main(instead_of):
        return bool(main)
    return any(
        found.column is None
        or found.column in LABEL_HEADINGS
        or any(map(is_named_as_main, found.files))
        for found in main
    )


def calls_itself_labels(candidate: Candidate) -> bool:
    """By its column or its name. Side tables have a `type` or `category`, but seldom a `label`."""
    if candidate.column is None or candidate.column.startswith(("label", "class", "target")):
        return True
    return any(split_of_file(name) or "label" in base_of(name).lower() for name in candidate.files)


def are_notes(files: Candidate) -> bool:
    """Files beside each image whose values never repeat, or whose field is a mere `category`."""
    if len(files.classes) == len(files.matched.entries) > _FEW_IMAGES:
        return True
    return files.column is not None and not files.column.startswith(("label", "class", "cls"))


def lacks_label_column_of(candidate: Candidate, other: Candidate) -> bool:
    """As `test.csv` (id, site) does beside `train.csv` (id, site, label)."""
    if candidate.column not in other.other_columns:
        return False
    if other.column in {candidate.column, *candidate.other_columns}:
        return False
    is_lesser = is_named_as_main(other.name) or not is_named_as_main(candidate.name)
    return is_held_out(candidate) or (other.certain and is_lesser)


def is_placeholder(candidate: Candidate) -> bool:
    """A test or sample file with the same dummy label in every row."""
    name = candidate.name
    return (
        candidate.is_generic
        and len(candidate.classes) == 1 < len(candidate.matched.entries)
        and (split_of_file(name) == "test" or bool(_EXAMPLE_NAME.search(base_of(name))))
    )


def extends(guess: Candidate, certain: list[Candidate]) -> bool:
    """Does the guess label other images, and mostly with the same classes?"""
    classes = {label for found in certain for label in found.classes}
    if len(guess.classes & classes) <= len(guess.classes) / 2:
        return False
    if any(guess.matched.named & found.matched.named for found in certain):
        return False
    # Any two columns of small numbers share values, so numbers need the same heading too.
    return not all(map(str.isdecimal, guess.classes)) or any(
        (found.format, found.column) == (guess.format, guess.column) for found in certain
    )


def is_split_list(candidate: Candidate) -> bool:
    """`1.jpg train`; or `1.jpg 0` in a file such as `train_test_split.txt` or `ImageSets/…`."""
    if not candidate.is_generic:
        return False
    if len(candidate.classes) > 1 and all(map(split_named, candidate.classes)):
        return True
    return candidate.classes <= {"-1", "0", "1", "2"} and bool(_SPLIT_LIST.search(candidate.name))


def is_one_to_one(pairs: Collection[tuple[str, str]]) -> bool:
    return len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})
