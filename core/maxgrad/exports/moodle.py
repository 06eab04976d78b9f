"""`moodle`: Moodle XML, with one category for the lesson and one for the quiz."""

import random
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from maxgrad.bundle import Bundle
from maxgrad.exports.feedback import as_text, feedback_html, image_tag
from maxgrad.exports.lesson import QUESTION, ExportedLesson, Step, read_lesson
from maxgrad.exports.pictures import Picture

MOST_CHOICES = 30  # every question carries its own list, and Moodle shows it whole


def write(bundle: Bundle) -> bytes:
    lesson = read_lesson(bundle)
    bank = Element("quiz")
    for part, steps in (("Lesson", lesson.practice), ("Quiz", lesson.quiz)):
        if steps:
            category = SubElement(SubElement(bank, "question", type="category"), "category")
            SubElement(category, "text").text = f"$course$/top/{lesson.title}/{part}"
            bank.extend(_question(lesson, step, teaches=part == "Lesson") for step in steps)
    indent(bank)
    content: bytes = tostring(bank, encoding="UTF-8", xml_declaration=True)
    return content


def _question(lesson: ExportedLesson, step: Step, teaches: bool) -> Element:
    question = Element("question", type="multichoice")
    SubElement(SubElement(question, "name"), "text").text = step.title

    prompt = _Field(question, "questiontext")
    image = image_tag(prompt.embed(step.picture), "The image to classify", 480)
    prompt.text.text = f"<p>{QUESTION}</p><p>{image}</p>"
    feedback = _Field(question, "generalfeedback")
    feedback.text.text = feedback_html(step, feedback.embed) if teaches else ""

    # Lower case matters: Moodle reads "False" as true.
    settings = {"defaultgrade": "1", "penalty": "0", "single": "true", "shuffleanswers": "false"}
    for name, value in {**settings, "answernumbering": "none"}.items():
        SubElement(question, name).text = value
    for name in _choices(lesson, step):
        answer = _Field(question, "answer", fraction="100" if name == step.label else "0")
        # Inside a tag, a class named "0" is not taken for an empty answer.
        answer.text.text = f'<span class="nolink" dir="auto">{as_text(name)}</span>'
    return question


def _choices(lesson: ExportedLesson, step: Step) -> list[str]:
    """Every class; of very many, the right one, its look-alike and a seeded draw of the rest."""
    drawn = random.Random(step.picture.name).sample(
        lesson.classes, min(MOST_CHOICES, len(lesson.classes))
    )
    ranked = dict.fromkeys(filter(None, (step.label, step.confused_with, *drawn)))
    kept = set(list(ranked)[:MOST_CHOICES])
    return [name for name in lesson.classes if name in kept]


class _Field:
    """HTML, with the files that it shows beside it."""

    def __init__(self, parent: Element, tag: str, **attributes: str) -> None:
        self._element = SubElement(parent, tag, {**attributes, "format": "html"})
        self.text = SubElement(self._element, "text")

    def embed(self, picture: Picture) -> str:
        file = SubElement(self._element, "file", name=picture.name, path="/", encoding="base64")
        file.text = picture.base64
        return f"@@PLUGINFILE@@/{picture.name}"
