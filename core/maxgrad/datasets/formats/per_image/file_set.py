"""A format's label files, one for each image, read as one."""

import copy
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import (
    UNLABELLED,
    LabelRow,
    NotLabels,
    ParsedLabels,
    SkipReason,
)
from maxgrad.datasets.formats.shapes import BOX, TAG, Annotated, tags_or_shapes
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.pairing import Pairing
from maxgrad.datasets.paths import folder_of, shared_folder, split_of_file, suffix_of
from maxgrad.datasets.text import quoted
from maxgrad.outgoing.session import CONNECTIONS_PER_HOST

T = TypeVar("T")


class FileSet:
    def __init__(self, files: list[LabelFile], finder: Finder, pairing: Pairing) -> None:
        self.files, self.finder, self._pairing = files, finder, pairing
        self.tree = files[0].tree or finder.tree
        """Where the label files lie."""
        self.whole = files[0].renamed(
            f"{shared_folder(file.name for file in files)}*{suffix_of(files[0].name)}"
        )
        """Stands for them all, under a name such as `labels/*.txt`."""
        self.broken: list[LabelRow] = []
        """A row for each file that could not be read."""
        self._with_images = pairing.folders_with_images(file.name for file in files)

    def row(self, file: LabelFile, stated: str = "") -> LabelRow:
        """The file's image, as yet without a label. `stated`: what the file calls it."""
        folder = folder_of(file.name)
        reference = self._pairing.reference(file.name, stated, folder in self._with_images)
        # A folder that also holds the images may be a class called `test`.
        split = None if folder == folder_of(reference) else split_of_file(f"{folder}/")
        return LabelRow(reference, UNLABELLED, split)

    def parse(self, parse_one: Callable[[LabelFile], T], suffix: str = "") -> list[T]:
        """One broken file costs only its own image."""

        def attempt(file: LabelFile) -> T | LabelRow:
            file = copy.copy(file)  # so that its parsed content is not kept
            try:
                parsed = parse_one(file)
            except MaxgradError as error:
                if error.code != Code.BAD_LABEL_FILE and not isinstance(error, UnreadableImage):
                    raise
                return replace(self.row(file), label=SkipReason("bad_label_file", error.detail))
            self.whole.encoding_warning = self.whole.encoding_warning or file.encoding_warning
            return parsed

        files = [file for file in self.files if file.name.lower().endswith(suffix)]
        check_image_count(len(files), self.tree.work.settings)
        threads = CONNECTIONS_PER_HOST if self.tree.remote else 1
        results = list(self.tree.work.map(attempt, files, threads, counted=False))
        self.broken += (result for result in results if isinstance(result, LabelRow))
        parsed = [result for result in results if not isinstance(result, LabelRow)]
        if not parsed and isinstance(reason := self.broken[0].label, SkipReason):
            raise MaxgradError(Code.BAD_LABEL_FILE, reason.detail)
        return parsed

    def read(self, parse_one: Callable[[LabelFile], Annotated], wanted: str | None) -> ParsedLabels:
        """`wanted` is the request's `label_column`."""
        if wanted not in (None, "", TAG, BOX):
            raise NotLabels(f"{quoted(self.whole.name)} has no column {quoted(wanted or '')}.")
        labels = tags_or_shapes(self.parse(parse_one), wanted, self.whole.name)
        return replace(labels, rows=labels.rows + self.broken)
