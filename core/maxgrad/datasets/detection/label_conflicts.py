"""Which of a dataset's label files count, when some are about something else."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from maxgrad.datasets.formats.label_rows import Ambiguous
from maxgrad.datasets.formats.tables.headings import LABEL_HEADINGS
from maxgrad.datasets.matching.matcher import Matched
from maxgrad.datasets.names import HELD_OUT, base_of, listed, quoted, split_of_file, suffix_of
from maxgrad.datasets.skip_log import SkipLog

_EXAMPLE = re.compile(r"sample|example|template", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    """What one or more files of one format say. The last fields are those of `Labels`."""

    format: str
    files: list[str]
    matched: Matched
    sure: bool
    column: str | None = None
    other_columns: frozenset[str] = frozenset()
    uncut: "Callable[[], Reading] | None" = None

    @property
    def name(self) -> str:
        return self.files[0]

    @cached_property
    def classes(self) -> set[str]:
        return {entry.label for entry in self.matched.entries}


def is_plain_text(name: str) -> bool:
    """Datasets hold all sorts in .txt files, so one that was not asked for must be beyond doubt."""
    return suffix_of(name) == ".txt"


def promises_labels(name: str) -> bool:
    return split_of_file(name) == "train" or "label" in base_of(name).lower()


def can_do_without(name: str, readings: Sequence[Reading]) -> bool:
    """Do these readings hold the dataset's main labels, whatever the file `name` may say?"""
    main = [r for r in readings if r.sure and not _is_held_out(r)]
    if not promises_labels(name):
        return bool(main)
    return any(
        r.column is None or r.column in LABEL_HEADINGS or any(map(promises_labels, r.files))
        for r in main
    )


def cut_alike(readings: list[Reading]) -> list[Reading]:
    """A short list may take the end of `Boeing 737` for an index; a longer one knows better."""
    whole = {c for r in readings if r.format == "list" and not r.uncut for c in r.classes}

    def better(reading: Reading) -> Reading:
        if not (reading.uncut and whole) or reading.classes <= whole:
            return reading
        return max(reading, reading.uncut(), key=lambda way: len(way.classes & whole))

    return list(map(better, readings))


def without_stand_ins(readings: list[Reading], skip_log: SkipLog) -> list[Reading]:
    """Kaggle's test.csv has every column but the label, or else one dummy label in every row."""
    kept = []
    # Thousands of shards have but one header.
    kinds = {(r.column, r.other_columns, r.sure): r for r in reversed(readings)}.values()
    for reading in readings:
        fuller = next((other for other in kinds if _lacks_labels_of(reading, other)), None)
        if fuller:
            warn_unused(
                reading.name, f"It lacks the label column of {quoted(fuller.name)}.", skip_log
            )
        elif _is_placeholder(reading) and any(len(other.classes) > 1 for other in readings):
            why = f"Every row has the label {listed(reading.classes)}, as in a placeholder."
            warn_unused(reading.name, why, skip_log)
        else:
            kept.append(reading)
    return kept


def chosen(readings: list[Reading], given: bool, skip_log: SkipLog) -> list[Reading]:
    """A guess gives way to a certainty, unless it gives more images the same classes."""
    sure = [reading for reading in readings if reading.sure]
    if not sure:
        kept = [reading for reading in readings if given or not is_plain_text(reading.name)]
        _refuse_unrelated_columns(kept)
        return kept
    _refuse_unrelated_columns(sure)
    kept = list(sure)
    for guess in (reading for reading in readings if not reading.sure):
        if _adds_to(guess, sure):
            kept.append(guess)
        elif can_do_without(guess.name, sure) or (is_plain_text(guess.name) and not given):
            why = f"The labels were taken from {listed((r.name for r in sure), 3)}."
            warn_unused(guess.name, why, skip_log)
        else:
            raise _undecided(guess, sure[0])
    return kept


def warn_unused(name: str, why: str, skip_log: SkipLog) -> None:
    skip_log.warn("label_file_ignored", f"{quoted(name)} was not used. {why}")


def _is_held_out(reading: Reading) -> bool:
    return all(split_of_file(name) in HELD_OUT for name in reading.files)


def _lacks_labels_of(reading: Reading, other: Reading) -> bool:
    return (
        reading.column in other.other_columns
        and other.column not in {reading.column, *reading.other_columns}
        and (_is_held_out(reading) or _is_lesser(reading, other))
    )


def _is_lesser(reading: Reading, other: Reading) -> bool:
    return other.sure and (promises_labels(other.name) or not promises_labels(reading.name))


def _is_placeholder(reading: Reading) -> bool:
    return (
        reading.format in ("table", "list")
        and len(reading.classes) == 1 < len(reading.matched.entries)
        and (split_of_file(reading.name) == "test" or bool(_EXAMPLE.search(base_of(reading.name))))
    )


def _adds_to(guess: Reading, sure: list[Reading]) -> bool:
    classes = {label for reading in sure for label in reading.classes}
    if 2 * len(guess.classes & classes) <= len(guess.classes):
        return False
    if any(guess.matched.named & reading.matched.named for reading in sure):
        return False
    # Any two columns of small numbers have values in common.
    return not all(map(str.isdecimal, guess.classes)) or any(
        (reading.format, reading.column) == (guess.format, guess.column) for reading in sure
    )


def _refuse_unrelated_columns(readings: list[Reading]) -> None:
    tables = [reading for reading in readings if reading.column and reading.classes]
    for other in tables[1:]:
        if other.column != tables[0].column and not other.classes & tables[0].classes:
            raise _undecided(tables[0], other)


def _undecided(*rivals: Reading) -> Ambiguous:
    choices = " or in ".join(f"{quoted(r.name)} ({listed(sorted(r.classes), 3)})" for r in rivals)
    return Ambiguous(
        f"The labels could be in {choices}. Give the right file as 'dataset.labels', or its "
        "column as 'dataset.label_column'."
    )
