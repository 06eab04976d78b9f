"""KITTI: a text file for each image. A line has a class, three numbers, a box and a 3D pose."""

from maxgrad.datasets.formats.annotations import Annotated, Shape, bad_line, shape
from maxgrad.datasets.formats.file_set import FileSet
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import FilePerImage
from maxgrad.datasets.formats.reading import Reading, SkipReason
from maxgrad.datasets.images.boxes import box_between, numbers_in

_NUMBERS = (14, 15)  # the 15th is a score
_DONT_CARE = Shape(SkipReason("crowd", "The region holds objects that nobody has labelled."))


def _shape(line: str) -> Shape | None:
    words = line.split()
    start = next((at for at in range(1, len(words)) if numbers_in(words[at:])), len(words))
    if len(words) - start not in _NUMBERS or numbers_in(words[:1]):
        return None
    label = " ".join(words[:start])
    return _DONT_CARE if label == "DontCare" else shape(label, box_between(words[start:][3:7]))


def recognises(file: LabelFile) -> bool:
    return any(map(_shape, file.start.splitlines()[:3]))


def read(files: FileSet) -> Reading:
    def parse(file: LabelFile) -> Annotated:
        lines = [(n, line) for n, line in enumerate(file.text().splitlines(), 1) if line.strip()]
        shapes = [_shape(line) or bad_line(file, n, "a class and 14 numbers") for n, line in lines]
        return Annotated(files.row(file), shapes)

    return files.read(parse)


LAYOUT = FilePerImage("kitti", (".txt",), recognises, read)
