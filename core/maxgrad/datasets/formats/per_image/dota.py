"""DOTA: a text file for each image, with four corners in pixels and a class's name on each line."""

import re

from maxgrad.datasets.formats.annotations import Annotated, bad_line, box_around, shape
from maxgrad.datasets.formats.file_set import FileSet
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import FilePerImage
from maxgrad.datasets.formats.reading import Reading
from maxgrad.datasets.images.boxes import numbers_in

# The last number says how difficult the object is.
_LINE = re.compile(r"((?:[-+\d.e]+\s+){8})([^\W\d].*?)(?:\s+\d)?")
_HEADER = re.compile(r"(imagesource|gsd):.*|", re.IGNORECASE)


def recognises(file: LabelFile) -> bool:
    return any(_LINE.fullmatch(line.strip()) for line in file.start.splitlines()[:4])


def read(files: FileSet) -> Reading:
    def parse(file: LabelFile) -> Annotated:
        shapes = []
        for number, line in enumerate(map(str.strip, file.text().splitlines()), 1):
            if found := _LINE.fullmatch(line):
                shapes.append(shape(found[2], box_around(numbers_in(found[1].split()))))
            elif not _HEADER.fullmatch(line):
                shapes.append(bad_line(file, number, "four corners and a class"))
        return Annotated(files.row(file), shapes)

    return files.read(parse)


LAYOUT = FilePerImage("dota", (".txt",), recognises, read)
