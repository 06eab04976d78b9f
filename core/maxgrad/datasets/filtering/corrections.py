"""Apply an expert's word on single images: `dataset.relabel` and `dataset.confirm`."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.tasks import Task
from maxgrad.datasets.filtering.classes import Classes
from maxgrad.datasets.filtering.ids import image_of, refuse_unknown_ids, suggestion
from maxgrad.datasets.items import Entry, Item
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed, quoted


class Corrections:
    def __init__(self, spec: DatasetSpec, classes: Classes, task: Task) -> None:
        if spec.relabel and task == "find":
            detail = "'dataset.relabel' cannot change boxes. Exclude the photo, or mend its labels."
            raise MaxgradError(Code.INVALID_REQUEST, detail)
        self._confirmed = spec.confirm
        self._labels = {id: classes.named(text, id, task) for id, text in spec.relabel.items()}
        self.ids = {*spec.confirm, *spec.relabel}

    def check_ids(self, entries: Sequence[Entry], opened: Collection[Item], log: SkipLog) -> None:
        """`opened` are the named images. One that cannot be read is skipped, and not refused."""
        if not self.ids:
            return
        known = self._known_ids(entries, opened)
        for skipped in log.skipped().items:
            if skipped.id in self.ids and skipped.id not in known:
                raise MaxgradError(
                    Code.UNKNOWN_IMAGE,
                    f"{quoted(skipped.id)} cannot be relabelled or confirmed. It was skipped: "
                    f"{skipped.detail} Mend that in the dataset.",
                )
        refuse_unknown_ids("dataset.relabel", self._labels, known)
        refuse_unknown_ids("dataset.confirm", self._confirmed, known)

    def warn_of_ids(self, entries: Sequence[Entry], opened: Collection[Item], log: SkipLog) -> None:
        """For a revision: it carries its parent's corrections, whose files may have been moved."""
        if not self.ids:
            return
        known = self._known_ids(entries, opened)
        if gone := sorted(self.ids - known):
            log.warn(
                "unused_corrections",
                f"These images are relabelled or confirmed, but the dataset has no usable "
                f"image with their ids: {listed(gone)}. If one was moved, check its label "
                f"under its new id. {suggestion(gone[0], known)}",
            )

    def _known_ids(self, entries: Sequence[Entry], opened: Collection[Item]) -> set[str]:
        unopened = {entry.id for entry in entries} - {image_of(item.id) for item in opened}
        known = unopened | {item.id for item in opened}
        return known | {id for id in self.ids if image_of(id) in unopened}

    def apply(self, items: dict[int, Item]) -> dict[int, Item]:
        """A picture's copies and variants follow it, or they would teach the old label."""
        if not self.ids:
            return items
        named = [item for item in items.values() if item.id in self.ids]
        by_id = {item.id: self._labels.get(item.id, item.classes) for item in named}
        by_digest = {item.digest: by_id[item.id] for item in named}
        by_photo = {_whole_photo(item): by_id[item.id] for item in named}

        def corrected(item: Item) -> Item:
            ways = by_id.get(item.id), by_digest.get(item.digest), by_photo.get(_whole_photo(item))
            if (labels := next((way for way in ways if way is not None), None)) is None:
                return item
            label, several = labels[0] if labels else "", None if item.labels is None else labels
            return replace(item, label=label, labels=several, confirmed=True)

        return {row: corrected(item) for row, item in items.items()}


def _whole_photo(item: Item) -> tuple[str, str]:
    """The same for a photo's variants. A crop cannot be told from its neighbours in another."""
    return item.digest if item.box else item.photo or item.digest, item.label
