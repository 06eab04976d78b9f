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
from maxgrad.contract.guide import Guide
from maxgrad.contract.result import LabelledImage, TeachingItem, TeachResult
from maxgrad.exports.pictures import Picture, read_picture

QUESTION = "Which class is this?"
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_TITLES = re.compile(r'[/\\<>&":$@{}\[\]]')  # each means something to some platform


@dataclass(frozen=True)
class Step:
    title: str
    """Such as "Lesson 07": padded, so that titles sort in order."""
    label: str
    picture: Picture
    rank: int | None = None
    """Its place in the teaching set."""
    note: str | None = None
    """The guide's note on this image."""
    confused_with: str | None = None
    counter_example: Picture | None = None
    heatmap: Picture | None = None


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
    classes: tuple[str, ...]
    guide: ExportedGuide
    practice: tuple[Step, ...]
    quiz: tuple[Step, ...]

    @property
    def title(self) -> str:
        """A name for a deck, a category or a project, within Label Studio's 50 characters."""
        given = " ".join(_NOT_IN_TITLES.sub(" ", self.guide.title or "").split())[:40]
        counts = f"{len(self.classes)} classes in {len(self.practice)} images"
        return f"{given or counts} ({self.id[:6]})"


def read_lesson(bundle: Bundle) -> ExportedLesson:
    result, guide = bundle.result, bundle.result.guide or Guide()
    picture = cache(partial(read_picture, bundle))
    digits = max(2, len(str(max(len(result.teaching_set), len(result.quiz)))))

    def asked(number: int, image: LabelledImage) -> Step:
        return Step(f"Quiz {number:0{digits}}", _printable(image.label), picture(image.image_url))

    def taught(item: TeachingItem) -> Step:
        other = item.counter_example
        confused_with = other.label if other else item.confused_with
        return Step(
            "Lesson",
            _printable(item.label),
            picture(item.image_url),
            item.rank,
            _paragraphs(guide.images.get(item.id)),
            _printable(confused_with) if confused_with else None,
            picture(other.image_url) if other else None,
            picture(item.heatmap_url) if item.heatmap_url else None,
        )

    classes = tuple(map(_printable, result.dataset.classes))
    teaching_set = list(map(taught, result.teaching_set))
    quiz = tuple(asked(number, image) for number, image in enumerate(result.quiz, 1))
    lesson_id = _lesson_id(classes, teaching_set, quiz)
    practice = tuple(
        replace(step, title=f"Lesson {number:0{digits}}")
        for number, step in enumerate(_mixed(teaching_set, Random(lesson_id)), 1)
    )
    notes = {name: _paragraphs(guide.classes.get(name)) for name in result.dataset.classes}
    exported_guide = ExportedGuide(
        _paragraphs(guide.title),
        _paragraphs(guide.introduction),
        {_printable(name): note for name, note in notes.items() if note},
        {_printable(image.label): picture(image.image_url) for image in _examples(result)},
    )
    return ExportedLesson(lesson_id, classes, exported_guide, practice, quiz)


def _lesson_id(classes: Sequence[str], *parts: Sequence[Step]) -> str:
    questions = [[(step.label, step.picture.name) for step in part] for part in parts]
    return hashlib.sha256(json.dumps([classes, questions]).encode()).hexdigest()[:16]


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


def _examples(result: TeachResult) -> list[LabelledImage]:
    """A clear image of each class: one that is never asked, or else the first that is taught."""
    taught = {item.id for item in result.teaching_set}
    compared = [item.counter_example for item in result.teaching_set if item.counter_example]
    first: dict[str, LabelledImage] = {}
    for image in [*(other for other in compared if other.id not in taught), *result.teaching_set]:
        first.setdefault(image.label, image)
    return list(first.values())


def _printable(name: str) -> str:
    """XML and Anki cannot hold control characters, so each is spelt out."""
    return _NOT_IN_XML.sub(lambda found: found[0].encode("unicode_escape").decode(), name)


def _paragraphs(text: str | None) -> str | None:
    """The same for a text that may have several lines. None if it is blank."""
    lines = (text or "").strip().replace("\t", " ").splitlines()
    return "\n".join(map(_printable, lines)) or None
