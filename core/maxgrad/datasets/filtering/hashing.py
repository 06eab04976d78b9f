"""Fetch each file once, hash it, and turn its entries into items."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from maxgrad.datasets.entries import Entry
from maxgrad.datasets.filtering.digests import crop_digest, hash_file
from maxgrad.datasets.filtering.ids import crop_suffix
from maxgrad.datasets.filtering.variants import source_photo
from maxgrad.datasets.images.boxes import Canvas, canvas_for
from maxgrad.datasets.images.loading import check_for_damage, open_image, stored_shape
from maxgrad.datasets.items import Item, UnreadableImage
from maxgrad.datasets.text import quoted
from maxgrad.datasets.workspace import Workspace, local_threads
from maxgrad.outgoing.session import CONNECTIONS_PER_HOST

# Some decoders read a file whole. Four channels of 16 bits, uncompressed, bound any real image.
_BYTES_PER_PIXEL, _SPARE_BYTES = 8, 1 << 26

Outcome = Item | UnreadableImage


@dataclass(frozen=True, slots=True)
class _File:
    path: Path
    digest: str
    stamp: str | None


class Hasher:
    """With `check_damage`, damage is looked for now, so that a sample can take another file."""

    def __init__(self, work: Workspace, check_damage: bool) -> None:
        self._work = work
        self._check_damage = check_damage
        self._files_with_boxes: dict[tuple[int, str], _File] = {}
        """A sample may come back for another crop of these."""
        self._doubtful: set[str] = set()

    def items(self, entries: Sequence[Entry]) -> list[Outcome]:
        """For each entry, its item or the reason why it has none."""
        places: dict[tuple[int, str], list[int]] = {}
        for at, entry in enumerate(entries):
            places.setdefault(_file_of(entry), []).append(at)
        files = [[entries[at] for at in file] for file in places.values()]
        remote = any(entry.source.remote for entry in entries)
        read = self._work.map(
            self._read, files, CONNECTIONS_PER_HOST if remote else local_threads()
        )
        outcomes: dict[int, Outcome] = {}
        for file, made in zip(places.values(), read, strict=True):
            outcomes.update(zip(file, made, strict=True))
        return [outcomes[at] for at in range(len(entries))]

    def warn_of_doubtful_boxes(self) -> None:
        if self._doubtful:
            self._work.skip_log.warn(
                "box_orientation",
                f"{len(self._doubtful):,} images, such as {quoted(min(self._doubtful))}, have an "
                "EXIF rotation, and the label file leaves open whether their boxes come before or "
                "after it. Check the crops.",
            )

    def _read(self, entries: list[Entry]) -> list[Outcome]:
        first, canvas = entries[0], None
        try:
            file = self._files_with_boxes.get(_file_of(first)) or self._fetch(first)
            if boxed := [entry for entry in entries if entry.box]:
                self._files_with_boxes[_file_of(first)] = file
                boxes = [entry.box for entry in boxed if entry.box]
                with open_image(file.path, self._work.settings) as image:
                    canvas = canvas_for(boxes, boxed[0].frame, *stored_shape(image))
                if canvas.doubtful:
                    self._doubtful.add(first.id)
        except UnreadableImage as fault:
            return [UnreadableImage(fault.code, fault.detail)] * len(entries)
        return [_item(entry, file, canvas) for entry in entries]

    def _fetch(self, entry: Entry) -> _File:
        settings = self._work.settings
        path = entry.source.fetch(entry.name)
        largest = _BYTES_PER_PIXEL * settings.max_image_pixels + _SPARE_BYTES
        digest, stamp = hash_file(path, largest, is_private=self._work.holds(path))
        if self._check_damage:
            check_for_damage(path, settings)
        return _File(path, digest, stamp)


def _file_of(entry: Entry) -> tuple[int, str]:
    return id(entry.source), entry.name


def _item(entry: Entry, file: _File, canvas: Canvas | None) -> Outcome:
    id, digest, box = entry.id, file.digest, None
    if entry.box and canvas:
        try:
            upright = canvas.upright(entry.box)
        except UnreadableImage as fault:
            return fault
        # A box around everything is the image itself, and is ordered and de-duplicated as one.
        if sorted(upright[2:]) != sorted(canvas.size):
            id, digest, box = id + crop_suffix(upright), crop_digest(digest, upright), upright
    photo = source_photo(entry, has_boxes=canvas is not None)
    if photo is None and (canvas or entry.group):
        photo = file.digest
    uri, group = entry.source.uri(entry.name), entry.group or photo
    return Item(
        id, entry.label, uri, file.path, digest, entry.split, box, group, photo, stamp=file.stamp
    )
