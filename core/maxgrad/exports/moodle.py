"""`moodle`: Moodle XML, with one category for the lesson and one for the quiz."""

import random
from collections.abc import Iterator, Mapping
from typing import IO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from maxgrad.exports.feedback import (
    SIDE,
    as_text,
    feedback_html,
    guide_html,
    image_tag,
    mistake_html,
    picture_html,
    question_text,
)
from maxgrad.exports.lesson import ExportedLesson, Step
from maxgrad.exports.pictures import Picture, small_copy

MOST_CHOICES = 30  # every question carries its own list, and Moodle shows it whole
# Each wrong choice carries its own copy of an example. This many add about 25 MB to the upload.
MOST_EXAMPLE_COPIES = 1500


def write(lesson: ExportedLesson, file: IO[bytes]) -> None:
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
    for entry in _entries(lesson):
        indent(entry)
        file.write(tostring(entry, encoding="unicode").encode() + b"\n")
    file.write(b"</quiz>\n")


def _entries(lesson: ExportedLesson) -> Iterator[Element]:
    yield _category(lesson, "Lesson")
    if lesson.guide.has_text:
        guide = _named("description", "Guide")  # sorts before "Lesson 01"
        text = _Field(guide, "questiontext")
        text.set(guide_html(lesson, text.show))
        yield guide
    examples = _examples(lesson)
    for step in lesson.practice:
        yield _question(lesson, step, examples)
    if lesson.quiz:
        yield _category(lesson, "Quiz")
    for step in lesson.quiz:
        yield _question(lesson, step, examples=None)


def _examples(lesson: ExportedLesson) -> dict[str, Picture]:
    """What to show after each wrong choice, unless that would make the file too large."""
    if len(lesson.practice) * (min(MOST_CHOICES, len(lesson.classes)) - 1) > MOST_EXAMPLE_COPIES:
        return {}
    return {name: small_copy(picture, SIDE) for name, picture in lesson.guide.examples.items()}


def _category(lesson: ExportedLesson, part: str) -> Element:
    entry = Element("question", type="category")
    SubElement(SubElement(entry, "category"), "text").text = f"$course$/top/{lesson.title}/{part}"
    return entry


def _named(kind: str, name: str) -> Element:
    question = Element("question", type=kind)
    SubElement(SubElement(question, "name"), "text").text = name
    return question


def _question(
    lesson: ExportedLesson, step: Step, examples: Mapping[str, Picture] | None
) -> Element:
    """`examples` is None in the quiz, which gives no feedback."""
    question = _named("multichoice", step.title)
    prompt = _Field(question, "questiontext")
    picture = picture_html(lesson, step, prompt.show)
    prompt.set(f'<p dir="auto">{as_text(question_text(lesson))}</p><div>{picture}</div>')
    feedback = _Field(question, "generalfeedback")
    feedback.set("" if examples is None else feedback_html(lesson, step, feedback.show))

    # Lower case matters: Moodle reads "False" as true.
    settings = {"defaultgrade": "1", "penalty": "0", "single": "true", "shuffleanswers": "false"}
    for name, value in {**settings, "answernumbering": "none"}.items():
        SubElement(question, name).text = value
    for name in _choices(lesson, step):
        answer = _Field(question, "answer", fraction="100" if name == step.label else "0")
        # Inside a tag, a class named "0" is not taken for an empty answer.
        answer.set(f'<span class="nolink" dir="auto">{as_text(name)}</span>')
        if examples and name in examples and name != step.label:
            mistake = _Field(answer.element, "feedback")
            mistake.set(mistake_html(lesson, name, examples[name], mistake.show))
    return question


def _choices(lesson: ExportedLesson, step: Step) -> list[str]:
    """Every class. Of very many: the right one, the likeliest mistake and a seeded draw."""
    drawn = random.Random(step.picture.name).sample(
        lesson.classes, min(MOST_CHOICES, len(lesson.classes))
    )
    ranked = dict.fromkeys(filter(None, (step.label, step.confused_with, *drawn)))
    kept = set(list(ranked)[:MOST_CHOICES])
    return [name for name in lesson.classes if name in kept]


class _Field:
    """HTML, with the files that it shows beside it."""

    def __init__(self, parent: Element, tag: str, **attributes: str) -> None:
        self.element = SubElement(parent, tag, {**attributes, "format": "html"})
        self._text = SubElement(self.element, "text")

    def set(self, html: str) -> None:
        self._text.text = html

    def show(self, picture: Picture, description: str, side: int) -> str:
        file = SubElement(self.element, "file", name=picture.name, path="/", encoding="base64")
        file.text = picture.base64()
        return image_tag(f"@@PLUGINFILE@@/{picture.name}", description, side)
