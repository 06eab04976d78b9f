"""Parse every file that could hold labels. Nothing is decided here."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.datasets.formats import FILE_FORMATS, FOLDER_FORMATS, parquet
from maxgrad.datasets.formats.label_file import LabelFile, without_captions
from maxgrad.datasets.formats.label_rows import Ambiguous, NotLabels, ParsedLabels, Unrelated, offer
from maxgrad.datasets.formats.per_image import PER_IMAGE_FORMATS, take_per_image_files
from maxgrad.datasets.formats.per_image.file_set import FileSet
from maxgrad.datasets.formats.tables.rows import bad_file
from maxgrad.datasets.items import LabelOrigin, UnreadableImage
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.finder import path_of
from maxgrad.datasets.matching.matcher import Matched, Matcher
from maxgrad.datasets.matching.pairing import Pairing
from maxgrad.datasets.paths import shared_folder
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed, quoted
from maxgrad.support.redaction import redact

_ERRORS_OF_ONE_FILE = (
    Code.NO_LABELS,
    Code.NO_IMAGES,
    Code.AMBIGUOUS_DATASET,
    Code.BAD_LABEL_FILE,
    Code.BAD_ARCHIVE,
)


@dataclass(frozen=True)
class Candidate:
    """The labels that one file gives, or several files of one format together."""

    format: str
    files: list[str]
    matched: Matched
    # The rest is as in `ParsedLabels`.
    certain: bool
    column: str | None = None
    other_columns: frozenset[str] = frozenset()
    reread_whole: "Callable[[], Candidate] | None" = None
    origin: LabelOrigin = field(default_factory=LabelOrigin)
    declared: frozenset[str] = frozenset()

    @property
    def name(self) -> str:
        return self.files[0]

    @property
    def is_generic(self) -> bool:
        """A table or a list may be about anything. A tool's own format holds only labels."""
        is_json_table = self.format == "webdataset" and self.column is not None
        return self.format in ("table", "list") or is_json_table

    @property
    def is_per_image(self) -> bool:
        return self.format in PER_IMAGE_FORMATS

    @cached_property
    def classes(self) -> set[str]:
        return {entry.label for entry in self.matched.entries}


@dataclass
class ParsedFiles:
    candidates: list[Candidate] = field(default_factory=list)
    errors: dict[str, MaxgradError] = field(default_factory=dict)
    """For each file that gave no labels, why not."""
    unlabelled_shards: SkipLog = field(default_factory=SkipLog)
    """The images in Parquet files that have no labels."""
    files: list[LabelFile] = field(default_factory=list)
    """All but those that describe one image each."""

    def attempt(self, name: str, parse: Callable[[], Candidate | None]) -> int:
        """Keeps the candidate or its error. Gives the number of its labels."""
        try:
            candidate = parse()
        except MaxgradError as error:
            if not concerns_one_file(error):
                raise
            is_unreadable = isinstance(error, UnreadableImage)
            self.errors[name] = bad_file(name, error.detail.rstrip(".")) if is_unreadable else error
            return 0
        self.candidates += [candidate] if candidate else []
        return len(candidate.matched.entries) if candidate else 0


def concerns_one_file(error: MaxgradError) -> bool:
    """Such an error rules out one file. Any other, such as a passed limit, ends the reading."""
    return isinstance(error, UnreadableImage) or error.code in _ERRORS_OF_ONE_FILE


def parse_label_files(
    files: list[LabelFile], spec: DatasetSpec, matcher: Matcher, given_alone: bool = False
) -> ParsedFiles:
    """`given_alone`: the request named this one file, whose folder may be far too large to list."""
    finder, files = matcher.finder, list(files)
    work, pairing = finder.tree.work, Pairing(finder)
    wanted = {file.name for file in _named_in(spec.label_files, files)}
    per_image = take_per_image_files(files, spec, None if given_alone else pairing)
    parsed = ParsedFiles(
        files=files if given_alone else without_captions(files, finder.tree.images)
    )
    if spec.format in FOLDER_FORMATS:
        return parsed

    count, whole = 0, [file for file in parsed.files if file.name in wanted]
    for file in whole:
        work.progress.check()
        # A copy, so that its parsed content is freed.
        parse = partial(_parse, copy.copy(file), len(whole) == 1, spec, matcher, parsed)
        count += parsed.attempt(file.name, parse)
        check_image_count(count, work.settings)
    for format, found in per_image.items():
        if spec.format in (None, format) and (named := [f for f in found if f.name in wanted]):
            file_set = FileSet(named, finder, pairing)
            parsed.attempt(
                file_set.whole.name, partial(_parse_set, file_set, format, spec, matcher)
            )
    return parsed


def _named_in(wanted: list[str], files: list[LabelFile]) -> list[LabelFile]:
    """The files that `dataset.label_files` names, by their own name or by a folder above them."""
    starts = tuple(f"{path_of(name).strip('/')}/" for name in wanted)
    named = [file for file in files if f"{file.name}/".startswith(starts or "")]
    for name, start in zip(wanted, starts, strict=True):
        if not any(f"{file.name}/".startswith(start) for file in named):
            raise NotLabels(
                f"'dataset.label_files' names {quoted(name)}, which is no label file of the "
                f"dataset. It has {listed(file.name for file in files) or 'none'}."
            )
    return named


def _format_of(file: LabelFile, spec: DatasetSpec, is_only_file: bool) -> str:
    """Empty if the request asks for another format. An only file is read as the request says."""
    format = next((name for name, known in FILE_FORMATS.items() if known.recognises(file)), None)
    if spec.format:
        return spec.format if is_only_file or format == spec.format else ""
    if format is None:
        raise Unrelated(f"{quoted(file.name)} is not a table, or an export in a known format.")
    return format


def _parse(
    file: LabelFile, is_only_file: bool, spec: DatasetSpec, matcher: Matcher, parsed: ParsedFiles
) -> Candidate | None:
    if (format := _format_of(file, spec, is_only_file)) not in FILE_FORMATS:
        return None
    try:
        labels = FILE_FORMATS[format].read(file, spec, matcher.finder)
        return _matched(labels, format, file, matcher)
    except NotLabels:
        if parquet.recognises(file):
            parquet.skip_rows(file, parsed.unlabelled_shards)
        raise


def _parse_set(files: FileSet, format: str, spec: DatasetSpec, matcher: Matcher) -> Candidate:
    return _matched(PER_IMAGE_FORMATS[format].read(files, spec), format, files.whole, matcher)


def _matched(labels: ParsedLabels, format: str, file: LabelFile, matcher: Matcher) -> Candidate:
    matched = matcher.match(labels.rows, file)
    _check_matches(matched, labels, format, file)
    matched.skip_log.warnings += labels.warnings
    if file.encoding_warning:
        matched.skip_log.warn("encoding_guessed", file.encoding_warning)
    candidate = Candidate(
        format,
        [file.name],
        matched,
        labels.certain,
        labels.column,
        labels.other_columns,
        origin=labels.origin,
        declared=labels.classes,
    )
    if reread := labels.reread_whole:
        return replace(candidate, reread_whole=lambda: _matched(reread(), format, file, matcher))
    return candidate


def _check_matches(matched: Matched, labels: ParsedLabels, format: str, file: LabelFile) -> None:
    skipped = matched.skip_log.skipped()
    if skipped.by_code.get("ambiguous_name", 0) > matched.found:
        example = next(item for item in skipped.items if item.code == "ambiguous_name")
        raise Ambiguous(
            f"Most names in {quoted(file.name)} are ambiguous, such as {quoted(example.id)}. "
            f"{example.detail} Set 'dataset.image_folder' to the folder that it describes, or give "
            "that folder as 'uri', and the file as 'labels'.",
            _folder_choices(matched.namesakes),
        )
    if matched.found:
        return
    example_row = next((row for row in labels.rows if isinstance(row.label, str)), None)
    if example_row is None:
        why = f" {skipped.items[0].detail}" if skipped.items else ""
        raise NotLabels(f"No row of {quoted(file.name)} has both an image and one label.{why}")
    cause = "Label Studio's exports hold no images. " if format == "label-studio" else ""
    if "outside_data_roots" in skipped.by_code:
        cause = "They lie outside the data roots. "
    raise MaxgradError(
        Code.NO_IMAGES,
        f"None of the images that {quoted(file.name)} names were found, such as "
        f"{quoted(redact(example_row.reference))}. {cause}Give the folder or archive of images as "
        "'dataset.uri', and the label file as 'dataset.labels'.",
    )


def _folder_choices(namesakes: Sequence[str]) -> list[Choice]:
    """For `set/color/1.jpg` and `set/grey/1.jpg`: the folders `set/color` and `set/grey`."""
    start = shared_folder(namesakes)
    rests = (name[len(start) :].partition("/") for name in namesakes)
    folders = dict.fromkeys(start + top for top, slash, _ in rests if slash)
    return [offer(f"The images in {quoted(folder)}", image_folder=folder) for folder in folders]
