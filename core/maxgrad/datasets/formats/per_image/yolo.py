"""YOLO: a text file for each image, with a class's number and a shape on each line.

Coordinates are shares of the upright picture's width and height.
"""

import re
from dataclasses import replace
from functools import cache

from maxgrad.datasets.formats.annotations import Annotated, Shape, bad_line, box_about, box_around
from maxgrad.datasets.formats.file_set import FileSet
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import FilePerImage
from maxgrad.datasets.formats.per_image.class_lists import ClassList, ClassLists
from maxgrad.datasets.formats.reading import Reading
from maxgrad.datasets.images.boxes import FRACTIONS, numbers_in
from maxgrad.datasets.items import Box, Split
from maxgrad.datasets.matching.finder import path_of
from maxgrad.datasets.paths import folder_of, split_named

# Tools let a shape stick out of the picture. Larger numbers than this are pixels.
_LARGEST_SHARE = 1.5
_CLASS_NUMBER = re.compile(r"0*(\d{1,9})(?:\.0*(?:e\+00)?)?")


def recognises(file: LabelFile) -> bool:
    lines = [words for line in file.start.splitlines()[:3] if (words := _words(line))]
    return any(_CLASS_NUMBER.fullmatch(words[0]) and _box(words[1:], False) for words in lines)


def read(files: FileSet) -> Reading:
    lists = ClassLists(files)

    @cache
    def split_of(labels: str, images: str) -> Split | None:
        return _stated_split(images, lists.of(labels))

    def parse(file: LabelFile) -> Annotated:
        folder, row = folder_of(file.name), files.row(file)
        shapes: list[Shape] = []
        for number, line in enumerate(file.text().splitlines(), 1):
            if words := _words(line):
                code = _CLASS_NUMBER.fullmatch(words[0])
                box = _box(words[1:], "kpt_shape" in lists.of(folder).settings)
                if code and box:
                    shapes.append(Shape(lists.label([code[1]], folder), box))
                else:
                    shapes.append(
                        bad_line(file, number, "a class's number and a shape from 0 to 1")
                    )
        split = split_of(folder, folder_of(row.reference)) or row.split
        return Annotated(replace(row, split=split, frame=FRACTIONS), shapes)

    return lists.added_to(files.read(parse))


def _words(line: str) -> list[str]:
    """Some locales write `0,5`, and some scripts put commas between the numbers."""
    line = line.partition("#")[0]
    has_decimal_commas = "." not in line and len(line.split()) > 1
    return line.replace(",", "." if has_decimal_commas else " ").split()


def _box(words: list[str], has_keypoints: bool) -> Box | None:
    """Centre, width and height, perhaps with a confidence or keypoints; or a polygon's corners."""
    numbers = numbers_in(words)
    visibilities = numbers[6::3]
    has_keypoints |= len(numbers) % 3 == 1 and set(visibilities) <= {0, 1, 2} and 2 in visibilities
    is_polygon = len(numbers) >= 6 and not has_keypoints
    numbers = numbers[: len(numbers) // 2 * 2] if is_polygon else numbers[:4]
    if len(numbers) < 4 or max(map(abs, numbers)) > _LARGEST_SHARE:
        return None
    return box_around(numbers) if is_polygon else box_about(numbers)


def _stated_split(image_folder: str, settings: ClassList) -> Split | None:
    """By `train: images/a` in the YAML file. The longest path that fits wins, and then training."""
    fits = []
    for key, value in settings.settings.items():
        for path in value if isinstance(value, list) else [value]:
            if (split := split_named(key)) and isinstance(path, str):
                ending = re.sub(r"^(\.\./)+", "", path_of(path))
                if f"/{ending}/" in f"/{image_folder}/":
                    fits.append((len(ending), split == "train", split))
    return max(fits)[2] if fits else None


LAYOUT = FilePerImage("yolo", (".txt",), recognises, read)
