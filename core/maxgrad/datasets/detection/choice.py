"""Which source gives the labels. Every such rule is here. When two could, the caller is asked.

The order is: what the request names, label files, class folders, file names.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import Choice
from maxgrad.datasets.detection import clues, questions
from maxgrad.datasets.detection.candidates import Candidate, ParsedFiles
from maxgrad.datasets.detection.merging import merge
from maxgrad.datasets.formats import FILE_FORMATS, FOLDER_FORMATS, class_folders, file_names
from maxgrad.datasets.formats.class_folders import PathLabels
from maxgrad.datasets.formats.folder_names import are_batches
from maxgrad.datasets.formats.label_rows import Ambiguous, NotLabels, Unrelated
from maxgrad.datasets.formats.tables.headings import GROUP_HEADINGS
from maxgrad.datasets.items import Box
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.paths import split_of_file
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed, quoted

# A table that labels less than this share of the class folders' images is a list of examples.
_LEAST_COVERAGE = 0.5


@dataclass(frozen=True)
class Chosen:
    source: Candidate | PathLabels
    others: Sequence[Choice] = ()
    """The sources that lost, for the report to offer."""
    extras: Sequence[Candidate] = ()
    """Files that label the images outside the class folders, with the folders' classes."""
    accounted_for: frozenset[str] = frozenset()
    """The files that were used, or that say the same in another format."""
    is_guess: bool = False


def choose_source(parsed: ParsedFiles, spec: DatasetSpec, finder: Finder, given: bool) -> Chosen:
    """`given`: the label files came as `labels` or as `uri`, and were not just found."""
    if spec.format in FOLDER_FORMATS:
        return Chosen(_as_requested(spec.format, finder))
    log = finder.tree.work.skip_log
    wants_file = given or any((spec.format, spec.label_files, spec.label_column, spec.image_column))
    folders = None if given else _plain_folders(finder)
    try:
        best = _among_files(parsed, wants_file)
    except Ambiguous as question:
        paths = None if given or spec.format else folders or file_names.read(finder)
        raise questions.or_else(question, paths) if paths else question from None

    extras = [found for found in parsed.candidates if folders and _completes(found, folders)]
    if best and (wants_file or folders is None or _beats_folders(best, folders, extras, log)):
        _report_failed_files(parsed, best, log)
        others = _unused_files(parsed, set(best.files), best.classes)
        paths = folders or (file_names.read(finder) if best.is_per_image and not given else None)
        if paths and paths.classes != best.classes and not are_batches(paths.classes):
            others.append(paths.choice)
            if best.is_per_image and not wants_file and _are_finer(paths, best):
                _warn_paths_ignored(best, paths, log)
        same = (found.name for found in parsed.candidates if _repeats(found, best))
        return Chosen(best, others, accounted_for=frozenset((*best.files, *same)))

    names = None if wants_file else _file_names_against(folders, finder)
    _raise_most_helpful_error(parsed, wants_file, folders, names)
    if wants_file:
        wanted = f"in the format {spec.format!r}" if spec.format else "with columns to choose from"
        raise NotLabels(f"The dataset has no label file {wanted}. Give one as 'dataset.labels'.")
    _report_failed_files(parsed, None, log)
    used = frozenset(found.name for found in extras)
    paths = folders or names or class_folders.read(finder, None)
    return Chosen(paths, _unused_files(parsed, used, paths.classes), extras, used, is_guess=True)


def _repeats(found: Candidate, best: Candidate) -> bool:
    """A table may add splits or groups to the same labels. A tool's export adds nothing."""
    return found.classes <= best.classes and not found.is_generic


def _unused_files(parsed: ParsedFiles, used: Collection[str], classes: set[str]) -> list[Choice]:
    """Those that would give other classes."""
    return [
        questions.use_files(found)
        for found in parsed.candidates
        if found.name not in used
        and len(found.classes) > 1
        and found.classes != classes
        and not clues.is_split_list(found)
    ]


# Among the label files


def _among_files(parsed: ParsedFiles, wants_file: bool) -> Candidate | None:
    log = SkipLog()  # Its warnings matter only if the files then beat the folders.
    candidates = _without_dummy_files(_with_lists_read_alike(parsed.candidates), log)
    for name, error in parsed.errors.items():
        is_trusted = wants_file or not clues.is_plain_text(name)
        # `1 cat` in a list of classes may pass for a label of `1.jpg`.
        rivals = [c for c in candidates if "*" not in name or not clues.is_plain_text(c.name)]
        is_needed = is_trusted and not clues.holds_main_labels(rivals, instead_of=name)
        if isinstance(error, Ambiguous) and is_needed:
            raise error
    whole = _without_guesses([c for c in candidates if not c.is_per_image], wants_file, log)
    per_image = [found for found in candidates if found.is_per_image]
    chosen = _whole_or_per_image(_one_format(whole), _one_per_image_format(per_image))
    if chosen is None:
        return None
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
    for found in (found for found in candidates if not clues.is_split_list(found)):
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


def _one_format(candidates: list[Candidate]) -> Candidate | None:
    """An export may hold the same labels in two formats. Different ones need the caller's word."""
    by_format = ([found for found in candidates if found.format == name] for name in FILE_FORMATS)
    merged = [merge(files) for files in by_format if files]
    if any(_labels_of(other) != _labels_of(merged[0]) for other in merged[1:]):
        raise questions.which_format(merged)
    return merged[0] if merged else None


def _labels_of(candidate: Candidate) -> set[tuple[str, Box | None, str]]:
    return {(entry.id, entry.box, entry.label) for entry in candidate.matched.entries}


def _one_per_image_format(candidates: list[Candidate]) -> Candidate | None:
    """VOC is often converted to YOLO beside it. Rounding moves the boxes, but the counts stay."""
    for other in candidates[1:]:
        if not other.is_generic and _class_sizes(other) != _class_sizes(candidates[0]):
            raise questions.which_format(candidates)
    return candidates[0] if candidates else None


def _class_sizes(candidate: Candidate) -> list[int]:
    return sorted(Counter(entry.label for entry in candidate.matched.entries).values())


def _whole_or_per_image(whole: Candidate | None, per_image: Candidate | None) -> Candidate | None:
    """A file for the whole dataset wins, unless it is small or may be a side table."""
    if not (whole and per_image) or len(per_image.classes) < 2:
        return whole or per_image
    covered = len(whole.matched.named) >= _LEAST_COVERAGE * len(per_image.matched.named)
    if len(whole.classes) < 2 or not covered:
        return per_image
    is_labels = whole.certain and (not whole.is_generic or clues.calls_itself_labels(whole))
    if not (is_labels or whole.classes & per_image.classes):
        raise questions.which_format([per_image, whole])
    return whole


# The label files against the folders


def _beats_folders(
    chosen: Candidate, folders: PathLabels, extras: list[Candidate], log: SkipLog
) -> bool:
    if chosen.is_per_image and not are_batches(folders.classes) and clues.are_notes(chosen):
        _warn_unused(chosen.name, "These files look like notes on the images, not labels.", log)
        return False
    if chosen.is_generic:
        return _table_beats_folders(chosen, folders, extras, log)
    if not chosen.is_per_image:
        if chosen.format == "imagefolder" and _sorts_differently(chosen, folders):
            _warn_paths_ignored(chosen, folders, log)
        return True
    # Boxes that all have one class only say where the subject is.
    if len(chosen.classes) < 2 and not are_batches(folders.classes):
        _warn_unused(chosen.name, f"It has only the class {listed(chosen.classes)}.", log)
        return False
    named = [entry for entry in folders.entries if entry.name in chosen.matched.named]
    if (
        named
        and len(named) < _LEAST_COVERAGE * len(folders.entries)
        and not are_batches(folders.classes)
    ):
        raise questions.few_files_or_folders(chosen, folders)
    return True


def _sorts_differently(chosen: Candidate, folders: PathLabels) -> bool:
    folder_label = {entry.name: entry.label for entry in folders.entries}
    pairs = {
        (e.label, folder_label[e.name]) for e in chosen.matched.entries if e.name in folder_label
    }
    is_related = chosen.classes & folders.classes or clues.is_one_to_one(pairs)
    return not (is_related or are_batches({name for _, name in pairs}))


def _table_beats_folders(
    chosen: Candidate, folders: PathLabels, extras: list[Candidate], log: SkipLog
) -> bool:
    if chosen.column in GROUP_HEADINGS:
        return False  # Its patients or lesions are the images' groups.
    folder_label = {entry.name: entry.label for entry in folders.entries}
    shared = [entry for entry in chosen.matched.entries if entry.name in folder_label]
    pairs = {(entry.label, folder_label[entry.name]) for entry in shared}
    covers_enough = len(shared) >= _LEAST_COVERAGE * len(folder_label)
    conflicts = []
    if chosen.classes & folders.classes:
        conflicts = [e for e in shared if folder_label[e.name] != e.label in folders.classes]
    elif not clues.is_one_to_one(pairs):
        # The two sort the images differently: the folders are batches, or the file is a side table.
        names = {name for _, name in pairs}
        batches = are_batches(names)
        is_likelier = batches or len(names) == 1 or clues.calls_itself_labels(chosen)
        if not (covers_enough and chosen.certain and is_likelier):
            conflicts = shared
        elif not batches:
            _warn_paths_ignored(chosen, folders, log)
    if conflicts:
        raise questions.file_or_folders(chosen, folders, conflicts[0])
    if not covers_enough and not any(extra.name in chosen.files for extra in extras):
        log.warn(
            "label_file_ignored",
            f"{listed(chosen.files, 3)} labels under half of the class folders' images, so the "
            f"folders were read instead. To use it, set 'dataset.format' to {chosen.format!r}.",
        )
    return covers_enough


def _completes(found: Candidate, folders: PathLabels) -> bool:
    """As a list of the images in `val/` does, beside class folders in `train/`."""
    # Any column of small numbers would fit folders with numbers for names.
    is_chance = not found.certain and all(map(str.isdecimal, found.classes))
    if is_chance or clues.is_placeholder(found) or clues.is_split_list(found):
        return False
    if not found.is_generic or len(found.classes & folders.classes) <= len(found.classes) / 2:
        return False
    return bool(found.matched.named.difference(entry.name for entry in folders.entries))


def _are_finer(paths: PathLabels, chosen: Candidate) -> bool:
    """As breeds in the file names are, beside boxes that say cat or dog."""
    by_path = {entry.name: entry.label for entry in paths.entries}
    pairs = {(by_path[e.name], e.label) for e in chosen.matched.entries if e.name in by_path}
    return not chosen.is_generic and len(dict(pairs)) == len(pairs) > len(chosen.classes)


def _warn_paths_ignored(chosen: Candidate, paths: PathLabels, log: SkipLog) -> None:
    what = "folders" if paths.paths else "file names"
    log.warn(
        f"{what.replace(' ', '_')}_ignored",
        f"The labels were taken from {listed(chosen.files, 3)}, and not from the {what} "
        f"{listed(sorted(paths.classes), 5)}. If those are the classes, set 'dataset.format' "
        f"to {paths.format!r}.",
    )


# The folders against the file names


def _as_requested(format: str, finder: Finder) -> PathLabels:
    if format != file_names.FORMAT or not finder.images:
        return class_folders.read(finder, format)
    if names := file_names.read(finder):
        return names
    raise NotLabels(
        f"The file names, such as {listed(finder.images, 2)}, do not give two or more classes. "
        "Name the files like 'daisy_1.jpg', or leave 'dataset.format' out."
    )


def _plain_folders(finder: Finder) -> PathLabels | None:
    """The class folders, if they give two or more classes without a question."""
    try:
        folders = class_folders.read(finder, None) if finder.images else None
    except (NotLabels, Ambiguous):
        return None
    return folders if folders and folders.has_classes else None


def _file_names_against(folders: PathLabels | None, finder: Finder) -> PathLabels | None:
    """File names give the classes only where the folders give none."""
    if folders and not are_batches(folders.classes):
        return None
    if (names := file_names.read(finder)) is None:
        return None
    if folders:
        raise questions.batches_or_names(folders, names)
    try:
        class_folders.read(finder, None)
    except Ambiguous as question:
        raise questions.or_else(question, names) from None
    except NotLabels:
        pass
    return names


# The files that gave no labels


def _raise_most_helpful_error(
    parsed: ParsedFiles, wants_file: bool, folders: PathLabels | None, names: PathLabels | None
) -> None:
    """No file gave labels. Raises the error of one that should have, if there is one."""
    errors = sorted(parsed.errors.items(), key=lambda named: isinstance(named[1], NotLabels))
    for name, error in errors:
        is_broken = error.code == Code.BAD_LABEL_FILE and clues.has_standard_name(name)
        is_stray = clues.is_plain_text(name) or isinstance(error, Unrelated)
        explains = isinstance(error, Ambiguous) or not is_stray
        beats_names = names is None or (
            not is_stray and (error.choices or clues.is_named_as_main(name))
        )
        if wants_file or is_broken or (explains and not folders and beats_names):
            failure = Ambiguous(error.detail, error.choices) if error.choices else error
            raise questions.or_else(failure, names) if names else failure


def _report_failed_files(parsed: ParsedFiles, chosen: Candidate | None, log: SkipLog) -> None:
    """A broken train.csv is an error: val.csv alone would pass for the whole dataset."""
    for name, error in parsed.errors.items():
        is_missed = chosen is not None and not clues.holds_main_labels([chosen], instead_of=name)
        is_train = split_of_file(name) == "train"
        is_main = is_train or clues.has_standard_name(name)
        if is_missed and is_main and error.code == Code.BAD_LABEL_FILE:
            raise error
        is_stray = isinstance(error, NotLabels) or clues.is_plain_text(name)
        is_list_of_paths = isinstance(error, NotLabels) and clues.is_plain_text(name)
        if (is_missed and is_train and not is_list_of_paths) or not is_stray:
            _warn_unused(name, error.detail, log)


def _warn_unused(name: str, why: str, log: SkipLog) -> None:
    log.warn("label_file_ignored", f"{quoted(name)} was not used. {why}")
