"""Whether two readings say the same, and how the parts of one reading add up. Pure."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace

from maxgrad.datasets.formats.reading import MOST_CHOICES, Confidence, Reading
from maxgrad.datasets.items import Entry
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed


def added_up(parts: list[Reading]) -> list[Reading]:
    """Each file with those that go with it: `old.csv` and `new.csv` each keep `val.csv`."""
    wholes: list[Reading] = []
    taken: set[Reading] = set()
    for seed in parts:
        if seed not in taken and sum(w.format == seed.format for w in wholes) < MOST_CHOICES:
            together = [seed, *_companions(seed, parts)]
            taken.update(together)
            wholes.append(joined(together))
    return list(map(_unless_one_class, wholes))


def _companions(seed: Reading, parts: list[Reading]) -> Iterator[Reading]:
    alike = [
        p for p in parts if p is not seed and (p.format, p.series) == (seed.format, seed.series)
    ]
    said = _said(seed, by_box=True) if alike else {}
    # The files with its classes come first, and keep out those that label by something else.
    for part in sorted(alike, key=lambda part: -len(part.classes & seed.classes)):
        least = min(part.confidence, seed.confidence)
        shares = _shares_classes(part, seed)
        if part.column == seed.column:
            belongs = shares or least >= Confidence.POSSIBLE
        else:  # Any two columns of small numbers share values.
            belongs = shares and (least >= Confidence.LIKELY or not part.has_codes)
        belongs &= not (_are_icons(part, seed) or _are_icons(seed, part))
        own = _said(part, by_box=True) if belongs and least else None
        if own is not None and all(said.get(key, own[key]) == own[key] for key in own):
            said |= own
            yield part


def joined(parts: list[Reading]) -> Reading:
    """An image that two parts label counts once, on the training side if either says so."""
    if len(parts) == 1:
        return parts[0]
    entries: dict[Hashable, Entry] = {}
    log = SkipLog()
    for part in parts:
        log.absorb(part.log)
        for entry in part.entries:
            key = entry.file, entry.box, entry.label
            if key not in entries or entries[key].split is None or entry.split == "train":
                entries[key] = entry
    main = max(parts, key=lambda part: (not part.files, part.confidence))
    files = [name for part in parts for name in part.files]
    is_one_format = all(part.format == main.format for part in parts)
    return replace(
        main,
        confidence=max(part.confidence for part in parts),
        column=main.column if all(part.column == main.column for part in parts) else None,
        group_column=next(filter(None, (part.group_column for part in parts)), None),
        declared={label for part in parts for label in part.declared},
        names={code: name for part in parts for code, name in part.names.items()},
        parents={label: group for part in parts for label, group in part.parents.items()},
        log=log,
        files=files,
        fields={"label_files": list(files)} if is_one_format else main.fields,
        entries=list(entries.values()),
        named={name for part in parts for name in part.named},
    )


def _unless_one_class(whole: Reading) -> Reading:
    """Boxes that all have one class only say where the subject is."""
    if len(whole.classes) > 1:
        return whole
    doubt = f"It has only the class {listed(whole.classes)}."
    return replace(whole, confidence=Confidence.RULED_OUT, doubt=doubt)


def extends(part: Reading, whole: Reading) -> bool:
    """As a list of the images in `val/` does, beside class folders in `train/`."""
    if part.format == whole.format or part.has_boxes != whole.has_boxes:
        return False
    is_chance = part.has_codes and any(
        r.files and r.confidence < Confidence.LIKELY for r in (part, whole)
    )
    is_apart = bool(part.named and whole.named) and part.named.isdisjoint(whole.named)
    return is_apart and _shares_classes(part, whole) and not (is_chance or _are_icons(part, whole))


def agree(one: Reading, other: Reading) -> bool:
    """Do they sort their shared images alike? Numbers and paths may name the classes otherwise."""
    ours, theirs = _members(one, other), _members(other, one)
    if not ours or ours == theirs:
        return bool(ours) or (one.series == other.series and _shares_classes(one, other))
    may_rename = any(reading.has_codes or not reading.files for reading in (one, other))
    keeps_names = all(theirs.get(label, images) == images for label, images in ours.items())
    return may_rename and keeps_names and Counter(ours.values()) == Counter(theirs.values())


def refines(fine: Reading, coarse: Reading) -> bool:
    """As breeds in the file names do, beside boxes that say cat or dog."""
    parts, wholes = _members(fine, coarse).values(), _members(coarse, fine).values()
    return len(parts) > len(wholes) and all(any(p <= whole for whole in wholes) for p in parts)


def clash(
    one: Reading, other: Reading, within: Collection[str] | None = None
) -> tuple[str, list[str], list[str]] | None:
    """An image that they label differently. With `within`: to which `one` gives such a class."""
    ours, theirs = _said(one), _said(other)
    for entry in one.entries:
        own, rival = ours.get(entry.file, set()), theirs.get(entry.file)
        if (
            rival
            and own != rival
            and (within is None or (entry.label in within and not own & rival))
        ):
            return entry.id, sorted(own), sorted(rival)
    return None


def _are_icons(part: Reading, whole: Reading) -> bool:
    """A table that describes the classes has one picture of each, and is in no split."""
    has_one_each = len(part.entries) == len(part.classes) > 1 and part.classes >= whole.classes
    is_smaller = (
        len(whole.entries) > 2 * len(part.entries) and part.confidence < Confidence.SIGNATURE
    )
    return has_one_each and is_smaller and not any(entry.split for entry in part.entries)


def _shares_classes(one: Reading, other: Reading) -> bool:
    return 2 * len(one.classes & other.classes) > min(len(one.classes), len(other.classes))


def _members(reading: Reading, other: Reading) -> dict[str, frozenset[Hashable]]:
    """For each class, its images that the other reading labels too."""
    shared = {entry.file for entry in other.entries if entry.label}
    members: dict[str, list[Hashable]] = {}
    for entry in reading.entries:
        if entry.label and entry.file in shared:
            members.setdefault(entry.label, []).append(entry.file)
    return {label: frozenset(images) for label, images in members.items()}


def _said(reading: Reading, by_box: bool = False) -> dict[Hashable, set[str]]:
    said: dict[Hashable, set[str]] = {}
    for entry in (entry for entry in reading.entries if entry.label):
        said.setdefault((entry.file, entry.box) if by_box else entry.file, set()).add(entry.label)
    return said
