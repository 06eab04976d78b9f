"""Bringing a job's images into a bank: from its dataset, or else from its bundle."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from maxgrad.bundle import Bundle, add_image, read_labels
from maxgrad.contract.request import LARGEST_DISPLAY_SIZE
from maxgrad.contract.result import LabelledImage
from maxgrad.courses.authoring.bank_draft import BankDraft
from maxgrad.courses.bank import NO_CLASS, BankImage, BankObject
from maxgrad.datasets import Item
from maxgrad.features.models import Models
from maxgrad.pipeline.bank_plan import listed_under
from maxgrad.pipeline.bank_reading import Originals
from maxgrad.pipeline.display_copies import save_display_copies
from maxgrad.support.progress import Progress


class BankImages:
    """Each picture enters the draft once, whatever its name. Its files are written under `out`."""

    def __init__(
        self,
        draft: BankDraft,
        bundle: Bundle,
        originals: Originals | None,
        models: Models,
        out: Path,
        progress: Progress,
    ) -> None:
        self._draft, self._models, self._out, self._progress = draft, models, out, progress
        self._items = originals.items if originals else {}
        self._known = {it.digest or it.id: index for index, it in enumerate(draft.images)}
        self.classes = {name: draft.class_for(name) for name in bundle.result.dataset.classes}
        """For each of the job's class names, its index in the bank."""
        self.rows = {key: row for row, it in self._items.items() for key in (it.id, it.digest)}
        self.indices: dict[int, int] = {}
        """For each row whose image is in the draft, its index there."""
        for row, item in self._items.items():
            if (index := self._find(item)) is not None and self._may_be_another(index, item):
                draft.withdraw([self._known.pop(item.id)])
            elif index is not None:
                self.indices[row] = index
                self._follow(index, item)
        labels = [self._labels(item.classes) for item in self._items.values()]
        self.listed_under = dict(zip(self._items, listed_under(labels), strict=True))
        self.listed_under |= {row: draft.images[it].label for row, it in self.indices.items()}

    def from_dataset(self, rows: Collection[int]) -> list[int]:
        """Their indices. A file that has just changed or gone is left out."""
        new = {row: self._items[row] for row in rows if row not in self.indices}
        copies = save_display_copies(
            new.values(), self._out, self._models, self._progress, LARGEST_DISPLAY_SIZE
        )
        for row, item in new.items():
            if (image := copies.image(item)).image_url:
                self.indices[row] = self._add(image, self.listed_under[row], item.group)
        return [self.indices[row] for row in rows if row in self.indices]

    def from_bundle(self, bundle: Bundle, images: Collection[LabelledImage]) -> list[int]:
        """Their indices. The bundle's own copy stands in for a file that the dataset lacks."""

        def copy(url: str | None) -> str | None:
            return url and add_image(self._out, bundle.read_image(url), Path(url).suffix)

        rows = [self.rows.get(image.digest or image.id) for image in images]
        self.from_dataset([row for row in rows if row is not None])
        found = []
        for image, row in zip(images, rows, strict=True):
            index = self.indices[row] if row in self.indices else self._find(image)
            if index is None:
                urls = {"image_url": copy(image.image_url), "photo_url": copy(image.photo_url)}
                index = self._add(image.model_copy(update=urls), self.label_of(image))
            held = self._draft.images[index]
            if held.labels == self._labels(image.classes) and not held.heatmap_url:
                heatmap = copy(getattr(image, "heatmap_url", None))
                self._draft.images[index] = replace(held, heatmap_url=heatmap)
            found.append(index)
        return found

    def has(self, image: LabelledImage) -> bool:
        """Whether the draft or the dataset holds it."""
        return self._find(image) is not None or (image.digest or image.id) in self.rows

    def label_of(self, image: LabelledImage) -> int:
        return next(iter(self._labels(image.classes)), NO_CLASS)

    def absent_from(self, bundle: Bundle) -> list[int]:
        """The draft's images that the job's dataset does not hold."""
        if (entries := read_labels(bundle)) is None:
            return []
        digests = {entry.digest for entry in entries}
        ids, unopened = {it.id for it in entries}, {it.id for it in entries if not it.digest}
        return [
            index
            for index, it in enumerate(self._draft.images)
            if not (it.digest in digests or it.id in unopened if it.digest else it.id in ids)
        ]

    def _find(self, image: Item | LabelledImage) -> int | None:
        return self._known.get(image.digest or image.id, self._known.get(image.id))

    def _labels(self, names: Iterable[str]) -> tuple[int, ...]:
        return tuple(sorted(self.classes[name] for name in names))

    def _objects(self, image: Item | LabelledImage) -> tuple[BankObject, ...]:
        return tuple(
            BankObject(self.classes[it.label], it.x, it.y, it.width, it.height)
            for it in image.objects or ()
        )

    def _may_be_another(self, index: int, item: Item) -> bool:
        """An older bank has no digests. There, a known id in another class may be a new picture."""
        held = self._draft.images[index]
        is_vouched_for = held.digest or held.is_confirmed or item.confirmed
        return not is_vouched_for and held.labels != self._labels(item.classes)

    def _follow(self, index: int, item: Item) -> None:
        """Take the job's id and label for an image, but keep the owner's own correction."""
        held = replace(self._draft.images[index], id=item.id, digest=item.digest, group=item.group)
        self._draft.images[index] = held
        if not held.is_confirmed:
            self._draft.relabel(index, self._labels(item.classes), self._objects(item))

    def _add(self, image: LabelledImage, label: int, group: str | None = None) -> int:
        self._known[image.digest or image.id] = len(self._draft.images)
        return self._draft.add(
            BankImage(
                id=image.id,
                label=label,
                image_url=image.image_url or "",
                labels=self._labels(image.classes),
                objects=self._objects(image),
                photo_url=image.photo_url,
                digest=image.digest,
                group=group,
            )
        )
