"""Add up the label files of one format: its splits, shards or batches."""

from dataclasses import replace

from maxgrad.datasets.detection.candidates import Candidate
from maxgrad.datasets.detection.questions import use_files, which_file
from maxgrad.datasets.entries import Entry
from maxgrad.datasets.formats.label_rows import Ambiguous
from maxgrad.datasets.items import Box
from maxgrad.datasets.matching.matcher import Matched
from maxgrad.datasets.paths import split_named
from maxgrad.datasets.text import listed, quoted


def merge(candidates: list[Candidate]) -> Candidate:
    """An image that two files label alike counts once. If they differ, the caller must choose."""
    if len(candidates) == 1:
        return candidates[0]
    names = [candidate.name for candidate in candidates]
    if candidates[0].format == "parquet":
        _refuse_several_configurations(candidates)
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
                detail = (
                    f"{quoted(first)} and {quoted(candidate.name)} give {quoted(entry.id)} "
                    "different labels. Name the right file in 'dataset.label_files'."
                )
                raise which_file(detail, [candidates[names.index(first)], candidate], candidates)
            elif earlier[0].split is None or entry.split == "train":
                earlier[:] = [entry if other.label == entry.label else other for other in earlier]
        matched.named |= candidate.matched.named
        matched.skip_log.absorb(candidate.matched.skip_log)
    matched.entries = [entry for _, entries in seen.values() for entry in entries]
    declared = frozenset().union(*(candidate.declared for candidate in candidates))
    # A small `val.csv` may show no use for the group column that `train.csv` has.
    first_file = max(candidates, key=lambda candidate: bool(candidate.origin.group_column))
    return replace(
        candidates[0], files=names, matched=matched, origin=first_file.origin, declared=declared
    )


def _refuse_several_configurations(shards: list[Candidate]) -> None:
    folders: dict[str, list[Candidate]] = {}
    for shard in shards:
        folder = "/".join(part for part in shard.name.split("/")[:-1] if not split_named(part))
        folders.setdefault(folder, []).append(shard)
    if len(folders) > 1:
        raise Ambiguous(
            f"Parquet files lie in several folders, which may be different datasets: "
            f"{listed(sorted(folders))}. Name one of them in 'dataset.label_files'.",
            [use_files(*together) for together in folders.values()],
        )
