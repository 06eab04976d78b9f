"""What a learner meets: the guide, the practice and the quiz, with pictures and without paths."""

import hashlib
import json
import re
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random

from maxgrad.bundle import Bundle
from maxgrad.contract.guide import Guide, Mark
from maxgrad.contract.result import LabelledImage, TeachingItem, TeachResult
from maxgrad.contract.tasks import FoundObject, Task
from maxgrad.exports.pictures import Picture, read_picture
from maxgrad.player.catalogues import ENGLISH, catalogues

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_TITLES = re.compile(r'[/\\<>&":$@{}\[\]]')  # each means something to some platform


@dataclass(frozen=True)
class Step:
    title: str
    """Such as "Lesson 07": padded, so that titles sort in order."""
    label: str
    """The class, or under `all` and `find` a caption."""
    labels: tuple[str, ...]
    objects: tuple[FoundObject, ...]
    picture: Picture
    photo: Picture | None
    """The whole photo, where `picture` shows one box of it."""
    group: str | None = None
    rank: int | None = None
    """Its place in the teaching set."""
    note: str | None = None
    """The guide's note on this image."""
    marks: tuple[Mark, ...] = ()
    confused_with: str | None = None
    counter_example: Picture | None = None
    heatmap: Picture | None = None
    """None where there are marks."""


@dataclass(frozen=True)
class ExportedGuide:
    title: str | None
    introduction: str | None
    notes: Mapping[str, str]
    """By class."""
    examples: Mapping[str, Picture]
    """By class. A class has none if the lesson never shows it."""

    @property
    def has_text(self) -> bool:
        return bool(self.title or self.introduction or self.notes)


@dataclass(frozen=True)
class ExportedLesson:
    id: str
    """The same for the same questions, so that a platform knows a second import."""
    task: Task
    language: str | None
    classes: tuple[str, ...]
    groups: Mapping[str, Sequence[str]]
    guide: ExportedGuide
    practice: tuple[Step, ...]
    quiz: tuple[Step, ...]

    @property
    def title(self) -> str:
        """A name for a deck, a category or a project, within Label Studio's 50 characters."""
        given = " ".join(_NOT_IN_TITLES.sub(" ", self.guide.title or "").split())[:40]
        counts = f"{len(self.classes)} classes in {len(self.practice)} images"
        return f"{given or counts} ({self.id[:6]})"

    def say(self, key: str) -> str:
        """A message of the catalogue, with its `{names}` still to be filled in."""
        return str(catalogues()[self.language or ENGLISH][key])


def read_lesson(bundle: Bundle, language: str | None = None) -> ExportedLesson:
    result, guide = bundle.result, bundle.result.guide or Guide()
    picture = cache(partial(read_picture, bundle))
    digits = max(2, len(str(max(len(result.teaching_set), len(result.quiz)))))
    groups = {
        _printable(group): list(map(_printable, names))
        for group, names in result.class_groups.items()
    }
    group_of = {name: group for group, names in groups.items() for name in names}

    def shown(title: str, image: LabelledImage) -> Step:
        objects = image.objects or []
        return Step(
            title,
            _printable(image.label),
            tuple(map(_printable, image.classes)),
            tuple(it.model_copy(update={"label": _printable(it.label)}) for it in objects),
            picture(image.image_url),
            picture(image.photo_url) if image.photo_url else None,
        )

    def taught(item: TeachingItem) -> Step:
        step, other = shown("Lesson", item), item.counter_example
        confused_with = other.label if other else item.confused_with
        marks = guide.marks.get(item.id, [])
        return replace(
            step,
            group=group_of.get(step.labels[0]) if step.labels else None,
            rank=item.rank,
            note=_paragraphs(guide.images.get(item.id)),
            marks=tuple(it.model_copy(update={"text": _paragraphs(it.text) or ""}) for it in marks),
            confused_with=_printable(confused_with) if confused_with else None,
            counter_example=picture(other.image_url) if other else None,
            heatmap=picture(item.heatmap_url) if item.heatmap_url and not marks else None,
        )

    classes = tuple(map(_printable, result.dataset.classes))
    teaching_set = list(map(taught, result.teaching_set))
    quiz = tuple(shown(f"Quiz {n:0{digits}}", image) for n, image in enumerate(result.quiz, 1))
    lesson_id = _lesson_id(result.task, classes, groups, teaching_set, quiz)
    places = {group: place for place, group in enumerate(groups)}
    mixed = _mixed(teaching_set, Random(lesson_id))
    mixed.sort(key=lambda step: places.get(step.group or "", 0))
    practice = tuple(
        replace(step, title=f"Lesson {number:0{digits}}") for number, step in enumerate(mixed, 1)
    )
    notes = {name: _paragraphs(guide.classes.get(name)) for name in result.dataset.classes}
    exported_guide = ExportedGuide(
        _paragraphs(guide.title),
        _paragraphs(guide.introduction),
        {_printable(name): note for name, note in notes.items() if note},
        {_printable(name): picture(image.image_url) for name, image in _examples(result).items()},
    )
    return ExportedLesson(
        lesson_id, result.task, language, classes, groups, exported_guide, practice, quiz
    )


def _lesson_id(
    task: Task, classes: Sequence[str], groups: Mapping[str, list[str]], *parts: Sequence[Step]
) -> str:
    """Learners' places are stored under it, so it covers all that says how a place is read."""
    questions = [[(step.label, step.picture.name) for step in part] for part in parts]
    kind = [] if task == "name" and not groups else [task, groups]
    return hashlib.sha256(json.dumps([classes, questions, *kind]).encode()).hexdigest()[:16]


def _mixed(steps: Sequence[Step], chance: Random) -> list[Step]:
    """Shuffle which class comes when, and keep each class's images in the teacher's order.

    A teaching set goes round the classes, so the last answer of each round could be deduced. With
    one image of each class a shuffle would hide nothing. player/order.js follows the same rule.
    """
    waiting: dict[str, deque[Step]] = defaultdict(deque)
    for step in steps:
        waiting[step.label].append(step)
    labels = [step.label for step in steps]
    if len(waiting) < len(steps):
        chance.shuffle(labels)
    return [waiting[label].popleft() for label in labels]


def _examples(result: TeachResult) -> dict[str, LabelledImage]:
    """A clear image of each class: one that is never asked, or else the first that is taught."""
    taught = {item.id for item in result.teaching_set}
    compared = [item.counter_example for item in result.teaching_set if item.counter_example]
    first: dict[str, LabelledImage] = {}
    images = [*(other for other in compared if other.id not in taught), *result.teaching_set]
    for image in sorted(images, key=lambda image: len(image.classes)):  # alone, if it can be
        for name in image.classes:
            first.setdefault(name, image)
    return first


def _printable(name: str) -> str:
    """XML and Anki cannot hold control characters, so each is spelt out."""
    return _NOT_IN_XML.sub(lambda found: found[0].encode("unicode_escape").decode(), name)


def _paragraphs(text: str | None) -> str | None:
    """The same for a text that may have several lines. None if it is blank."""
    lines = (text or "").strip().replace("\t", " ").splitlines()
    return "\n".join(map(_printable, lines)) or None
