"""Find out how a dataset is labelled. Where two readings are possible, ask and do not guess."""

import re
from typing import Any

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection.folder_hints import names_of_codes, outranks, with_splits
from maxgrad.datasets.detection.label_conflicts import (
    Reading,
    can_do_without,
    is_plain_text,
    warn_unused,
)
from maxgrad.datasets.detection.label_files import Survey, survey
from maxgrad.datasets.entries import Labelled
from maxgrad.datasets.formats import FOLDER_FORMATS, class_folders
from maxgrad.datasets.formats.class_folders import Folders
from maxgrad.datasets.formats.label_rows import Ambiguous, NotLabels, Unrelated
from maxgrad.datasets.matching.matcher import Matcher
from maxgrad.datasets.names import base_of, listed, quoted, split_of_file, suffix_of
from maxgrad.datasets.sources.opening import Opened, label_files_in
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.workspace import Workspace

_SURELY_LABELS = re.compile(
    r"(metadata\.(csv|jsonl|parquet)|_classes\.csv|labels\.(?!txt)\w+|annotations\.xml)", re.I
)
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar")


def detect(opened: Opened, spec: DatasetSpec, uri_source: UriSource, work: Workspace) -> Labelled:
    tree, given = opened.tree, bool(opened.labels)
    if spec.format in FOLDER_FORMATS:
        if given:
            raise NotLabels(f"The format {spec.format!r} needs a folder or an archive as 'uri'.")
        return _from_folders(_folders(tree, spec.format), tree, spec.format)
    insisted = given or bool(spec.format or spec.label_column or spec.image_column)
    if opened.lone_file is None:
        _ = tree.images  # Listed first, so that names are looked up in memory.
    try:
        found = survey(
            opened.labels or label_files_in(tree), insisted, spec, Matcher(opened, uri_source), work
        )
    except Ambiguous as doubt:
        if given or spec.format or not _class_folders(tree):
            raise
        raise Ambiguous(
            f"{doubt} Or set 'dataset.format' to 'folders' to go by the folders."
        ) from None

    folders = None if insisted else _class_folders(tree)
    if found.reading and (folders is None or outranks(found.reading, folders, work)):
        _refuse_to_go_without(found, found.reading)
        _warn_of_unused(found, found.reading, work)
        return _from_file(found.reading, tree, whole=opened.lone_file is None)
    for name, fault in sorted(
        found.faults.items(), key=lambda named: isinstance(named[1], NotLabels)
    ):
        broken = fault.code == Code.BAD_LABEL_FILE and _SURELY_LABELS.fullmatch(base_of(name))
        if insisted or broken or (folders is None and _is_telling(name, fault)):
            raise fault
    if insisted:
        wanted = f"in the format {spec.format!r}" if spec.format else "with columns to choose from"
        raise NotLabels(f"The dataset has no label file {wanted}. Give one as 'dataset.labels'.")
    _warn_of_unused(found, None, work)
    return _from_folders(folders or _folders(tree, None), tree, "folders")


def _is_telling(name: str, fault: MaxgradError) -> bool:
    """Does the fault explain a dataset without labels better than "no labels" does?"""
    return isinstance(fault, Ambiguous) or not (is_plain_text(name) or isinstance(fault, Unrelated))


def _folders(tree: Tree[Any], format: str | None) -> Folders:
    if not tree.images:
        inner = [name for name in tree.files if suffix_of(name) in _ARCHIVE_SUFFIXES]
        advice = "Give a folder or an archive with a folder for each class, or with a label file."
        if inner:
            advice = f"It holds the archives {listed(inner, 3)}: give one of them, or unpack them."
        elif skipped := tree.work.skip_log.skipped().items:
            advice = f"Skipped, for example, {quoted(skipped[0].id)}: {skipped[0].detail}"
        raise MaxgradError(Code.NO_IMAGES, f"The dataset has no images. {advice}")
    return class_folders.read(tree, format)


def _class_folders(tree: Tree[Any]) -> Folders | None:
    """The folders' own reading, if it would make a dataset."""
    try:
        folders = class_folders.read(tree, None)
    except (NotLabels, Ambiguous):
        return None
    return folders if len({entry.label for entry in folders.entries}) > 1 else None


def _refuse_to_go_without(found: Survey, reading: Reading) -> None:
    """With train.csv broken, val.csv alone would pass for the whole dataset."""
    for name, fault in found.faults.items():
        main = split_of_file(name) == "train" or _SURELY_LABELS.fullmatch(base_of(name))
        if main and fault.code == Code.BAD_LABEL_FILE and not can_do_without(name, [reading]):
            raise fault


def _warn_of_unused(found: Survey, used: Reading | None, work: Workspace) -> None:
    for name, fault in found.faults.items():
        missed = used and split_of_file(name) == "train" and not can_do_without(name, [used])
        if missed or not (isinstance(fault, NotLabels) or is_plain_text(name)):
            warn_unused(name, fault.detail, work.skip_log)


def _from_folders(folders: Folders, tree: Tree[Any], format: str) -> Labelled:
    used = {entry.name for entry in folders.entries}
    for name in folders.companions:
        tree.work.skip_log.skip(name, "unlabelled", "It is among its class's masks or annotations.")
    _skip_others(tree, used.union(folders.companions), "It is in no class folder.")
    if folders.nested:
        tree.work.skip_log.warn(
            "nested_class",
            f"{quoted(folders.nested)} is taught as one class, though it holds only folders. "
            "If those are the classes, give it as 'dataset.uri'.",
        )
    images = set(tree.images)
    inside = tuple(f"{path}/".lstrip("/") for path in folders.paths)
    for name in tree.files:
        if name not in images and any(name.startswith(p) and "/" in name[len(p) :] for p in inside):
            tree.work.skip_log.skip(
                name, "not_an_image", "The file is not an image that can be read."
            )
    return Labelled(format, folders.entries, folders.classes)


def _from_file(reading: Reading, tree: Tree[Any], whole: bool) -> Labelled:
    tree.work.skip_log.absorb(reading.matched.skip_log)
    if whole:
        _skip_others(tree, reading.matched.named, "No label file names it.")
    entries = with_splits(reading.matched.entries, tree.work)
    return Labelled(reading.format, entries, names=names_of_codes(reading, tree.work))


def _skip_others(tree: Tree[Any], used: set[str], why: str) -> None:
    for name in tree.images:
        if name not in used:
            tree.work.skip_log.skip(name, "unlabelled", why)
