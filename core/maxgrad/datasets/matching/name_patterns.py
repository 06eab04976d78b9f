"""Telling a row's own file from others of the same name, by how the other rows match.

If `train/3.png` is gone, the row `3.png` must not take `test/3.png` in its side.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from maxgrad.datasets.formats.reading import LabelRow
from maxgrad.datasets.items import Split
from maxgrad.datasets.matching.finder import Finder, NameMatch, climbs, path_of
from maxgrad.datasets.paths import base_of, folder_of, split_mentioned

# Matches in a split's folder are suspect if there are at most this many for each in the main one.
_STRAY_RATIO = 0.2
# The rows of a held-out split describe its folder if they number this share of its images.
_WHOLE_FOLDER = 0.9


class NamePatterns:
    def __init__(
        self,
        rows: Sequence[LabelRow],
        matches: Iterable[NameMatch],
        finder: Finder,
        split: Split | None,
    ) -> None:
        self._finder, self._split, self._rows = finder, split, rows
        found = [match for match in matches if match.names]
        self._half = len(found) / 2
        self._mostly_exact = sum(match.exact for match in found) >= self._half
        self._inexact = [match for match in found if not match.exact]
        self._has_upload_hashes = any(
            match.upload_hash and not match.upload_hash.isdecimal() for match in self._inexact
        )
        # How often each start of a path, such as `C:/me`, stands for each folder of the dataset.
        self._moves = Counter(
            (match.unmatched_start, _start(name, match))
            for match in self._inexact
            if match.unmatched_start
            for name in match.names
        )

    def narrow(self, match: NameMatch, row: LabelRow) -> Sequence[str]:
        """Those of the matching files that the row can mean."""
        if match.exact or not match.names:
            return match.names
        if self._mostly_exact and not climbs(path_of(row.reference)):
            return ()
        # Eight digits are more often a date or a serial number than an upload's hash.
        is_upload = self._has_upload_hashes or "upload/" in row.reference
        if match.upload_hash.isdecimal() and not is_upload:
            return ()
        names = [name for name in match.names if self._may_have_moved(match, name)]
        if len(names) > 1 and row.subfolder:
            names = [name for name in names if f"/{row.subfolder}/" in f"/{name}"] or names
        split = row.split or self._split
        if split and split in self._splits_with_folders:
            own = [name for name in names if self._split_of(name) == split]
            return own or [name for name in names if self._split_of(name) is None]
        if len(names) == 1 == match.parts and self._split_of(names[0]) in self._stray_splits:
            return ()
        return names

    def _may_have_moved(self, match: NameMatch, name: str) -> bool:
        """Can `/old/val/1.png` mean this file? Only if the dataset, or most rows, moved there."""
        if not match.unmatched_start:
            return True
        start = _start(name, match)
        was, now = split_mentioned(base_of(match.unmatched_start)), split_mentioned(base_of(start))
        if was and now and was != now:
            return False
        whole_dataset = len(start) < len(self._finder.shared_folder) or not start
        return whole_dataset or self._moves[match.unmatched_start, start] > self._half

    def _split_of(self, name: str) -> Split | None:
        """The split of the outermost folder that names one, below the folder of all images."""
        folders = folder_of(name)[len(self._finder.shared_folder) :].split("/")
        return next(filter(None, map(split_mentioned, folders)), None)

    @cached_property
    def _stray_splits(self) -> set[Split]:
        """The splits that a few bare names match only because their own files are gone.

        Such a split reuses the names of the main one, or just one name matches it.
        """
        sides = Counter(frozenset(map(self._split_of, match.names)) for match in self._inexact)
        alone = {split: n for side, n in sides.items() if len(side) == 1 for split in side}
        main = max(alone, key=alone.__getitem__, default=None)
        reused = {split for side in sides if main in side for split in side}
        return {
            split
            for split, count in alone.items()
            if split and count <= _STRAY_RATIO * alone[main] and (count == 1 or split in reused)
        }

    @cached_property
    def _splits_with_folders(self) -> set[Split]:
        """The splits whose rows describe the folder of that name.

        People also carve a test split out of `train/`. Then `test/` holds other images.
        """
        files = Counter(map(self._split_of, self._finder.images))
        named = {(row.split or self._split, row.reference) for row in self._rows}
        rows = Counter(split for split, _ in named)
        hits = Counter(
            split for match in self._inexact for split in set(map(self._split_of, match.names))
        )
        return {
            split
            for split, count in rows.items()
            if split
            and hits[split] >= count / 2
            and (split == "train" or count >= _WHOLE_FOLDER * files[split] > 0)
        }


def _start(name: str, match: NameMatch) -> str:
    """The folders of a file's name above the parts that matched."""
    return "/".join(name.split("/")[: -match.parts])
