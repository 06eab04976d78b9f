"""Copies that their names give away: `moth_jpg.rf.<hash>.jpg`, or `7_flipLR.jpg` beside `7.jpg`."""

import re
from dataclasses import replace

from maxgrad.datasets.items import Entry
from maxgrad.datasets.paths import HELD_OUT, base_of, folder_of, stem_of
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import quoted

_ANY_SIGN = re.compile(r"\.rf\.|flip|mirror|rot|deg|aug")
_ROBOFLOW = re.compile(r"(.+)\.rf\.[0-9A-Za-z]+\.\w+")
_EDIT = (
    r"(?:[hv]?flip(?:ped)?(?:[ _-]?(?:lr|tb|ud|h|v|horizontal|vertical))?|mirror(?:ed)?|"
    r"(?:rot(?:ated?|ation)?|aug(?:ment(?:ed|ation)?)?)(?:[ _-]?\d++)?|(?:new)?\d++_?deg(?:rees)?)"
)
_EDITS = re.compile(rf"^(?:{_EDIT}[ _-])++|[ ._-](?:{_EDIT}[ _-]?)++$", re.IGNORECASE)


def with_variants_marked(entries: list[Entry], log: SkipLog) -> list[Entry]:
    """A photo and its copies share `Entry.photo`."""
    suspects = [entry for entry in entries if _ANY_SIGN.search(base_of(entry.name).lower())]
    originals: dict[tuple[str, str], set[str]] = {}
    for entry in entries if suspects else ():
        originals.setdefault((_scope(entry), stem_of(entry.name)), set()).add(entry.name)
    photos: dict[str, str] = {}
    exports: dict[str, set[str]] = {}
    for entry in suspects:
        if variant := _ROBOFLOW.fullmatch(base_of(entry.name)):
            photos[entry.name] = photo = _scope(entry) + variant[1]
            exports.setdefault(photo, set()).add(entry.name)
        elif (plain := _EDITS.sub("", stem := stem_of(entry.name))) != stem:
            names = originals.get((_scope(entry), plain), set())
            names = {name for name in names if folder_of(name) == folder_of(entry.name)} or names
            if len(names) == 1:
                photos[entry.name] = photos[min(names)] = min(names)

    def marked(entry: Entry, photo: str) -> Entry:
        # Roboflow augments only the training split, and does not say which file is the original.
        is_one_of_many = len(exports.get(photo, ())) > 1 and entry.split not in HELD_OUT
        is_copy = is_one_of_many if photo in exports else photo != entry.name
        return replace(entry, photo=photo, is_augmented=is_copy)

    if example := next((min(names) for names in exports.values() if len(names) > 1), None):
        log.warn(
            "augmented",
            f"Roboflow made several variants of some photos, such as {quoted(example)}. These may "
            "be mosaics, or turned or recoloured, so they are taught only where a class lacks "
            "plain photos. For a better lesson, export the dataset without augmentations.",
        )
    return [marked(e, photos[e.name]) if e.name in photos else e for e in entries]


def _scope(entry: Entry) -> str:
    """Photos of two classes may have had one name, each in its own folder."""
    return "" if entry.box or entry.parts is not None else f"{entry.label}/"
