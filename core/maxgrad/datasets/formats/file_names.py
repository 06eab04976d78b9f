"""The class in each file's name: `daisy.0.jpg`, `Maine_Coon_12.jpg`, `007-tulip.jpg`."""

import re
from collections import Counter

from maxgrad.datasets.entries import Entry
from maxgrad.datasets.formats.class_folders import PathLabels
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.paths import split_named, stem_of, words_in
from maxgrad.datasets.text import clean_label, means_unlabelled

FORMAT = "file-names"
# The first of these that gives classes is used for every name.
_PATTERNS = (
    re.compile(r"(\D+?)(?:[\s._-]+\(?\d.*|\d[\d\W_]*)?"),  # before the first number
    re.compile(r"(.+?)[\s._-]+[a-z]*\(?\d+\)?"),  # before the last number, as in `grade1_007`
    re.compile(r".*\d[\s._-]+(\D+)"),  # after the last number
)
_ROBOFLOW_ENDING = re.compile(r"(_[a-zA-Z]{3,4})?\.rf\.\w+$")
_HASH = re.compile(r"(?<![^\W_])(?=[a-f]*\d)[\da-f]{8,}(?:-[\da-f]{4,})*(?![^\W_])", re.I)
# What cameras, phones and scripts call any picture.
_NO_CLASS = {
    *("img", "imgp", "image", "images", "photo", "pic", "picture", "file", "frame", "sample"),
    *("dsc", "dscf", "dscn", "pxl", "mvimg", "gopr", "dji", "vid", "video", "scan", "patient"),
    *("screenshot", "whatsapp", "download", "untitled", "unnamed", "copy", "aug", "id"),
}
# Names are classes if this share of them repeats, and if those cover this share of the images.
# The rest may be a test set with plain numbers.
_REPEATING_SHARE, _LEAST_COVERAGE = 0.8, 0.25


def read(finder: Finder) -> PathLabels | None:
    stems = [_HASH.sub("0", _ROBOFLOW_ENDING.sub("", stem_of(name))) for name in finder.images]
    for pattern in _PATTERNS:
        parts = [match[1] if (match := pattern.fullmatch(stem)) else "" for stem in stems]
        class_of = {part: _class_in(part) for part in set(parts)}
        counts = Counter(filter(None, map(class_of.get, parts)))
        classes = {label for label, count in counts.items() if count > 1}
        covered = sum(counts[label] for label in classes)
        needed = max(_REPEATING_SHARE * counts.total(), _LEAST_COVERAGE * len(stems))
        if len(classes) > 1 and covered >= needed:
            entries = [
                Entry(name, class_of[part], finder.tree, name)
                for name, part in zip(finder.images, parts, strict=True)
                if class_of[part] in classes
            ]
            return PathLabels(FORMAT, entries, classes)
    return None


def _class_in(part: str) -> str:
    """`train_img_daisy` gives `daisy`."""
    part = re.sub("screen.shot", "screenshot", clean_label(part), flags=re.I)
    pieces = re.split(r"([\s._-]+)", part)  # words, with the separators between
    kept = [at for at in range(0, len(pieces), 2) if _could_be_class(pieces[at])]
    label = "".join(pieces[kept[0] : kept[-1] + 1]) if kept else ""
    return "" if means_unlabelled(label) else label


def _could_be_class(piece: str) -> bool:
    letters = "".join(word for word in words_in(piece) if not word.isdecimal())
    return bool(letters) and letters not in _NO_CLASS and not split_named(letters)
