"""Ask every reader for its readings, and match their rows to files. Nothing is decided here."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import READING_FIELDS, DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection.label_files import named_in, sort_label_files, unread_label_folder
from maxgrad.datasets.formats import IN_PATHS, ONE_FILE
from maxgrad.datasets.formats.file_set import FileSet, Pairing
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import FilePerImage, InPaths, OneFile
from maxgrad.datasets.formats.reading import UNLABELLED, Confidence, NotLabels, Reading, Unrelated
from maxgrad.datasets.formats.tables.rows import bad_file
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.matcher import Matcher
from maxgrad.datasets.paths import base_of, split_named
from maxgrad.datasets.text import quoted

# These rule out one reading. Any other error, such as a passed limit, ends them all.
_FAULTS = (
    Code.NO_LABELS,
    Code.NO_IMAGES,
    Code.AMBIGUOUS_DATASET,
    Code.BAD_LABEL_FILE,
    Code.BAD_ARCHIVE,
)
_STANDARD_NAME = re.compile(
    r"metadata\.(csv|jsonl|parquet)|_classes\.csv|labels\.\w+|annotations\.xml", re.I
)
_SPLIT_LIST = re.compile(r"(^|/)imagesets/|(partition|train.?test.?split)[^/]*$", re.I)
_EXAMPLE_NAME = re.compile(r"sample|example|template", re.I)
_JSON = re.compile(r"""[\[{].*["'].*[\]}]""")
_NO_BOXES = (
    "The task 'find' needs boxes, and the dataset's labels are for whole images. Give boxes, as "
    "COCO, YOLO or VOC for example, or choose the task 'name' or 'all'."
)
_FEW_IMAGES = 3  # so few may each be of another class


def concerns_one_file(error: MaxgradError) -> bool:
    return isinstance(error, UnreadableImage) or error.code in _FAULTS


def propose(
    files: list[LabelFile], matcher: Matcher, given: bool
) -> tuple[list[Reading], list[LabelFile]]:
    """The readings, and the files that are in no tool's format and may give splits or groups.

    `given`: the files came as `labels` or as `uri`, and were not just found.
    """
    finder, pairing = matcher.finder, Pairing(matcher.finder)
    spec, files = finder.spec, [file.about(finder) for file in files]
    wanted = named_in(spec.label_files, files)
    # The folder of a file that was given alone may be far too large to list.
    wholes, sets = sort_label_files(files, None if given and len(files) == 1 else pairing)
    if spec.format in IN_PATHS:
        reading = IN_PATHS[spec.format].read(finder, spec.format)
        if finder.tree.work.task == "find":
            raise NotLabels(_NO_BOXES)
        return [replace(reading, is_asked=True, fields={"format": reading.format})], wholes

    readings, count = [], 0
    chosen = [file for file in wholes if file.name in wanted]
    for file in chosen:
        file.work.progress.check()
        readings += _of_file(file.about(finder), len(chosen) == 1, matcher)
        count += len(readings[-1].entries) if readings else 0
        check_image_count(count, file.work.settings)
    for layout, found in sets.items():
        if spec.format in (None, layout.name) and (own := [f for f in found if f.name in wanted]):
            each = FileSet(own, pairing)
            reading = _matched(partial(layout.read, each), each.whole, matcher, layout)
            reading = replace(
                _unless_notes(reading), format=layout.name, fields={"format": layout.name}
            )
            readings.append(replace(reading, confidence=min(reading.confidence, Confidence.STATED)))

    if given or any(getattr(spec, name) for name in READING_FIELDS):
        what = f"in the format {spec.format!r}" if spec.format else "with columns to choose from"
        none = NotLabels(f"The dataset has no label file {what}. Give one as 'dataset.labels'.")
        readings = readings or [Reading(fault=none)]
        for reading in readings:
            reading.is_asked = True
    generic = {"", *(layout.name for layout in ONE_FILE if layout.is_generic)}
    exports = {name for r in readings if r.format not in generic for name in r.files}
    doubt = None if given or any(sets.values()) else unread_label_folder(files, finder.images)
    for paths in () if given else dict.fromkeys(IN_PATHS.values()):
        if not (paths.is_last_resort and any(map(_is_plain, readings))):
            reading = _of_paths(paths, matcher)
            readings.append(replace(reading, doubt=doubt) if doubt else reading)
    readings = (
        list(map(_unless_no_boxes, readings)) if finder.tree.work.task == "find" else readings
    )
    return readings, [file for file in wholes if file.name not in exports]


def _is_plain(reading: Reading) -> bool:
    """Beside such a reading, a last resort could not win, and would only cost time."""
    is_sure = reading.confidence >= Confidence.POSSIBLE and not reading.doubt
    return is_sure and len(reading.classes) > 1 and not reading.has_boxes


def _of_paths(layout: InPaths, matcher: Matcher) -> Reading:
    try:
        reading = layout.read(matcher.finder, None)
    except MaxgradError as error:
        if not concerns_one_file(error):
            raise
        level = Confidence.DOUBTFUL if error.choices else Confidence.RULED_OUT
        return Reading(confidence=level, fault=error)
    asked = (name for name in READING_FIELDS if getattr(matcher.finder.spec, name))
    unset = {name: DatasetSpec.model_fields[name].default for name in asked}
    return replace(reading, fields={**unset, "format": reading.format})


def _of_file(file: LabelFile, is_only: bool, matcher: Matcher) -> list[Reading]:
    """None if the request asks for another format. An only file is read as the request says."""
    spec = file.spec
    try:
        layout = next((known for known in ONE_FILE if known.recognises(file)), None)
    except MaxgradError as error:
        return [_failed(error, file, is_generic=True)]
    if spec.format and not (layout and layout.name == spec.format):
        layout = next((known for known in ONE_FILE if known.name == spec.format), None)
        if not (layout and is_only):
            return []
    if layout is None:
        why = f"{quoted(file.name)} is not a table, or an export in a known format."
        return [_failed(Unrelated(why), file, is_generic=True)]

    reading = _matched(partial(layout.read, file), file, matcher, layout)
    if layout.is_generic and not reading.fault:
        reading = _unless_side_file(reading, file)
    return [replace(reading, format=layout.name, fields={"label_files": [file.name]})]


def _matched(
    read: Callable[[], Reading], file: LabelFile, matcher: Matcher, layout: OneFile | FilePerImage
) -> Reading:
    has_columns = isinstance(layout, OneFile) and layout.has_columns
    is_generic = isinstance(layout, OneFile) and layout.is_generic
    try:
        for field in ["image_column"] if is_generic else ["image_column", "label_separator"]:
            if getattr(file.spec, field) and not has_columns:
                raise NotLabels(f"{quoted(file.name)} has no columns. Leave 'dataset.{field}' out.")
        reading = read()
        if (wanted := file.spec.label_column) and not reading.column:
            raise NotLabels(
                f"'dataset.label_column' is {quoted(wanted)}, and {quoted(file.name)} "
                "has no such column. Leave it out."
            )
        reading = matcher.match(reading, file, must_find=True)
        if example := next(filter(_JSON.fullmatch, reading.classes), None):
            raise bad_file(
                file.name, f"its labels, such as {quoted(example)}, are JSON and not names"
            )
    except MaxgradError as error:
        return _failed(error, file, is_generic)
    if file.encoding_warning:
        reading.log.warn("encoding_guessed", file.encoding_warning)
    return replace(reading, files=[file.name])


def _failed(error: MaxgradError, file: LabelFile, is_generic: bool) -> Reading:
    """A reading with a fault, as sure as the file's name and format promise labels."""
    if not concerns_one_file(error):
        raise error
    if isinstance(error, UnreadableImage):
        error = bad_file(file.name, error.detail.rstrip("."))
    is_stray = is_generic and file.is_plain_text
    if error.choices and (file.is_main or not is_generic):
        level = Confidence.STATED
    elif error.choices:
        level = Confidence.LAST_RESORT if is_stray else Confidence.POSSIBLE
    elif is_stray or isinstance(error, Unrelated):
        level = Confidence.RULED_OUT
    elif error.code == Code.BAD_LABEL_FILE and _STANDARD_NAME.fullmatch(base_of(file.name)):
        level = Confidence.LIKELY
    else:
        level = Confidence.DOUBTFUL if file.is_main else Confidence.LAST_RESORT
    reading = Reading(confidence=level, files=[file.name], fault=error)
    for id in error.unlabelled if isinstance(error, NotLabels) else ():
        reading.log.skip(id, UNLABELLED.code, UNLABELLED.detail)
    if level and not is_stray and not (is_generic and isinstance(error, NotLabels)):
        reading.log.warn("label_file_ignored", f"{quoted(file.name)} was not used. {error.detail}")
    return reading


def _unless_side_file(reading: Reading, file: LabelFile) -> Reading:
    """Tables and lists also hold splits, placeholders and descriptions of the classes."""
    classes = reading.classes
    is_split = len(classes) > 1 and all(map(split_named, classes))
    if is_split or (classes <= {"-1", "0", "1", "2"} and _SPLIT_LIST.search(file.name)):
        return _failed(Unrelated(f"{quoted(file.name)} gives a split, and no labels."), file, True)
    is_test = file.split == "test" or _EXAMPLE_NAME.search(base_of(file.name))
    if is_test and len(classes) == 1 < len(reading.entries):
        return replace(reading, confidence=Confidence.RULED_OUT)
    return reading if file.split or file.is_main else _unless_notes(reading)


def _unless_notes(reading: Reading) -> Reading:
    if not len(reading.classes) == len(reading.entries) > _FEW_IMAGES:
        return reading
    is_many = len(reading.entries) > 2 * _FEW_IMAGES
    doubt = "No two of its images have the same label."
    return replace(reading, confidence=Confidence.RULED_OUT, doubt=doubt if is_many else None)


def _unless_no_boxes(reading: Reading) -> Reading:
    if reading.fault or reading.has_boxes or not reading.classes:
        return reading
    level = min(reading.confidence, Confidence.DOUBTFUL)
    return Reading(confidence=level, is_asked=reading.is_asked, fault=NotLabels(_NO_BOXES))
