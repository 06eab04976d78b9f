"""The questions that `choice` asks, each with the request fields that answer it."""

from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.datasets.detection.candidates import Candidate
from maxgrad.datasets.entries import Entry
from maxgrad.datasets.formats.class_folders import PathLabels
from maxgrad.datasets.formats.label_rows import MOST_CHOICES, Ambiguous, offer
from maxgrad.datasets.items import Box
from maxgrad.datasets.text import listed, natural_key, quoted


def use_files(*candidates: Candidate) -> Choice:
    files = [name for candidate in candidates for name in candidate.files]
    classes = sorted(candidates[0].classes, key=natural_key)
    label = f"{listed(files, 3)}: {listed(classes, 3)}"
    if candidates[0].is_per_image:
        return offer(label, format=candidates[0].format)
    return offer(label, label_files=list(files))


def use_format(candidate: Candidate) -> Choice:
    return offer(use_files(candidate).label, format=candidate.format)


def which_file(detail: str, at_odds: list[Candidate], everyone: list[Candidate]) -> Ambiguous:
    """Each answer is one file, with those that go with it: `new.csv` keeps `val.csv`."""
    choices: dict[frozenset[str], Choice] = {}
    for first in [*at_odds, *everyone][:MOST_CHOICES]:
        if any(first.name in files for files in choices):
            continue
        together = [first]
        # The files with its classes come first, and keep out those that label by something else.
        for other in sorted(everyone, key=lambda found: -len(found.classes & first.classes)):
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


def file_or_folders(candidate: Candidate, folders: PathLabels, example: Entry) -> Ambiguous:
    by_folder = next(entry.label for entry in folders.entries if entry.name == example.name)
    return Ambiguous(
        f"{listed(candidate.files, 3)} and the folders disagree: {quoted(example.id)} is "
        f"{quoted(example.label)} by one and {quoted(by_folder)} by the other. "
        f"Set 'dataset.format' to {candidate.format!r} or to 'folders'.",
        [use_files(candidate), folders.choice],
    )


def few_files_or_folders(candidate: Candidate, folders: PathLabels) -> Ambiguous:
    return Ambiguous(
        f"The files {quoted(candidate.name)} label under half of the images in the folders "
        f"{listed(sorted(folders.classes), 5)}. Set 'dataset.format' to {candidate.format!r} or "
        "to 'folders'.",
        [use_files(candidate), folders.choice],
    )


def batches_or_names(folders: PathLabels, file_names: PathLabels) -> Ambiguous:
    return Ambiguous(
        f"The folders {listed(sorted(folders.classes), 3)} look like batches, and the file names "
        f"like the classes {listed(sorted(file_names.classes), 3)}. Set 'dataset.format' to "
        f"{file_names.format!r} or to 'folders'.",
        [file_names.choice, folders.choice],
    )


def or_else(question: MaxgradError, paths: PathLabels) -> Ambiguous:
    """The same question, with the images' paths as one more answer."""
    what = "folders" if paths.paths else "file names"
    detail = f"{question} Or set 'dataset.format' to {paths.format!r} to go by the {what}."
    return Ambiguous(detail, [*question.choices[: MOST_CHOICES - 1], paths.choice])


def _go_together(one: Candidate, other: Candidate) -> bool:
    if (one.format, one.certain) != (other.format, other.certain):
        return False
    if one.column != other.column and not one.classes & other.classes:
        return False
    labels: dict[tuple[str, Box | None], set[str]] = {}
    for entry in one.matched.entries:
        labels.setdefault((entry.name, entry.box), set()).add(entry.label)
    return all(e.label in labels.get((e.name, e.box), {e.label}) for e in other.matched.entries)
