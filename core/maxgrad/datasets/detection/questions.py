"""The questions that `choice` asks, each with the request fields that answer it."""

from maxgrad.contract.errors import Choice
from maxgrad.datasets.detection.candidates import Candidate
from maxgrad.datasets.entries import Entry
from maxgrad.datasets.formats.class_folders import ClassFolders
from maxgrad.datasets.formats.label_rows import MOST_CHOICES, Ambiguous, offer
from maxgrad.datasets.items import Box
from maxgrad.datasets.names import listed, natural_key, quoted


def use_files(*candidates: Candidate) -> Choice:
    files = [name for candidate in candidates for name in candidate.files]
    classes = sorted(candidates[0].classes, key=natural_key)
    return offer(f"{listed(files, 3)}: {listed(classes, 3)}", label_files=list(files))


def use_format(candidate: Candidate) -> Choice:
    return offer(use_files(candidate).label, format=candidate.format)


def which_file(detail: str, at_odds: list[Candidate], everyone: list[Candidate]) -> Ambiguous:
    """Each answer is one file, with those that go with it: `new.csv` keeps `val.csv`."""
    choices: dict[frozenset[str], Choice] = {}
    for first in [*at_odds, *everyone][:MOST_CHOICES]:
        if any(first.name in files for files in choices):
            continue
        together = [first]
        for other in everyone:
            if all(other is not taken and _go_together(taken, other) for taken in together):
                together.append(other)
        choices[frozenset(found.name for found in together)] = use_files(*together)
    return Ambiguous(detail, list(choices.values()))


def which_unrelated_file(one: Candidate, other: Candidate, everyone: list[Candidate]) -> Ambiguous:
    files = " or in ".join(
        f"{quoted(found.name)} ({listed(sorted(found.classes), 3)})" for found in (one, other)
    )
    detail = (
        f"The labels could be in {files}. Name the right file in 'dataset.label_files', or its "
        "column as 'dataset.label_column'."
    )
    return which_file(detail, [one, other], everyone)


def which_format(candidates: list[Candidate]) -> Ambiguous:
    formats = "; ".join(f"{found.format!r} ({listed(found.files, 3)})" for found in candidates)
    return Ambiguous(
        f"The dataset has labels in several formats, which differ: {formats}. "
        "Set 'dataset.format' to one of them, or name the files in 'dataset.label_files'.",
        [use_format(found) for found in candidates],
    )


def file_or_folders(candidate: Candidate, folders: ClassFolders, example: Entry) -> Ambiguous:
    by_folder = next(entry.label for entry in folders.entries if entry.name == example.name)
    return Ambiguous(
        f"{listed(candidate.files, 3)} and the folders disagree: {quoted(example.id)} is "
        f"{quoted(example.label)} by one and {quoted(by_folder)} by the other. "
        f"Set 'dataset.format' to {candidate.format!r} or to 'folders'.",
        [use_files(candidate), folders.choice],
    )


def _go_together(one: Candidate, other: Candidate) -> bool:
    if (one.format, one.certain) != (other.format, other.certain):
        return False
    if one.column != other.column and not one.classes & other.classes:
        return False
    labels: dict[tuple[str, Box | None], set[str]] = {}
    for entry in one.matched.entries:
        labels.setdefault((entry.name, entry.box), set()).add(entry.label)
    return all(e.label in labels.get((e.name, e.box), {e.label}) for e in other.matched.entries)
