"""A file's digest, and a quick way to tell later that the file still has it."""

import hashlib
import math
import os
import stat
import time
from pathlib import Path

from maxgrad.datasets.filtering.ids import crop_suffix
from maxgrad.datasets.images.dicom import check_dicom_extra
from maxgrad.datasets.items import Box, Item, UnreadableImage
from maxgrad.datasets.signatures import image_format, why_no_image

_CHUNK_BYTES = 1 << 20
# A second write within one tick of a file system's clock leaves the file's times as they were.
_TICK_NANOSECONDS = 20_000_000
_COARSE_TICK_NANOSECONDS = 2_000_000_000  # where times are whole seconds, as on FAT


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
