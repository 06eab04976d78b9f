"""What the names of files, classes and splits mean."""

import os
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from maxgrad.datasets.items import Split

_SPLIT_WORDS: dict[str, Split] = {
    "train": "train",
    "training": "train",
    "val": "validation",
    "valid": "validation",
    "validation": "validation",
    "dev": "validation",
    "test": "test",
    "testing": "test",
    "eval": "test",
}
HELD_OUT: tuple[Split, ...] = ("validation", "test")
_CLUTTER = {"__macosx", "__pycache__", "@eadir", "$recycle.bin", "system volume information"}
_CLUTTER |= {"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r"}
_CLUTTER |= {"__results___files"}  # the plots of a Kaggle notebook
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_INVISIBLE = re.compile(r"[\ufeff\u200b\ufffe\uffff]")


def split_named(word: str) -> Split | None:
    return _SPLIT_WORDS.get(word.strip().lower())


@lru_cache(maxsize=4096)
def split_mentioned(path: str) -> Split | None:
    """The split that a path such as `instances_val2017.json` or `train/labels.csv` names."""
    for part in reversed(path.split("/")):
        words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", part)
        splits = {split for word in words if (split := split_named(word))}
        if splits:
            return splits.pop() if len(splits) == 1 else None
    return None


def split_of_file(name: str) -> Split | None:
    """The split that a label file is for, by its own name or by a folder above it."""
    *folders, base = name.split("/")
    return split_mentioned(base) or next(filter(None, map(split_named, folders[:-3:-1])), None)


def is_clutter(part: str) -> bool:
    """Is this file or folder one that systems and tools leave behind?"""
    return part.startswith((".", "~$")) or part.lower() in _CLUTTER


def folder_of(name: str) -> str:
    return name.rpartition("/")[0]


def shared_folder(names: Iterable[str]) -> str:
    """The deepest folder that holds all these names, with its last `/`; or the empty string."""
    start = os.path.commonprefix(list(names))  # noqa: RUF071 - cut back to a whole folder below
    return start[: start.rfind("/") + 1]


def base_of(name: str) -> str:
    return name.rpartition("/")[2]


def suffix_of(name: str) -> str:
    _, dot, suffix = base_of(name).rpartition(".")
    return dot + suffix.lower() if dot else ""


def as_typed(text: str) -> str:
    """Text in NFC. Bytes of a file name that are not UTF-8 are read as Windows wrote them."""
    if text.isascii():
        return text
    try:
        text.encode()
    except UnicodeEncodeError:
        try:
            text = text.encode(errors="surrogateescape").decode("cp1252", errors="replace")
        except UnicodeEncodeError:
            text = text.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", text)


def clean_label(label: str) -> str:
    return _CONTROLS.sub(" ", _INVISIBLE.sub("", as_typed(label))).replace("\xa0", " ").strip()


def means_unlabelled(name: str) -> bool:
    """CVAT and Roboflow file what nobody has labelled under a class of its own."""
    return name.lower() in ("no_label", "unlabeled", "unlabelled")


def natural_key(name: str) -> tuple[list[tuple[int, str]], str]:
    """Sorts `2` before `10`, and ignores letter case."""
    runs = re.split(r"([0-9]+)", name.casefold())
    numbers_by_length = [
        (len(run.lstrip("0")), run.lstrip("0")) if place % 2 else (0, run)
        for place, run in enumerate(runs)
    ]
    return numbers_by_length, name


def quoted(text: str, most: int = 120) -> str:
    """A user's text, short enough for a message."""
    text = as_typed(text)
    return repr(text if len(text) <= most else f"{text[: most // 2]}…{text[-most // 2 :]}")


def listed(names: Iterable[str], most: int = 10) -> str:
    first = [quoted(name) for name in islice(names, most + 1)]
    return ", ".join(first[:most]) + (" and more" if len(first) > most else "")


def stem_of(name: str) -> str:
    """The file's name without its folder and its last suffix."""
    base = base_of(name)
    return base.rpartition(".")[0] or base


@lru_cache(maxsize=4096)
def words_in(name: str) -> tuple[str, ...]:
    """`train_JPEGImages2` holds `train`, `jpeg`, `images` and `2`."""
    return tuple(word.lower() for word in _WORD.findall(name))
