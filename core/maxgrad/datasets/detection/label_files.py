"""Read a dataset's label files, and join those that belong together."""

from dataclasses import dataclass, field, replace

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection.label_conflicts import (
    Reading,
    can_do_without,
    chosen,
    cut_alike,
    is_plain_text,
    without_stand_ins,
)
from maxgrad.datasets.entries import Entry
from maxgrad.datasets.formats import LAYOUTS, parquet
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import Ambiguous, Labels, NotLabels, Unrelated
from maxgrad.datasets.formats.tables.rows import bad_file
from maxgrad.datasets.items import Box, UnreadableImage
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.matcher import Matched, Matcher
from maxgrad.datasets.names import listed, quoted, split_named
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.workspace import Workspace
from maxgrad.support.redaction import redact

_FAULTS_OF_ONE_FILE = (
    "no_labels",
    "no_images",
    "ambiguous_dataset",
    "bad_label_file",
    "bad_archive",
)


@dataclass
class Survey:
    reading: Reading | None = None
    faults: dict[str, MaxgradError] = field(default_factory=dict)
    """Why each of the files that gave no labels did not."""


def survey(
    files: list[LabelFile], given: bool, spec: DatasetSpec, matcher: Matcher, work: Workspace
) -> Survey:
    """Empties `files` as it goes, so that each one's parsed content can be freed."""
    found, readings, count, only = Survey(), [], 0, len(files) == 1
    bare_shards = SkipLog()
    files.reverse()
    while files:
        file = files.pop()
        work.progress.check()
        try:
            if reading := _read(file, spec, matcher, bare_shards, forced=only):
                readings.append(reading)
                count += len(reading.matched.entries)
                check_image_count(count, work.settings)
        except UnreadableImage as fault:
            found.faults[file.name] = bad_file(file.name, fault.detail.rstrip("."))
        except MaxgradError as fault:
            if fault.code not in _FAULTS_OF_ONE_FILE:
                raise
            found.faults[file.name] = fault

    aside = SkipLog()
    readings = without_stand_ins(cut_alike(readings), aside)
    for name, doubt in found.faults.items():
        heeded = isinstance(doubt, Ambiguous) and (given or not is_plain_text(name))
        if heeded and not can_do_without(name, readings):
            raise doubt
    if readings := chosen(readings, given, aside):
        found.reading = _one_format(readings, work)
        found.reading.matched.skip_log.absorb(aside)
        if found.reading.format == "parquet":
            found.reading.matched.skip_log.absorb(bare_shards)
    return found


def _read(
    file: LabelFile, spec: DatasetSpec, matcher: Matcher, bare_shards: SkipLog, forced: bool
) -> Reading | None:
    """`forced`: it is the only file, so it is read as the format that the caller named."""
    format = next((name for name, layout in LAYOUTS.items() if layout.recognises(file)), None)
    if spec.format and format != spec.format:
        if not forced:
            return None
        format = spec.format
    if format is None:
        raise Unrelated(f"{quoted(file.name)} is not a table, or an export in a known format.")
    try:
        return _matched(LAYOUTS[format].read(file, spec, matcher.finder), format, file, matcher)
    except NotLabels:
        if parquet.recognises(file):
            parquet.skip_rows(file, bare_shards)
        raise


def _matched(labels: Labels, format: str, file: LabelFile, matcher: Matcher) -> Reading:
    matched = matcher.match(labels.claims, file)
    _check_matches(matched, labels, format, file)
    matched.skip_log.warnings += labels.warnings
    if file.doubt:
        matched.skip_log.warn("encoding_guessed", file.doubt)
    reading = Reading(
        format, [file.name], matched, labels.sure, labels.column, labels.other_columns
    )
    if uncut := labels.uncut:
        return replace(reading, uncut=lambda: _matched(uncut(), format, file, matcher))
    return reading


def _check_matches(matched: Matched, labels: Labels, format: str, file: LabelFile) -> None:
    unsure = matched.skip_log.counts["ambiguous_name"]
    if unsure > matched.found:
        example = next(i for i in matched.skip_log.skipped().items if i.code == "ambiguous_name")
        raise Ambiguous(
            f"Most names in {quoted(file.name)} are ambiguous, such as {quoted(example.id)}. "
            f"{example.detail} Give the folder that it describes as 'uri', and it as 'labels'."
        )
    if matched.found:
        return
    if not any(isinstance(claim.label, str) for claim in labels.claims):
        first = next((f" {i.detail}" for i in matched.skip_log.skipped().items), "")
        raise NotLabels(f"No row of {quoted(file.name)} has both an image and one label.{first}")
    reference = next(claim.reference for claim in labels.claims if isinstance(claim.label, str))
    cause = "Label Studio's exports hold no images. " if format == "label-studio" else ""
    if matched.skip_log.counts["outside_data_roots"]:
        cause = "They lie outside the data roots. "
    raise MaxgradError(
        Code.NO_IMAGES,
        f"None of the images that {quoted(file.name)} names were found, such as "
        f"{quoted(redact(reference))}. {cause}Give the folder or archive of images as "
        "'dataset.uri', and the label file as 'dataset.labels'.",
    )


def _one_format(readings: list[Reading], work: Workspace) -> Reading:
    formats = {
        format: _joined([reading for reading in readings if reading.format == format], work)
        for format in LAYOUTS
        if any(reading.format == format for reading in readings)
    }
    first, *others = formats.values()
    if any(_said(other) != _said(first) for other in others):
        choices = "; ".join(f"{name!r} ({listed(r.files, 3)})" for name, r in formats.items())
        raise Ambiguous(
            f"The dataset has labels in several formats, which differ: {choices}. "
            "Set 'dataset.format' to one of them, or give one file as 'dataset.labels'."
        )
    return first


def _said(reading: Reading) -> set[tuple[str, Box | None, str]]:
    return {(entry.id, entry.box, entry.label) for entry in reading.matched.entries}


def _joined(readings: list[Reading], work: Workspace) -> Reading:
    """Splits, shards and batches add up. Files that label one image differently are rivals."""
    if len(readings) == 1:
        return readings[0]
    names = [reading.name for reading in readings]
    if readings[0].format == "parquet":
        _refuse_several_configurations(names)
    matched = Matched()
    said: dict[tuple[int, str, Box | None], tuple[str, list[Entry]]] = {}
    for name, reading in zip(names, readings, strict=True):
        for entry in reading.matched.entries:
            first, earlier = said.setdefault((id(entry.source), entry.name, entry.box), (name, []))
            if first == name:
                earlier.append(entry)
            elif all(entry.label != other.label for other in earlier):
                raise Ambiguous(
                    f"{quoted(first)} and {quoted(name)} give {quoted(entry.id)} different labels. "
                    "Give the right file as 'dataset.labels'."
                )
            elif earlier[0].split is None or entry.split == "train":
                earlier[:] = [entry if other.label == entry.label else other for other in earlier]
        matched.named |= reading.matched.named
        matched.skip_log.absorb(reading.matched.skip_log)
    matched.entries = [entry for _, entries in said.values() for entry in entries]
    return replace(readings[0], files=names, matched=matched)


def _refuse_several_configurations(shards: list[str]) -> None:
    folders = {"/".join(p for p in name.split("/")[:-1] if not split_named(p)) for name in shards}
    if len(folders) > 1:
        raise Ambiguous(
            f"Parquet files lie in several folders, which may be different datasets: "
            f"{listed(sorted(folders))}. Give one of them as 'dataset.uri'."
        )
