"""The class in each file's name: `daisy.0.jpg`, `Maine_Coon_12.jpg`, `007-tulip.jpg`."""

import re
from collections import Counter
from dataclasses import replace

from maxgrad.datasets.formats.folder_outline import are_batches
from maxgrad.datasets.formats.layout import InPaths
from maxgrad.datasets.formats.reading import Confidence, NotLabels, Reading
from maxgrad.datasets.items import Entry
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.paths import split_named, stem_of, words_in
from maxgrad.datasets.text import clean_label, listed, means_unlabelled, quoted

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
    *("cam", "camera", "canon", "nikon", "sony", "fuji", "gopro", "iphone", "pict", "imag", "dcim"),
}
# Names are classes if this share of them repeats, and if those cover this share of the images.
# The rest may be a test set with plain numbers.
_REPEATING_SHARE, _LEAST_COVERAGE = 0.8, 0.25
_TRIED_FIRST = 2000  # names, so that a million without classes cost no time


def read(finder: Finder, format: str | None) -> Reading:
    images = finder.images
    if _labels(images[:: max(1, len(images) // _TRIED_FIRST)], 0):
        labels = _labels(images, _REPEATING_SHARE)
        if entries := [Entry(name, label, finder.tree, name) for name, label in labels.items()]:
            reading = Reading((), Confidence.LAST_RESORT, entries=entries, named=set(labels))
            reading.log.warn(
                "labels_from_file_names",
                f"The classes were taken from the file names: {quoted(entries[0].id)} is "
                f"{quoted(entries[0].label)}. If not, give class folders or a label file.",
            )
            if are_batches(reading.classes):
                reading.doubt = f"The names {listed(sorted(reading.classes), 5)} look like batches."
            return replace(reading, format=LAYOUT.name)
    raise NotLabels(
        f"The file names, such as {listed(images, 2) or 'none'}, do not give two or more classes. "
        "Name the files like 'daisy_1.jpg', or leave 'dataset.format' out."
    )


def _labels(images: list[str], repeating: float) -> dict[str, str]:
    stems = [_HASH.sub("0", _ROBOFLOW_ENDING.sub("", stem_of(name))) for name in images]
    for pattern in _PATTERNS:
        parts = [match[1] if (match := pattern.fullmatch(stem)) else "" for stem in stems]
        class_of = {part: _class_in(part) for part in set(parts)}
        counts = Counter(filter(None, map(class_of.get, parts)))
        classes = {label for label, count in counts.items() if count > 1 or not repeating}
        covered = sum(counts[label] for label in classes)
        if len(classes) > 1 and covered >= max(
            repeating * counts.total(), _LEAST_COVERAGE * len(stems)
        ):
            labelled = zip(images, map(class_of.__getitem__, parts), strict=True)
            return {name: label for name, label in labelled if label in classes}
    return {}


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


LAYOUT = InPaths("file-names", read, is_last_resort=True)
