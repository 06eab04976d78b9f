"""Fetch each file once, and turn its entries into items that are known by their bytes."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from maxgrad.datasets.entries import Entry
from maxgrad.datasets.items import Item, UnreadableImage
from maxgrad.datasets.signatures import image_format, why_no_image
from maxgrad.datasets.workspace import Workspace


def hash_entries(entries: Sequence[Entry], work: Workspace) -> list[Item]:
    def item_of(entry: Entry) -> Item | UnreadableImage:
        try:
            path = entry.source.fetch(entry.name)
            uri = entry.source.uri(entry.name)
            return Item(entry.id, entry.label, uri, path, _digest(path), entry.split)
        except UnreadableImage as fault:
            return fault

    items = []
    for entry, item in zip(entries, work.map(item_of, entries, 4), strict=True):
        if isinstance(item, Item):
            items.append(item)
        else:
            work.ledger.skip(entry.id, item.code, item.detail)
    return items


def _digest(path: Path) -> str:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UnreadableImage("unreadable", f"The file cannot be read: {error.strerror}.") from None
    if not image_format(content):
        raise UnreadableImage("unreadable", why_no_image(content))
    return hashlib.sha256(content).hexdigest()
