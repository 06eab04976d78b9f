"""What a learner meets: the lesson and then the quiz, with pictures and without ids or paths."""

import hashlib
import json
import re
from dataclasses import dataclass

from maxgrad.bundle import Bundle
from maxgrad.contract.result import LabelledImage, TeachingItem
from maxgrad.exports.pictures import Picture, read_picture

QUESTION = "Which class is this?"
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Step:
    title: str
    """Such as "Lesson 07": padded, so that titles sort in order."""
    label: str
    picture: Picture
    confused_with: str | None = None
    counter_example: Picture | None = None
    heatmap: Picture | None = None


@dataclass(frozen=True)
class ExportedLesson:
    classes: tuple[str, ...]
    practice: tuple[Step, ...]
    quiz: tuple[Step, ...]

    @property
    def id(self) -> str:
        """The same for the same questions, so that a platform knows a second import."""
        parts = [[(s.label, s.picture.name) for s in part] for part in (self.practice, self.quiz)]
        return hashlib.sha256(json.dumps([self.classes, parts]).encode()).hexdigest()[:16]

    @property
    def title(self) -> str:
        """Within Label Studio's 50 characters, and free of names that a platform could misread."""
        return f"{len(self.classes)} classes in {len(self.practice)} images ({self.id[:6]})"


def read_lesson(bundle: Bundle) -> ExportedLesson:
    result = bundle.result
    digits = max(2, len(str(max(len(result.teaching_set), len(result.quiz)))))

    def asked(number: int, image: LabelledImage) -> Step:
        picture = read_picture(bundle, image.image_url)
        return Step(f"Quiz {number:0{digits}}", _printable(image.label), picture)

    def taught(item: TeachingItem) -> Step:
        other = item.counter_example
        confused_with = other.label if other else item.confused_with
        return Step(
            f"Lesson {item.rank:0{digits}}",
            _printable(item.label),
            read_picture(bundle, item.image_url),
            _printable(confused_with) if confused_with else None,
            read_picture(bundle, other.image_url) if other else None,
            read_picture(bundle, item.heatmap_url) if item.heatmap_url else None,
        )

    return ExportedLesson(
        tuple(map(_printable, result.dataset.classes)),
        tuple(map(taught, result.teaching_set)),
        tuple(asked(number, image) for number, image in enumerate(result.quiz, 1)),
    )


def _printable(name: str) -> str:
    """XML and Anki cannot hold control characters, so each is spelt out."""
    return _NOT_IN_XML.sub(lambda found: found[0].encode("unicode_escape").decode(), name)
