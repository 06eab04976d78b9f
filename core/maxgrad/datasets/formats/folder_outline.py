"""The folders that hold a dataset's images, and the names that say only how those are stored."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from maxgrad.datasets.items import Split
from maxgrad.datasets.paths import folder_of, split_mentioned, split_named, words_in

IMAGE_FOLDERS = {"images", "image", "imgs", "img", "jpegimages", "data", "dataset"}
_BATCH_WORDS = IMAGE_FOLDERS | {
    *("part", "batch", "chunk", "shard", "set", "subset", "fold", "split", "folder", "dir"),
    *("archive", "zip", "disk", "vol", "volume", "upload", "export", "photos", "pics", "files"),
    *("cam", "camera", "site", "session", "run", "roll", "plate", "scan", "video", "clip", "seq"),
}
_YEAR_OR_DATE = re.compile(r"(19|20)\d\d([-_.]?\d\d){0,2}")
_SUBJECT = re.compile(r"(patient|subject|participant|case)[\W_]*\d+|[1-9]\d{3,}", re.I)
_CAMERA = re.compile(
    r"(?i:(.*[\W_])?cam(era)?([\W_\d].*)?|\w+cam|left|right)|\d{3}[A-Z_]{5}|cam[A-Z].*"
)
_INITIALS = re.compile(r"([^\W\d_])(?:-([^\W\d_]))?")


@dataclass
class Folder:
    name: str = ""
    path: str = ""
    children: dict[str, "Folder"] = field(default_factory=dict)
    images: list[str] = field(default_factory=list)

    @property
    def holds_splits(self) -> bool:
        return bool(self.children) and all(map(split_named, self.children))

    def all_images(self) -> Iterator[str]:
        pending = [self]
        while pending:
            yield from (node := pending.pop()).images
            pending += reversed(node.children.values())

    def unwrapped(self) -> "Folder":
        """Past `train/train/` and `train/images/`."""
        node, wrappers = self, {self.name.lower(), *IMAGE_FOLDERS}
        while len(node.children) == 1 and next(iter(node.children)).lower() in wrappers:
            [node] = node.children.values()
        return node

    def inside(self, split: Split | None) -> list[tuple["Folder", Split | None]]:
        """The folders that hold the next level of classes."""
        inner = self.unwrapped()
        return inner.splits() if inner.holds_splits else [(inner, split)]

    def splits(self) -> list[tuple["Folder", Split | None]]:
        found = [
            (n.unwrapped(), s) for n in self.children.values() if (s := split_mentioned(n.name))
        ]

        def is_unsorted(node: Folder) -> bool:
            """Loaders want a class folder, so unlabelled images are put in `test/unknown/`."""
            rest = {name for other, _ in found if other is not node for name in other.children}
            return len(node.children) == 1 < len(rest) and not rest & set(node.children)

        return [(node, split) for node, split in found if split == "train" or not is_unsorted(node)]


def outline(images: list[str], dataset_name: str) -> tuple[Folder, str | None]:
    """The folder below any wrappers, and the path of a copy of itself that was joined to it."""
    nodes = {"": (top := Folder())}
    for name in images:
        if (folder := folder_of(name)) not in nodes:
            node = top
            for part in folder.split("/"):
                node = node.children.setdefault(
                    part, Folder(part, f"{node.path}/{part}".lstrip("/"))
                )
            nodes[folder] = node
        nodes[folder].images.append(name)
    while len(top.children) == 1 and (only := next(iter(top.children.values()))).children:
        top = only

    # Kaggle downloads often hold themselves once more, as `cells/cells/`.
    copy = top.children.get(name := top.name or dataset_name)
    if not (copy and len(copy.children) > 1 and set(copy.children) <= set(top.children) - {name}):
        return top, None
    pending = [(top, top.children.pop(name))]
    while pending:
        node, twin = pending.pop()
        node.images += twin.images
        for child in twin.children.values():
            if (own := node.children.setdefault(child.name, child)) is not child:
                pending.append((own, child))
    return top, copy.path


def are_batches(folders: Collection[str]) -> bool:
    """As `part1` and `part2` are, or `train` and `images`. `grade_1` and `grade_2` are not."""
    if all(split_mentioned(name) or name.lower() in IMAGE_FOLDERS for name in folders):
        return True
    if len(folders) > 1 and all(map(_CAMERA.fullmatch, folders)):
        return True
    # Without numbers and single letters, `site_a` and `site_b` are one name.
    names = {tuple(w for w in words_in(name) if w[1:] and not w.isdecimal()) for name in folders}
    return len(names) == 1 < len(folders) and all(map(_ends_in_batch_number, folders))


def _ends_in_batch_number(name: str) -> bool:
    """The last number counts what the word before it says: `images_part_2`, `grade_2_images`."""
    words = words_in(name)
    numbers = [at for at, word in enumerate(words) if at and (word.isdecimal() or not word[1:])]
    counted = words[numbers[-1] - 1 : numbers[-1]] if numbers else words[-1:]
    return bool(_BATCH_WORDS.intersection(counted))


def are_dates(folders: Collection[str]) -> bool:
    return all(map(_YEAR_OR_DATE.fullmatch, folders))


def are_subjects(folders: Collection[str]) -> bool:
    """As `patient_7` and `10253` are. They may be classes, unless each holds the same folders."""
    return all(map(_SUBJECT.fullmatch, folders))


def files_by_initial(folder: str, inner: str) -> bool:
    """As `a` and `A-F` do for `aster`. The letter `a` does not for its variant `a_2`."""
    initials = _INITIALS.fullmatch(folder.casefold())
    first_word = next(iter(words_in(inner)), "")
    if not initials or len(first_word) < 2:
        return False
    return initials[1] <= first_word[0] <= (initials[2] or initials[1])
