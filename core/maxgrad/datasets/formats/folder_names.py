"""Folders whose names say how the images are stored, and nothing of their class."""

import re
from collections.abc import Collection

from maxgrad.datasets.paths import split_mentioned, words_in

IMAGE_FOLDERS = {"images", "image", "imgs", "img", "jpegimages", "data", "dataset"}
_BATCH_WORDS = IMAGE_FOLDERS | {
    *("part", "batch", "chunk", "shard", "set", "subset", "fold", "split", "folder", "dir"),
    *("archive", "zip", "disk", "vol", "volume", "upload", "export", "photos", "pics", "files"),
    *("cam", "camera", "site", "session", "run", "roll", "plate", "scan", "video", "clip", "seq"),
}
_YEAR_OR_DATE = re.compile(r"(19|20)\d\d([-_.]?\d\d){0,2}")
_SUBJECT = re.compile(r"(patient|subject|participant|case)[\W_]*\d+|[1-9]\d{3,}", re.I)
_INITIALS = re.compile(r"([^\W\d_])(?:-([^\W\d_]))?")


def are_batches(folders: Collection[str]) -> bool:
    """As `part1` and `part2` are, or `train` and `images`. `grade_1` and `grade_2` are not."""
    if all(split_mentioned(name) or name.lower() in IMAGE_FOLDERS for name in folders):
        return True
    # Without numbers and single letters, `site_a` and `site_b` are one name.
    names = {tuple(w for w in words_in(name) if w[1:] and not w.isdecimal()) for name in folders}
    return len(names) == 1 < len(folders) and all(map(_ends_in_batch_number, folders))


def _ends_in_batch_number(name: str) -> bool:
    """The last number counts what the word before it says: `images_part_2`, `grade_2_images`."""
    words = words_in(name)
    numbers = [at for at, word in enumerate(words) if at and (word.isdecimal() or not word[1:])]
    counted = words[numbers[-1] - 1 : numbers[-1]] if numbers else words[-1:]
    return bool(_BATCH_WORDS.intersection(counted))


def are_dates(folders: Collection[str]) -> bool:
    return all(map(_YEAR_OR_DATE.fullmatch, folders))


def are_subjects(folders: Collection[str]) -> bool:
    """As `patient_7` and `10253` are. They may be classes, unless each holds the same folders."""
    return all(map(_SUBJECT.fullmatch, folders))


def files_by_initial(folder: str, inner: str) -> bool:
    """As `a` and `A-F` do for `aster`. The letter `a` does not for its variant `a_2`."""
    initials = _INITIALS.fullmatch(folder.casefold())
    first_word = next(iter(words_in(inner)), "")
    if not initials or len(first_word) < 2:
        return False
    return initials[1] <= first_word[0] <= (initials[2] or initials[1])
