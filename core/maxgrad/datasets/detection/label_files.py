"""Which files label many images, and which belong to one image each."""

import re
from collections import Counter
from itertools import islice

from maxgrad.datasets.formats import PER_IMAGE
from maxgrad.datasets.formats.file_set import Pairing
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import FilePerImage
from maxgrad.datasets.formats.reading import NotLabels
from maxgrad.datasets.matching.finder import path_of
from maxgrad.datasets.paths import folder_of, stem_of, suffix_of
from maxgrad.datasets.text import listed, quoted

SAYS_LABELS = re.compile(r"label|anno|ground.?truth", re.IGNORECASE)
_FILES_LOOKED_AT = 3  # of a folder, to tell the format of them all
_MOST_IN_A_FOLDER = 200  # more files of a kind than this describe one image each


def named_in(wanted: list[str], files: list[LabelFile]) -> set[str]:
    """The files that `dataset.label_files` names, by their own name or by a folder above them."""
    starts = tuple(f"{path_of(name).strip('/')}/" for name in wanted)
    named = {file.name for file in files if f"{file.name}/".startswith(starts or "")}
    for name, start in zip(wanted, starts, strict=True):
        if not any(f"{found}/".startswith(start) for found in named):
            raise NotLabels(
                f"'dataset.label_files' names {quoted(name)}, which is no label file of the "
                f"dataset. It has {listed(file.name for file in files) or 'none'}."
            )
    return named


def sort_label_files(
    files: list[LabelFile], pairing: Pairing | None
) -> tuple[list[LabelFile], dict[FilePerImage, list[LabelFile]]]:
    """Captions and other files of one image in no known layout are in neither."""
    suffixes = {suffix for layout in PER_IMAGE for suffix in layout.suffixes}
    folders: dict[tuple[str, str], list[LabelFile]] = {}
    for file in files:
        folders.setdefault((folder_of(file.name), suffix_of(file.name)), []).append(file)
    maybe = (file.name for file in files if suffix_of(file.name) in suffixes)
    paired = set(filter(pairing.has_namesake, maybe)) if pairing else set()
    captions = Counter(map(suffix_of, paired))
    wholes: list[LabelFile] = []
    sets: dict[FilePerImage, list[LabelFile]] = {layout: [] for layout in PER_IMAGE}
    for (_, suffix), together in folders.items():
        own = [file for file in together if file.name in paired]
        probes = (file for file in own or together if suffix in suffixes and file.start)
        sample = list(islice(probes, _FILES_LOOKED_AT))
        for layout in PER_IMAGE:
            is_possible = suffix in layout.suffixes and (own or layout.names_its_image)
            if is_possible and any(layout.recognises(file) for file in sample):
                taken = {f.name for f in together if f.name in paired or layout.recognises(f)}
                sets[layout] += (file for file in together if file.name in taken)
                together = [file for file in together if file.name not in taken]
                break
        rest = [file for file in together if captions[suffix] < 2 or file.name not in paired]
        wholes += rest if suffix == ".parquet" or len(rest) <= _MOST_IN_A_FOLDER else []
    return sorted(wholes, key=lambda file: file.name), sets


def unread_label_folder(files: list[LabelFile], images: list[str]) -> str | None:
    """A folder such as `labels/` with a file for most images, in a layout that no reader knows."""
    promising = [file.name for file in files if SAYS_LABELS.search(folder_of(file.name))]
    stems = set(map(stem_of, images)) if promising else set()
    paired = [name for name in promising if {stem_of(name), stem_of(stem_of(name))} & stems]
    if len(paired) <= len(stems) / 2:
        return None
    return (
        f"Files such as {quoted(paired[0])} may hold each image's labels, in a format that is not "
        "read. If they do, export them as YOLO, VOC or COCO, or give a table of labels."
    )
