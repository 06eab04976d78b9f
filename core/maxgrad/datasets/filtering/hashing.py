"""Fetch each file once, hash it, and turn its entries into items."""

import hashlib
import math
import os
import stat
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from maxgrad.contract.tasks import FoundObject
from maxgrad.datasets.filtering.ids import crop_suffix
from maxgrad.datasets.images.boxes import Canvas, canvas_for
from maxgrad.datasets.images.dicom import check_dicom_extra
from maxgrad.datasets.images.opening import check_for_damage, open_image, stored_shape
from maxgrad.datasets.items import Box, Entry, Item, Source, UnreadableImage
from maxgrad.datasets.signatures import image_format, why_no_image
from maxgrad.datasets.text import quoted
from maxgrad.datasets.workspace import Workspace, local_threads
from maxgrad.outgoing.session import CONNECTIONS_PER_HOST

# Some decoders read a file whole. Four channels of 16 bits, uncompressed, bound any real image.
_BYTES_PER_PIXEL, _SPARE_BYTES = 8, 1 << 26

_FINE_GRID = 100_000

Outcome = Item | UnreadableImage
_CHUNK_BYTES = 1 << 20
# A second write within one tick of a file system's clock leaves the file's times as they were.
_TICK_NANOSECONDS = 20_000_000
_COARSE_TICK_NANOSECONDS = 2_000_000_000  # where times are whole seconds, as on FAT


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
        self._files_with_boxes: dict[tuple[Source, str], _File] = {}
        """A sample may come back for another crop of these."""
        self._doubtful: set[str] = set()

    def items(self, entries: Sequence[Entry]) -> list[Outcome]:
        """For each entry, its item or the reason why it has none."""
        rows: dict[tuple[Source, str], list[int]] = {}
        for at, entry in enumerate(entries):
            rows.setdefault(entry.file, []).append(at)
        files = [[entries[at] for at in file] for file in rows.values()]
        remote = any(entry.source.remote for entry in entries)
        read = self._work.map(
            self._read, files, CONNECTIONS_PER_HOST if remote else local_threads()
        )
        outcomes: dict[int, Outcome] = {}
        for file, made in zip(rows.values(), read, strict=True):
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
            file = self._files_with_boxes.get(first.file) or self._fetch(first)
            parts = first.parts or () if self._work.task == "find" else entries
            if boxed := [entry for entry in parts if entry.box]:
                self._files_with_boxes[first.file] = file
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


def _item(entry: Entry, file: _File, canvas: Canvas | None) -> Outcome:
    id, digest, box, objects = entry.id, file.digest, None, list[FoundObject]()
    try:
        if canvas and entry.parts:
            objects = [_object(part.label, part.box, canvas) for part in entry.parts if part.box]
        # A box around everything is the image itself, and is ordered and de-duplicated as one.
        elif (
            canvas
            and entry.box
            and sorted((upright := canvas.upright(entry.box))[2:]) != sorted(canvas.size)
        ):
            id, digest, box = id + crop_suffix(upright), crop_digest(digest, upright), upright
    except UnreadableImage as fault:
        return fault
    photo = entry.photo or (
        file.digest if (canvas and entry.parts is None) or entry.group else None
    )
    uri, group = entry.source.uri(entry.name), entry.group or photo
    return Item(
        *(id, entry.label, uri, file.path, digest, entry.split, box, group, photo),
        stamp=file.stamp,
        labels=entry.labels,
        objects=tuple(objects),
        is_augmented=entry.is_augmented,
    )


def _object(label: str, box: Box, canvas: Canvas) -> FoundObject:
    """Measured on a finer grid than the pixels, since a box of any size can be found."""
    grid = replace(canvas, size=(_FINE_GRID, _FINE_GRID))
    x, y, width, height = (side / _FINE_GRID for side in grid.upright(box))
    return FoundObject(label=label, x=x, y=y, width=width, height=height)


def hash_file(
    path: Path, largest: float = math.inf, is_private: bool = False
) -> tuple[str, str | None]:
    """An image's digest and `Item.stamp`. `is_private`: nobody else writes to the file."""
    try:
        # Without O_NONBLOCK, opening a pipe would wait for ever.
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            about = os.fstat(descriptor)
            stamp = _stamp(about) if is_private or _is_settled(about) else None
            return _digest(descriptor, about, largest), stamp
        finally:
            os.close(descriptor)
    except OSError as error:
        raise UnreadableImage("unreadable", f"The file cannot be read: {error.strerror}.") from None


def crop_digest(digest: str, box: Box) -> str:
    return hashlib.sha256((digest + crop_suffix(box)).encode()).hexdigest()


def is_unchanged(item: Item) -> bool:
    """Does the item's file still hold the bytes that its digest stands for?

    As in Git, the file is hashed again only if it has been touched, moved or copied.
    """
    try:
        if item.stamp == _stamp(item.path.stat()):
            return True
        digest, _ = hash_file(item.path)
    except (OSError, UnreadableImage):
        return False
    return item.digest == (crop_digest(digest, item.box) if item.box else digest)


def _stamp(about: os.stat_result) -> str:
    """With ctime, which every write moves and no program can set back."""
    return f"{about.st_size} {about.st_mtime_ns} {about.st_ctime_ns} {about.st_ino}"


def _is_settled(about: os.stat_result) -> bool:
    tick = _TICK_NANOSECONDS if about.st_mtime_ns % 10**9 else _COARSE_TICK_NANOSECONDS
    return time.time_ns() - about.st_ctime_ns > tick


def _digest(descriptor: int, about: os.stat_result, largest: float) -> str:
    if not stat.S_ISREG(about.st_mode):
        raise UnreadableImage("unreadable", "It is not a file.")
    if about.st_size > largest:
        detail = "The file is larger than any image within MAXGRAD_MAX_IMAGE_PIXELS."
        raise UnreadableImage("too_many_pixels", detail)
    chunk = os.read(descriptor, min(about.st_size, _CHUNK_BYTES))
    if not (format := image_format(chunk)):
        raise UnreadableImage("unreadable", why_no_image(chunk))
    if format == "DICOM":
        check_dicom_extra()
    digest, left = hashlib.sha256(chunk), about.st_size - len(chunk)
    while left > 0 and (chunk := os.read(descriptor, _CHUNK_BYTES)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest()
