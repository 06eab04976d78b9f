"""From an opened dataset to its labelled images.

1. `candidates` parses each label file, and matches its names to the images.
2. `choice` picks the source of the labels: some of those files, or the folders.
3. `outcome` makes the entries, and counts whatever was left out.
"""

from functools import partial

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection.candidates import parse_label_files
from maxgrad.datasets.detection.choice import choose_source
from maxgrad.datasets.detection.embedded import embedded_images
from maxgrad.datasets.detection.outcome import labelled_by
from maxgrad.datasets.entries import Labelled
from maxgrad.datasets.formats.label_file import label_files_in
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.matcher import Matcher
from maxgrad.datasets.names import folder_of, listed, quoted
from maxgrad.datasets.sources.opening import Opened
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.workspace import Workspace


def detect(opened: Opened, spec: DatasetSpec, uri_source: UriSource, work: Workspace) -> Labelled:
    finder = Finder(opened.tree, spec.image_folder)
    whole_tree, given = opened.lone_file is None, bool(opened.labels)
    if whole_tree:
        _check_image_folder(finder)
    matcher = Matcher(opened, finder, uri_source)
    if given and whole_tree:
        matcher = Matcher(opened, finder, uri_source, partial(embedded_images, matcher))
    parsed = parse_label_files(opened.labels or label_files_in(opened.tree), spec, matcher)
    labelled = labelled_by(choose_source(parsed, spec, finder, given), finder, whole_tree)
    if spec.group_column and not labelled.origin.group_column:
        raise MaxgradError(
            Code.INVALID_REQUEST,
            f"'dataset.group_column' is {quoted(spec.group_column)}, and no table of these images "
            "has such a column. Check its spelling, or leave it out.",
        )
    return labelled


def _check_image_folder(finder: Finder) -> None:
    """This also lists the tree, so that names are then looked up in memory."""
    if not finder.images and finder.within:
        folders = sorted({folder_of(name) for name in finder.tree.images})
        raise MaxgradError(
            Code.NO_IMAGES,
            f"'dataset.image_folder' is {quoted(finder.within[:-1])}, where the dataset has no "
            f"images. They are in {listed(folders, 5) or 'no folder'}.",
        )
