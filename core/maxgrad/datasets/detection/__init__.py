"""From an opened dataset to its labelled images.

1. `candidates` parses each label file, and matches its names to the images.
2. `choice` picks the source of the labels: some of those files, or the paths.
3. `outcome` makes the entries, and counts whatever was left out.
4. `extras` adds the splits and groups that other files give.
"""

from functools import partial

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection.candidates import parse_label_files
from maxgrad.datasets.detection.choice import choose_source
from maxgrad.datasets.detection.embedded import embedded_images
from maxgrad.datasets.detection.extras import warn_of_unread_label_folders, with_extras
from maxgrad.datasets.detection.outcome import labelled_by
from maxgrad.datasets.entries import Labelled
from maxgrad.datasets.formats.label_file import label_files_in
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.matcher import Matcher
from maxgrad.datasets.paths import folder_of, suffix_of
from maxgrad.datasets.sources.opening import Opened
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.text import listed, quoted
from maxgrad.datasets.workspace import Workspace


def detect(opened: Opened, spec: DatasetSpec, uri_source: UriSource, work: Workspace) -> Labelled:
    opened = _whole_folder_of_yaml(opened)
    finder = Finder(opened.tree, spec.image_folder)
    whole_tree, given = opened.lone_file is None, bool(opened.labels)
    if whole_tree:
        _check_image_folder(finder)
    matcher = Matcher(opened, finder, uri_source)
    if given and whole_tree:
        matcher = Matcher(opened, finder, uri_source, partial(embedded_images, matcher))

    files = opened.labels or label_files_in(opened.tree)
    parsed = parse_label_files(files, spec, matcher, given_alone=given and len(files) == 1)
    chosen = choose_source(parsed, spec, finder, given)
    labelled = labelled_by(chosen, finder, whole_tree)
    if chosen.is_guess:
        warn_of_unread_label_folders(files, finder, work.skip_log)
    unused = [file for file in parsed.files if file.name not in chosen.accounted_for]
    return with_extras(labelled, unused, spec, matcher, work.skip_log)


def _whole_folder_of_yaml(opened: Opened) -> Opened:
    """YOLO's users name a dataset by its `data.yaml`."""
    name = opened.labels[0].name if len(opened.labels) == 1 else ""
    is_yaml = suffix_of(name) in (".yaml", ".yml") and opened.tree.has(name)
    return Opened(opened.tree, []) if is_yaml else opened


def _check_image_folder(finder: Finder) -> None:
    """This also lists the tree, so that names are then looked up in memory."""
    if not finder.images and finder.within:
        folders = sorted({folder_of(name) for name in finder.tree.images})
        raise MaxgradError(
            Code.NO_IMAGES,
            f"'dataset.image_folder' is {quoted(finder.within[:-1])}, where the dataset has no "
            f"images. They are in {listed(folders, 5) or 'no folder'}.",
        )
