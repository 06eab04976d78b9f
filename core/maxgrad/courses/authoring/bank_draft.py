"""A bank while it is being made or corrected: images with their uses, in plain lists."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from maxgrad.courses.bank import NO_CLASS, BankContents, BankImage, BankObject, ByClass, Use


class BankDraft:
    """Images and classes are only ever appended, so stored answers keep their meaning."""

    def __init__(self, contents: BankContents) -> None:
        self._start = contents
        self.task = contents.task
        self.classes = list(contents.classes)
        self.aliases = dict(contents.aliases)
        self.groups = dict(contents.groups)
        self.images = list(contents.images)
        self.lessons = {job: list(images) for job, images in contents.lessons.items()}
        empty = contents.empty_practice
        self.practice = {job: _in_rounds((*it, empty)) for job, it in contents.practice.items()}
        self.random_sample = _in_rounds(contents.random_sample)
        self.exam = _in_rounds((*contents.exam, contents.empty_exam))
        self.examples = _in_rounds(contents.examples)
        self.spare = _in_rounds(contents.spare)
        self._earlier_uses = {**contents.retired, **self.uses()}

    def uses(self) -> dict[int, Use]:
        """Of the images that are in some list."""
        lists: dict[Use, list[list[int]]] = {
            "spare": [self.spare],
            "exam": [self.exam],
            "example": [self.examples],
            "practice": [*self.practice.values(), self.random_sample],
            "lesson": list(self.lessons.values()),
        }
        return {image: use for use, its in lists.items() for images in its for image in images}

    def latest_uses(self) -> dict[int, Use]:
        """With the last use of each image that is in no list now."""
        return self._earlier_uses | self.uses()

    def indices(self) -> dict[str, int]:
        """By id. Where a file was replaced under its name, the id means the newer picture."""
        return {image.id: index for index, image in enumerate(self.images)}

    def class_for(self, name: str) -> int:
        """The class that a job calls so, even if the course has renamed it. A new one is added."""
        if name in self.aliases:
            return self.aliases[name]
        if name not in self.classes:
            self.classes.append(name)
        return self.classes.index(name)

    def add(self, image: BankImage) -> int:
        self.images.append(image)
        return len(self.images) - 1

    def withdraw(self, images: Iterable[int]) -> None:
        """Take them out of every list. Answers on them still count."""
        gone = set(images)
        for listed in (*self.teaching_lists, self.exam, self.examples, self.spare):
            listed[:] = [image for image in listed if image not in gone]

    def strike(self, images: Sequence[int]) -> None:
        self.withdraw(images)
        for image in images:
            self.images[image] = replace(self.images[image], is_struck=True)

    def restore(self, image: int) -> None:
        if self.images[image].is_struck:
            self.images[image] = replace(self.images[image], is_struck=False)
            untaught = {"exam": [self.exam], "spare": [self.spare], "lesson": self.teaching_lists}
            use = self._earlier_uses.get(image, "practice")
            for listed in untaught.get(use, [*self.practice.values(), self.random_sample]):
                listed.append(image)

    def relabel(
        self, index: int, labels: Iterable[int], objects: Sequence[BankObject] = ()
    ) -> None:
        old, labels = self.images[index], tuple(sorted(set(labels)))
        if labels == old.labels:
            self.images[index] = replace(old, objects=tuple(objects))
            return
        label = old.label if old.label in labels else next(iter(labels), NO_CLASS)
        # The heat map showed evidence for the wrong class.
        self.images[index] = replace(
            old, label=label, labels=labels, objects=tuple(objects), heatmap_url=None
        )
        if index in self.examples:  # it passed for another class, so it is typical of neither
            self.examples.remove(index)
            for listed in self.practice.values():
                listed.append(index)

    def free_for_teaching(self, images: Iterable[int]) -> None:
        """Neither these nor their relatives may be examined, or kept for gold tasks, any more."""
        taught = set(images)
        groups = {self.images[image].group for image in taught} - {None}
        for listed in (self.exam, self.spare):
            listed[:] = [
                it for it in listed if it not in taught and self.images[it].group not in groups
            ]
        self.examples[:] = [image for image in self.examples if image not in taught]
        for image in taught:
            self.images[image] = replace(self.images[image], is_struck=False)

    @property
    def teaching_lists(self) -> list[list[int]]:
        return [*self.lessons.values(), *self.practice.values(), self.random_sample]

    def sizes(self, images: Iterable[int]) -> Counter[int]:
        """How many of them are listed under each class."""
        return Counter(self.images[image].label for image in set(images))

    def finish(self) -> BankContents:
        practice = {job: [*it, *self.practice.get(job, ())] for job, it in self.lessons.items()}
        taught = [image for images in practice.values() for image in images]
        used = self.uses()
        changes = {
            "classes": tuple(self.classes),
            "aliases": self.aliases,
            "groups": self.groups,
            "images": tuple(self.images),
            "lessons": {job: tuple(dict.fromkeys(it)) for job, it in self.lessons.items()},
            "practice": {job: self._by_class(images) for job, images in practice.items()},
            "random_sample": self._by_class(self.random_sample or taught),
            "exam": self._by_class(self.exam),
            "examples": tuple(
                examples or asked[-1:]
                for examples, asked in zip(
                    self._by_class(self.examples), self._by_class(taught), strict=True
                )
            ),
            "empty_practice": self._empty(taught),
            "empty_exam": self._empty(self.exam),
            "spare": self._by_class(self.spare) if self.spare else (),
            "retired": {it: use for it, use in self._earlier_uses.items() if it not in used},
        }
        return self._start.model_copy(update=changes)

    def _by_class(self, images: Iterable[int]) -> ByClass:
        listed: list[list[int]] = [[] for _ in self.classes]
        for image in dict.fromkeys(images):
            if (label := self.images[image].label) != NO_CLASS:
                listed[label].append(image)
        return tuple(map(tuple, listed))

    def _empty(self, images: Iterable[int]) -> tuple[int, ...]:
        return tuple(it for it in dict.fromkeys(images) if self.images[it].label == NO_CLASS)


def _in_rounds(by_class: ByClass) -> list[int]:
    """So that a relabelled image keeps about its rank, in its new class."""
    return [image for turn in zip_longest(*by_class) for image in turn if image is not None]
