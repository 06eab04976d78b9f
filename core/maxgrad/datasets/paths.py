"""The parts of a path inside a dataset, and the split that its words name."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache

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
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")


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


def stem_of(name: str) -> str:
    """The file's name without its folder and its last suffix."""
    base = base_of(name)
    return base.rpartition(".")[0] or base


def suffix_of(name: str) -> str:
    _, dot, suffix = base_of(name).rpartition(".")
    return dot + suffix.lower() if dot else ""


@lru_cache(maxsize=4096)
def words_in(name: str) -> tuple[str, ...]:
    """`train_JPEGImages2` holds `train`, `jpeg`, `images` and `2`."""
    return tuple(word.lower() for word in _WORD.findall(name))
