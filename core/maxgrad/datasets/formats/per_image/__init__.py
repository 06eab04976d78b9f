"""The formats that have a label file for each image. Each is one module, and one line below."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import ParsedLabels
from maxgrad.datasets.formats.per_image import labelme, voc, webdataset, yolo
from maxgrad.datasets.formats.per_image.file_set import FileSet
from maxgrad.datasets.matching.pairing import Pairing
from maxgrad.datasets.paths import folder_of, suffix_of

# So many files of a folder are looked at, to tell the format of them all.
_FILES_LOOKED_AT = 3


@dataclass(frozen=True)
class PerImageFormat:
    suffixes: tuple[str, ...]
    recognises: Callable[[LabelFile, DatasetSpec], bool]
    read: Callable[[FileSet, DatasetSpec], ParsedLabels]
    names_its_image: bool = False
    """If not, a file counts only in a folder where files are named as images are."""


# Where two hold the same labels, the first is used.
PER_IMAGE_FORMATS = {
    "voc": PerImageFormat((".xml",), voc.recognises, voc.read, names_its_image=True),
    "labelme": PerImageFormat((".json",), labelme.recognises, labelme.read, names_its_image=True),
    "yolo": PerImageFormat((".txt",), yolo.recognises, yolo.read),
    "webdataset": PerImageFormat((".cls", ".json"), webdataset.recognises, webdataset.read),
}
_SUFFIXES = {suffix for format in PER_IMAGE_FORMATS.values() for suffix in format.suffixes}


def take_per_image_files(
    files: list[LabelFile], spec: DatasetSpec, pairing: Pairing | None
) -> dict[str, list[LabelFile]]:
    """Removes them from `files`, and gives them by format. A lone file has no `pairing`."""
    folders: dict[tuple[str, str], list[LabelFile]] = {}
    for file in files:
        if (suffix := suffix_of(file.name)) in _SUFFIXES:
            folders.setdefault((folder_of(file.name), suffix), []).append(file)
    found: dict[str, list[LabelFile]] = {name: [] for name in PER_IMAGE_FORMATS}
    for (_, suffix), together in folders.items():
        paired = {file.name for file in together if pairing and pairing.has_namesake(file.name)}
        probes = (file for file in together if (file.name in paired or not paired) and file.start)
        sample = list(islice(probes, _FILES_LOOKED_AT))
        for name, format in PER_IMAGE_FORMATS.items():
            is_possible = suffix in format.suffixes and (paired or format.names_its_image)
            if is_possible and any(format.recognises(file, spec) for file in sample):
                found[name] += (
                    file
                    for file in together
                    if file.name in paired or format.recognises(file, spec)
                )
                break
    taken = {file.name for together in found.values() for file in together}
    files[:] = [file for file in files if file.name not in taken]
    return {name: together for name, together in found.items() if together}
