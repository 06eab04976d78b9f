"""From an opened dataset to one reading: the readers propose, and the resolver decides."""

import hashlib
import re
from collections import Counter
from functools import partial
from typing import Any

from pydantic import JsonValue

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection.legends import legends_of
from maxgrad.datasets.detection.outcome import account_for_the_rest
from maxgrad.datasets.detection.proposing import propose
from maxgrad.datasets.detection.resolver import resolve
from maxgrad.datasets.detection.splits_and_groups import add_splits_and_groups
from maxgrad.datasets.formats.label_file import label_files_in
from maxgrad.datasets.formats.reading import Reading
from maxgrad.datasets.items import Source
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.matcher import Matcher
from maxgrad.datasets.paths import folder_of, suffix_of
from maxgrad.datasets.sources.opening import Opened
from maxgrad.datasets.sources.tree import EmbeddedImage
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.text import listed, quoted

_UNLABELLED_ON_PURPOSE = re.compile(r"(?<![a-z])(test|unlabell?ed|no_label|pred)", re.IGNORECASE)


def detect(opened: Opened, spec: DatasetSpec, uri_source: UriSource) -> Reading:
    tree, names = opened.tree, [file.name for file in opened.labels]
    if len(names) == 1 and suffix_of(names[0]) in (".yaml", ".yml") and tree.has(names[0]):
        opened = Opened(tree, [])  # YOLO's users name a dataset by its `data.yaml`.
    finder, whole_tree = Finder(tree, spec), opened.lone_file is None
    # This also lists the tree, so that names are then looked up in memory.
    if (whole_tree or finder.within) and not finder.images and finder.within:
        folders = listed(sorted(set(map(folder_of, tree.images))), 5)
        raise MaxgradError(
            Code.NO_IMAGES,
            f"'dataset.image_folder' is {quoted(finder.within[:-1])}, where the dataset has no "
            f"images. They are in {folders or 'no folder'}.",
        )
    inside = partial(_embedded_images, opened, uri_source) if opened.labels and whole_tree else dict
    matcher = Matcher(opened, finder, uri_source, inside)

    files = opened.labels or label_files_in(tree)
    readings, side_files = propose(files, matcher, given=bool(opened.labels))
    expected = sum(map(_should_have_label, finder.images)) if not opened.labels else 0
    reading = resolve(readings, expected)
    reading.fields = _fields_that_select(reading, readings)
    account_for_the_rest(reading, finder, whole_tree)
    legends = {} if reading.names else legends_of(reading, [it.about(finder) for it in side_files])
    reading.names = next(iter(legends.values()), reading.names)
    used = {*reading.files, *legends}
    add_splits_and_groups(reading, [file for file in side_files if file.name not in used], matcher)
    return reading


def _should_have_label(image: str) -> bool:
    return not _UNLABELLED_ON_PURPOSE.search(image)


def _fields_that_select(best: Reading, readings: list[Reading]) -> dict[str, JsonValue]:
    """None select a reading that joins two formats. Files are named only if some were left out."""
    used, sound = set(best.files), [reading for reading in readings if not reading.fault]
    if any(r.format != best.format and used.intersection(r.files) for r in sound):
        return {}
    has_rivals = any(r.format == best.format and not used.issuperset(r.files) for r in sound)
    files: JsonValue = list(best.files) if has_rivals else None
    fields = {"format": best.format, "label_column": best.column, "label_files": files}
    return {name: value for name, value in fields.items() if value}


def _embedded_images(opened: Opened, uri_source: UriSource) -> dict[str, Source]:
    """The images inside the dataset's own label files, by ids such as `train.parquet#12`."""
    tree = opened.tree
    files = [f for f in label_files_in(tree) if not tree.images or suffix_of(f.name) == ".parquet"]

    def read(fields: Any) -> list[Reading]:
        finder = Finder(tree, DatasetSpec(uri=tree.shown, **fields))
        return propose(files, Matcher(opened, finder, uri_source), given=False)[0]

    readings = read({})
    # Where the label column is in question, any answer gives the same images.
    if asking := next((r.fault for r in readings if r.files and r.fault and r.fault.choices), None):
        readings = read(asking.choices[0].fields["dataset"])
    entries = [entry for reading in readings for entry in reading.entries]
    sources = {(e.id, e.source) for e in entries if isinstance(e.source, EmbeddedImage)}
    counts = Counter(id for id, _ in sources)

    def digest(source: Source) -> str:
        return hashlib.sha256(source.fetch("").read_bytes()).hexdigest()

    # Two images of one name are told apart by the start of their digests.
    return {id if counts[id] == 1 else f"{id}#{digest(s)[:12]}": s for id, s in sources}
