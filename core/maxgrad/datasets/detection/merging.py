"""Add up the label files of one format: its splits, shards or batches."""

from dataclasses import replace

from maxgrad.datasets.detection.candidates import Candidate
from maxgrad.datasets.entries import Entry
from maxgrad.datasets.formats.label_rows import Ambiguous
from maxgrad.datasets.items import Box
from maxgrad.datasets.matching.matcher import Matched
from maxgrad.datasets.names import listed, quoted, split_named


def merge(candidates: list[Candidate]) -> Candidate:
    """An image that two files label alike counts once. If they differ, the caller must choose."""
    if len(candidates) == 1:
        return candidates[0]
    names = [candidate.name for candidate in candidates]
    if candidates[0].format == "parquet":
        _refuse_several_configurations(names)
    matched = Matched()
    # For each image or crop: the first file that labels it, and that file's entries for it.
    seen: dict[tuple[int, str, Box | None], tuple[str, list[Entry]]] = {}
    for candidate in candidates:
        for entry in candidate.matched.entries:
            key = id(entry.source), entry.name, entry.box
            first, earlier = seen.setdefault(key, (candidate.name, []))
            if first == candidate.name:
                earlier.append(entry)
            elif all(entry.label != other.label for other in earlier):
                raise Ambiguous(
                    f"{quoted(first)} and {quoted(candidate.name)} give {quoted(entry.id)} "
                    "different labels. Give the right file as 'dataset.labels'."
                )
            elif earlier[0].split is None or entry.split == "train":
                earlier[:] = [entry if other.label == entry.label else other for other in earlier]
        matched.named |= candidate.matched.named
        matched.skip_log.absorb(candidate.matched.skip_log)
    matched.entries = [entry for _, entries in seen.values() for entry in entries]
    return replace(candidates[0], files=names, matched=matched)


def _refuse_several_configurations(shards: list[str]) -> None:
    folders = {"/".join(p for p in name.split("/")[:-1] if not split_named(p)) for name in shards}
    if len(folders) > 1:
        raise Ambiguous(
            f"Parquet files lie in several folders, which may be different datasets: "
            f"{listed(sorted(folders))}. Give one of them as 'dataset.uri'."
        )
