"""Fetch each file once, hash it, and turn its entries into items."""

import hashlib
import math
import os
import re
import stat
from collections.abc import Sequence
from pathlib import Path

from maxgrad.datasets.entries import Entry
from maxgrad.datasets.images.boxes import Canvas, canvas_for
from maxgrad.datasets.images.loading import open_image, stored_shape
from maxgrad.datasets.items import Box, Item, UnreadableImage
from maxgrad.datasets.names import base_of, quoted
from maxgrad.datasets.signatures import image_format, why_no_image
from maxgrad.datasets.workspace import Workspace, local_threads
from maxgrad.outgoing.session import CONNECTIONS_PER_HOST

_CHUNK_BYTES = 1 << 20
# Some decoders read a file whole. Four channels of 16 bits, uncompressed, bound any real image.
_BYTES_PER_PIXEL, _SPARE_BYTES = 8, 1 << 26
_ROBOFLOW_VARIANT = re.compile(r"(.+)\.rf\.[0-9A-Za-z]+\.\w+")

Outcome = Item | UnreadableImage


def hash_entries(entries: Sequence[Entry], work: Workspace) -> list[Item]:
    files = _by_file(entries)
    remote = any(entry.source.remote for entry in entries)
    threads = CONNECTIONS_PER_HOST if remote else local_threads()
    items, doubtful = [], []
    results = work.map(lambda file: _read(file, work), files, threads)
    for file, (outcomes, doubt) in zip(files, results, strict=True):
        if doubt:
            doubtful.append(file[0].id)
        for entry, outcome in zip(file, outcomes, strict=True):
            if isinstance(outcome, Item):
                items.append(outcome)
            else:
                work.skip_log.skip(entry.id, outcome.code, outcome.detail)
    if doubtful:
        work.skip_log.warn(
            "box_orientation",
            f"{len(doubtful):,} images, such as {quoted(doubtful[0])}, have an EXIF rotation, and "
            "the label file leaves open whether their boxes come before or after it. "
            "Check the crops.",
        )
    return items


def is_unchanged(item: Item) -> bool:
    """Does the item's file still hold the bytes that its digest stands for?"""
    try:
        digest = _digest(item.path)
    except UnreadableImage:
        return False
    return item.digest == (_crop_digest(digest, item.box) if item.box else digest)


def _by_file(entries: Sequence[Entry]) -> list[list[Entry]]:
    files: dict[tuple[int, str], list[Entry]] = {}
    for entry in entries:
        files.setdefault((id(entry.source), entry.name), []).append(entry)
    return list(files.values())


def _read(entries: list[Entry], work: Workspace) -> tuple[list[Outcome], bool]:
    first, canvas = entries[0], None
    try:
        path = first.source.fetch(first.name)
        digest = _digest(path, _BYTES_PER_PIXEL * work.settings.max_image_pixels + _SPARE_BYTES)
        if boxes := [entry.box for entry in entries if entry.box]:
            with open_image(path, work.settings) as image:
                canvas = canvas_for(boxes, first.frame, *stored_shape(image))
    except UnreadableImage as fault:
        return [fault] * len(entries), False
    uri = first.source.uri(first.name)
    outcomes = [_item(entry, uri, path, digest, canvas) for entry in entries]
    return outcomes, bool(canvas and canvas.doubtful)


def _item(entry: Entry, uri: str, path: Path, digest: str, canvas: Canvas | None) -> Outcome:
    photo = _ROBOFLOW_VARIANT.fullmatch(base_of(entry.name)) if ".rf." in entry.name else None
    if not (entry.box and canvas):
        # Photos of two classes may have had one name, each in its own folder.
        group = f"{entry.label}/{photo[1]}" if photo else None
        return Item(entry.id, entry.label, uri, path, digest, entry.split, None, group)
    try:
        box = canvas.upright(entry.box)
    except UnreadableImage as fault:
        return fault
    group = photo[1] if photo else digest
    # A box around everything is the image itself, and is ordered and de-duplicated as one.
    if sorted(box[2:]) == sorted(canvas.size):
        return Item(entry.id, entry.label, uri, path, digest, entry.split, None, group)
    where, own_digest = _place_of(box), _crop_digest(digest, box)
    return Item(entry.id + where, entry.label, uri, path, own_digest, entry.split, box, group)


def _place_of(box: Box) -> str:
    return "#" + ",".join(str(round(side)) for side in box)


def _crop_digest(digest: str, box: Box) -> str:
    return hashlib.sha256((digest + _place_of(box)).encode()).hexdigest()


def _digest(path: Path, largest: float = math.inf) -> str:
    try:
        # Without O_NONBLOCK, opening a pipe would wait for ever.
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            return _digest_of(descriptor, largest)
        finally:
            os.close(descriptor)
    except OSError as error:
        raise UnreadableImage("unreadable", f"The file cannot be read: {error.strerror}.") from None


def _digest_of(descriptor: int, largest: float) -> str:
    about = os.fstat(descriptor)
    if not stat.S_ISREG(about.st_mode):
        raise UnreadableImage("unreadable", "It is not a file.")
    if about.st_size > largest:
        detail = "The file is larger than any image within MAXGRAD_MAX_IMAGE_PIXELS."
        raise UnreadableImage("too_many_pixels", detail)
    chunk = os.read(descriptor, min(about.st_size, _CHUNK_BYTES))
    if not image_format(chunk):
        raise UnreadableImage("unreadable", why_no_image(chunk))
    digest, left = hashlib.sha256(chunk), about.st_size - len(chunk)
    while left > 0 and (chunk := os.read(descriptor, _CHUNK_BYTES)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest()
