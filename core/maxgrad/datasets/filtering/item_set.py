"""A dataset's entries, of which some or all have been opened and made into items."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.filtering.classes import Classes
from maxgrad.datasets.filtering.corrections import Corrections
from maxgrad.datasets.filtering.duplicates import distinct_items
from maxgrad.datasets.filtering.hashing import Hasher
from maxgrad.datasets.filtering.ids import crop_suffix, image_of, suggestion
from maxgrad.datasets.images.boxes import FRACTIONS
from maxgrad.datasets.items import Entry, Item, LabelRecord
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed
from maxgrad.datasets.workspace import Workspace


class ItemSet:
    """A row is an index into `entries`. The images that the request names are opened at once."""

    def __init__(
        self,
        entries: Sequence[Entry],
        classes: Classes,
        spec: DatasetSpec,
        required: Sequence[str],
        is_revision: bool,
        work: Workspace,
    ) -> None:
        self.entries = entries
        self.opened: set[int] = set()
        self._items: dict[int, Item] = {}
        self._used = classes.used
        self._excluded = dict.fromkeys(spec.exclude)
        self._is_revision = is_revision
        self._work = work
        self._hasher = Hasher(work, check_damage=spec.sample is not None)
        self._corrections = Corrections(spec, classes, work.task)
        # Without a sample, all copies of a picture are seen, and the same one always stays.
        self._named = {*self._corrections.ids, *(required if spec.sample else ())}
        if self._named:
            self.open(self._named_rows(spec.sample))
        if not is_revision:  # so that a mistyped id fails before the other files are opened
            self._corrections.check_ids(entries, self._corrected().values(), work.skip_log)

    def unopened(self, classes: Collection[str]) -> list[int]:
        rows = (row for row, entry in enumerate(self.entries) if entry.label in classes)
        return [row for row in rows if row not in self.opened]

    def open(self, rows: Sequence[int]) -> None:
        self.opened.update(rows)
        outcomes = self._hasher.items([self.entries[row] for row in rows])
        for row, outcome in zip(rows, outcomes, strict=True):
            if isinstance(outcome, Item):
                self._items[row] = outcome
            else:
                self._work.skip_log.skip(self.entries[row].id, outcome.code, outcome.detail)

    def open_aside(self, rows: Sequence[int]) -> list[Item]:
        """Items that are no part of the job's images, so that their faults are not reported."""
        outcomes = self._hasher.items([self.entries[row] for row in rows])
        items = (outcome for outcome in outcomes if isinstance(outcome, Item))
        return [item for item in items if item.id not in self._excluded]

    def counts(self) -> Counter[str]:
        """How many usable items each class has so far."""
        return Counter(item.label for item in self._usable(self._corrected().values(), SkipLog()))

    def finish(self) -> tuple[tuple[Item, ...], tuple[LabelRecord, ...]]:
        """The usable items, and every entry's corrected label."""
        self._hasher.warn_of_doubtful_boxes()
        items = self._corrected()
        if self._is_revision:
            self._corrections.warn_of_ids(self.entries, items.values(), self._work.skip_log)
        else:
            self._corrections.check_ids(self.entries, items.values(), self._work.skip_log)
        records = tuple(_record(entry, items.get(row)) for row, entry in enumerate(self.entries))
        usable = self._usable(items.values(), self._work.skip_log)
        if self._excluded:
            self._warn_of_unknown_exclusions(records)
        return usable, records

    def _named_rows(self, sample: int | None) -> list[int]:
        """URLs that differ only in their queries share an id until they are hashed. If they
        outnumber the sample, they are left to the seeded draw, which found the named one before."""
        images = self._named | set(map(image_of, self._named))
        named = {row: entry for row, entry in enumerate(self.entries) if entry.id in images}
        files = Counter(id for id, _ in {(entry.id, entry.name) for entry in named.values()})
        return [row for row, entry in named.items() if not sample or files[entry.id] <= sample]

    def _corrected(self) -> dict[int, Item]:
        return self._corrections.apply(_with_distinct_ids(self._items))

    def _usable(self, items: Iterable[Item], skip_log: SkipLog) -> tuple[Item, ...]:
        used = [item for item in items if item.label in self._used]
        return distinct_items(used, self._excluded, self._named, skip_log)

    def _warn_of_unknown_exclusions(self, records: Sequence[LabelRecord]) -> None:
        known = {record.id for record in records}
        # A crop's exact id is known only once its image is opened.
        unopened = {entry.id for row, entry in enumerate(self.entries) if row not in self._items}
        unknown = [id for id in self._excluded if id not in known and image_of(id) not in unopened]
        if unknown and known:
            detail = f"'dataset.exclude' names no image with {listed(unknown)}. "
            self._work.skip_log.warn("unknown_exclude", detail + suggestion(unknown[0], known))


def _with_distinct_ids(items: dict[int, Item]) -> dict[int, Item]:
    """Rows of two shards may share a name, and so may URLs that differ in their queries."""
    digests: dict[str, str] = {}
    shared = {i.id for i in items.values() if digests.setdefault(i.id, i.digest) != i.digest}
    return {
        row: replace(item, id=f"{item.id}#{item.digest[:12]}") if item.id in shared else item
        for row, item in items.items()
    }


def _record(entry: Entry, item: Item | None) -> LabelRecord:
    if item:
        return LabelRecord(
            item.id, entry.id, item.label, entry.split, entry.group, item.box, item.labels
        )
    if entry.box and entry.frame == FRACTIONS:
        id = entry.id + "#" + ",".join(f"{side:f}" for side in entry.box)
    else:
        id = entry.id + crop_suffix(entry.box) if entry.box else entry.id
    return LabelRecord(id, entry.id, entry.label, entry.split, entry.group, entry.box, entry.labels)
