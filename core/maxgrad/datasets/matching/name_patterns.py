"""Telling a name's own file from its namesakes, by how the label file's other names fit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from maxgrad.datasets.formats.label_rows import LabelRow
from maxgrad.datasets.items import Split
from maxgrad.datasets.matching.finder import Finder, Fit, climbs, path_of
from maxgrad.datasets.names import base_of, folder_of, split_mentioned


class NamePatterns:
    """How a file's names fit as a rule. When a file is gone, its namesake elsewhere breaks it."""

    def __init__(
        self,
        claims: Sequence[LabelRow],
        fits: Iterable[Fit],
        finder: Finder,
        split: Split | None,
    ) -> None:
        self._finder, self._split, self._claims = finder, split, claims
        fits = [fit for fit in fits if fit.names]
        self._half = len(fits) / 2
        self._mostly_beside = sum(fit.beside for fit in fits) >= self._half
        self._fits = [fit for fit in fits if not fit.beside]
        self._has_hashes = any(fit.prefix and not fit.prefix.isdecimal() for fit in self._fits)
        self._moves = Counter(
            (fit.dropped, _start(name, fit))
            for fit in self._fits
            if fit.dropped
            for name in fit.names
        )

    def narrow(self, fit: Fit, claim: LabelRow) -> Sequence[str]:
        if fit.beside or not fit.names:
            return fit.names
        if self._mostly_beside and not climbs(path_of(claim.reference)):
            return ()
        # Eight digits are more often a date or a serial number than an upload's hash.
        if fit.prefix.isdecimal() and not (self._has_hashes or "upload/" in claim.reference):
            return ()
        names = [name for name in fit.names if not fit.dropped or self._may_move(fit, name)]
        if len(names) > 1 and claim.subfolder:
            names = [n for n in names if f"/{claim.subfolder}/" in f"/{n}"] or names
        split = claim.split or self._split
        if split and split in self._splits_with_folders:
            own = [name for name in names if self._split_of(name) == split]
            names = own or [name for name in names if self._split_of(name) is None]
        elif len(names) == 1 == fit.shared and self._split_of(names[0]) in self._stray_splits:
            return ()
        return names

    def _may_move(self, fit: Fit, name: str) -> bool:
        """May the reference's own start be swapped for this file's?"""
        start = _start(name, fit)
        was, now = split_mentioned(base_of(fit.dropped)), split_mentioned(base_of(start))
        if was and now and was != now:
            return False
        whole = len(start) < len(self._finder.image_folder) or not start
        return whole or self._moves[fit.dropped, start] > self._half

    def _split_of(self, name: str) -> Split | None:
        """The split of the outermost folder that speaks of one, below what all images share."""
        folders = folder_of(name)[len(self._finder.image_folder) :].split("/")
        return next(filter(None, map(split_mentioned, folders)), None)

    @cached_property
    def _stray_splits(self) -> set[Split]:
        """The splits that a few bare names fit only because their own files are gone.

        The sign is a split that reuses the main one's names, or that just one name fits.
        """
        places = Counter(frozenset(map(self._split_of, fit.names)) for fit in self._fits)
        alone = {split: n for place, n in places.items() if len(place) == 1 for split in place}
        main = max(alone, key=alone.__getitem__, default=None)
        reused = {split for place in places if main in place for split in place}
        return {
            split
            for split, count in alone.items()
            if split and 5 * count <= alone[main] and (count == 1 or split in reused)
        }

    @cached_property
    def _splits_with_folders(self) -> set[Split]:
        """The splits whose rows are just the images in the folders of that name.

        People also carve a split out of `train/`, and then a `test/` beside it holds other images.
        """
        tree = self._finder.tree
        files = Counter(self._split_of(name) for name in tree.images)
        rows = Counter(
            split for split, _ in {(c.split or self._split, c.reference) for c in self._claims}
        )
        hits = Counter(
            split for fit in self._fits for split in {self._split_of(name) for name in fit.names}
        )
        return {
            split
            for split, count in rows.items()
            if split
            and hits[split] >= count / 2
            and (split == "train" or count >= 0.9 * files[split] > 0)
        }


def _start(name: str, fit: Fit) -> str:
    return "/".join(name.split("/")[: -fit.shared])
