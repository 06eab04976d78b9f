"""Which source gives the labels. Every such rule is here. When two could, the caller is asked."""

from collections.abc import Sequence
from dataclasses import dataclass

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import Choice
from maxgrad.datasets.detection import clues, questions
from maxgrad.datasets.detection.candidates import Candidate, ParsedFiles
from maxgrad.datasets.detection.merging import merge
from maxgrad.datasets.formats import FILE_FORMATS, FOLDER_FORMATS, class_folders
from maxgrad.datasets.formats.class_folders import ClassFolders
from maxgrad.datasets.formats.label_rows import MOST_CHOICES, Ambiguous, NotLabels, Unrelated
from maxgrad.datasets.items import Box
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.names import listed, quoted, split_of_file
from maxgrad.datasets.skip_log import SkipLog

# A table that labels less than this share of the class folders' images is a list of examples.
_LEAST_COVERAGE = 0.5


@dataclass(frozen=True)
class Chosen:
    source: Candidate | ClassFolders
    others: Sequence[Choice] = ()
    """The sources that lost, for the report to offer."""


def choose_source(parsed: ParsedFiles, spec: DatasetSpec, finder: Finder, given: bool) -> Chosen:
    """What the request names; else the label files, if they beat the folders; else the folders.

    `given`: the label files came as `labels` or as `uri`, and were not just found.
    """
    if spec.format in FOLDER_FORMATS:
        return Chosen(class_folders.read(finder, spec.format))
    log = finder.tree.work.skip_log
    wants_file = given or any((spec.format, spec.label_files, spec.label_column, spec.image_column))
    folders = None if given else class_folders.read_if_plain(finder)
    try:
        best = _among_files(parsed, wants_file)
    except Ambiguous as question:
        if spec.format or not folders:
            raise
        detail = f"{question} Or set 'dataset.format' to 'folders' to go by the folders."
        raise Ambiguous(detail, [*question.choices[: MOST_CHOICES - 1], folders.choice]) from None

    if best and (wants_file or folders is None or _beats_folders(best, folders, log)):
        _report_failed_files(parsed, best, log)
        others = _unused_files(parsed, best)
        if folders and folders.classes != best.classes and not clues.are_batches(folders.classes):
            others.append(folders.choice)
        return Chosen(best, others)
    _raise_most_helpful_error(parsed, wants_file, has_folders=folders is not None)
    if wants_file:
        wanted = f"in the format {spec.format!r}" if spec.format else "with columns to choose from"
        raise NotLabels(f"The dataset has no label file {wanted}. Give one as 'dataset.labels'.")
    _report_failed_files(parsed, None, log)
    return Chosen(folders or class_folders.read(finder, None), _unused_files(parsed, None))


def _unused_files(parsed: ParsedFiles, used: Candidate | None) -> list[Choice]:
    """Those that would give other classes."""
    files, classes = (set(used.files), used.classes) if used else (set(), set())
    return [
        questions.use_files(found)
        for found in parsed.candidates
        if found.name not in files and len(found.classes) > 1 and found.classes != classes
    ]


# Among the label files


def _among_files(parsed: ParsedFiles, wants_file: bool) -> Candidate | None:
    log = SkipLog()  # Its warnings matter only if the files then beat the folders.
    candidates = _without_dummy_files(_with_lists_read_alike(parsed.candidates), log)
    for name, error in parsed.errors.items():
        is_trusted = wants_file or not clues.is_plain_text(name)
        is_needed = is_trusted and not clues.holds_main_labels(candidates, instead_of=name)
        if isinstance(error, Ambiguous) and is_needed:
            raise error
    candidates = _without_guesses(candidates, wants_file, log)
    if not candidates:
        return None
    chosen = _one_format(candidates)
    chosen.matched.skip_log.absorb(log)
    if chosen.format == "parquet":
        chosen.matched.skip_log.absorb(parsed.unlabelled_shards)
    return chosen


def _with_lists_read_alike(candidates: list[Candidate]) -> list[Candidate]:
    """A short list takes the 737 of `Boeing 737` for an index. A longer one knows better."""
    lists = [found for found in candidates if found.format == "list"]
    known = {label for found in lists if not found.reread_whole for label in found.classes}

    def best(found: Candidate) -> Candidate:
        if not (found.reread_whole and known) or found.classes <= known:
            return found
        return max(found, found.reread_whole(), key=lambda way: len(way.classes & known))

    return list(map(best, candidates))


def _without_dummy_files(candidates: list[Candidate], log: SkipLog) -> list[Candidate]:
    """Kaggle's test.csv has every column but the label, or else one dummy label in every row."""
    # One file for each header: a dataset may have thousands of shards.
    by_header = {(c.column, c.other_columns, c.certain): c for c in reversed(candidates)}.values()
    kept = []
    for found in candidates:
        fuller = next((c for c in by_header if clues.lacks_label_column_of(found, c)), None)
        if fuller:
            _warn_unused(found.name, f"It lacks the label column of {quoted(fuller.name)}.", log)
        elif clues.is_placeholder(found) and any(len(other.classes) > 1 for other in candidates):
            why = f"Every row has the label {listed(found.classes)}, as in a placeholder."
            _warn_unused(found.name, why, log)
        else:
            kept.append(found)
    return kept


def _without_guesses(
    candidates: list[Candidate], wants_file: bool, log: SkipLog
) -> list[Candidate]:
    """Beside `train.csv` (id, label), `sites.csv` (id, place) is dropped.

    A file whose label column was guessed stays if it gives other images the same classes.
    """
    certain = [found for found in candidates if found.certain]
    if not certain:
        kept = [found for found in candidates if wants_file or not clues.is_plain_text(found.name)]
        _refuse_unrelated_columns(kept)
        return kept
    _refuse_unrelated_columns(certain)
    kept = list(certain)
    for guess in (found for found in candidates if not found.certain):
        is_trusted = wants_file or not clues.is_plain_text(guess.name)
        if clues.extends(guess, certain):
            kept.append(guess)
        elif not is_trusted or clues.holds_main_labels(certain, instead_of=guess.name):
            why = f"The labels were taken from {listed((found.name for found in certain), 3)}."
            _warn_unused(guess.name, why, log)
        else:
            raise questions.which_unrelated_file(guess, certain[0], candidates)
    return kept


def _refuse_unrelated_columns(candidates: list[Candidate]) -> None:
    tables = [found for found in candidates if found.column and found.classes]
    for other in tables[1:]:
        if other.column != tables[0].column and not other.classes & tables[0].classes:
            raise questions.which_unrelated_file(tables[0], other, candidates)


def _one_format(candidates: list[Candidate]) -> Candidate:
    """An export may hold the same labels in two formats. Different ones need the caller's word."""
    by_format = ([found for found in candidates if found.format == name] for name in FILE_FORMATS)
    merged = [merge(files) for files in by_format if files]
    if any(_labels_of(other) != _labels_of(merged[0]) for other in merged[1:]):
        raise questions.which_format(merged)
    return merged[0]


def _labels_of(candidate: Candidate) -> set[tuple[str, Box | None, str]]:
    return {(entry.id, entry.box, entry.label) for entry in candidate.matched.entries}


# The label files against the folders


def _beats_folders(chosen: Candidate, folders: ClassFolders, log: SkipLog) -> bool:
    if not chosen.is_generic:
        return True
    folder_label = {entry.name: entry.label for entry in folders.entries}
    shared = [entry for entry in chosen.matched.entries if entry.name in folder_label]
    pairs = {(entry.label, folder_label[entry.name]) for entry in shared}
    covers_enough = len(shared) >= _LEAST_COVERAGE * len(folder_label)
    files = listed(chosen.files, 3)
    conflicts = []
    if chosen.classes & folders.classes:
        conflicts = [e for e in shared if folder_label[e.name] != e.label in folders.classes]
    elif not clues.is_one_to_one(pairs):
        # The two sort the images differently: the folders are batches, or the file is a side table.
        names = {name for _, name in pairs}
        batches = clues.are_batches(names)
        is_likelier = batches or len(names) == 1 or clues.calls_itself_labels(chosen)
        if not (covers_enough and chosen.certain and is_likelier):
            conflicts = shared
        elif not batches:
            log.warn(
                "folders_ignored",
                f"The labels were taken from {files}, and not from the folders "
                f"{listed(sorted(folders.classes), 5)}. If those are the classes, set "
                "'dataset.format' to 'folders'.",
            )
    if conflicts:
        raise questions.file_or_folders(chosen, folders, conflicts[0])
    if not covers_enough:
        log.warn(
            "label_file_ignored",
            f"{files} labels under half of the class folders' images, so the folders were read "
            f"instead. To use it, set 'dataset.format' to {chosen.format!r}.",
        )
    return covers_enough


# The files that gave no labels


def _raise_most_helpful_error(parsed: ParsedFiles, wants_file: bool, has_folders: bool) -> None:
    """No file gave labels. Raises the error of one that should have, if there is one."""
    errors = sorted(parsed.errors.items(), key=lambda named: isinstance(named[1], NotLabels))
    for name, error in errors:
        is_broken = error.code == Code.BAD_LABEL_FILE and clues.has_standard_name(name)
        is_stray = clues.is_plain_text(name) or isinstance(error, Unrelated)
        explains = isinstance(error, Ambiguous) or not is_stray
        if wants_file or is_broken or (explains and not has_folders):
            # A record with nested fields and no sign of which is the label.
            raise Ambiguous(error.detail, error.choices) if error.choices else error


def _report_failed_files(parsed: ParsedFiles, chosen: Candidate | None, log: SkipLog) -> None:
    """A broken train.csv is an error: val.csv alone would pass for the whole dataset."""
    for name, error in parsed.errors.items():
        is_missed = chosen is not None and not clues.holds_main_labels([chosen], instead_of=name)
        is_train = split_of_file(name) == "train"
        is_main = is_train or clues.has_standard_name(name)
        if is_missed and is_main and error.code == Code.BAD_LABEL_FILE:
            raise error
        is_stray = isinstance(error, NotLabels) or clues.is_plain_text(name)
        if (is_missed and is_train) or not is_stray:
            _warn_unused(name, error.detail, log)


def _warn_unused(name: str, why: str, log: SkipLog) -> None:
    log.warn("label_file_ignored", f"{quoted(name)} was not used. {why}")
