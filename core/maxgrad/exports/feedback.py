"""The guide and the feedback as plain HTML, for platforms that bring their own player."""

import re
from collections.abc import Callable
from html import escape

from maxgrad.exports.lesson import ExportedLesson, Step
from maxgrad.exports.pictures import Picture, boxes_by_text, small_copy, with_boxes, with_spotlight

SIDE = 220  # of a picture, in pixels: two fit beside Label Studio's image on a laptop
QUESTION_SIDE = 480

ShowPicture = Callable[[Picture, str, int], str]
"""Takes a picture into the export, and gives the HTML that shows it with this text and size."""

# Moodle and Anki give these a meaning inside HTML: @@PLUGINFILE@@, [sound:x], $$x$$, \(x\), {{x}}.
_PLATFORM_SYNTAX = re.compile(r"[@\[\]$\\{}]")


def as_text(text: str) -> str:
    """HTML that shows `text` letter for letter."""
    escaped = _PLATFORM_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", escape(text))
    return escaped.replace("\n", "<br>")


def image_tag(source: str, description: str, side: int) -> str:
    size = f"max-width:100%;width:{side}px;max-height:{side}px;object-fit:contain"
    return f'<img src="{source}" alt="{description}" style="{size}">'


def question_text(lesson: ExportedLesson) -> str:
    return lesson.say(
        {"name": "question.name", "all": "export.all", "find": "find.question"}[lesson.task]
    )


def picture_html(lesson: ExportedLesson, step: Step, show: ShowPicture) -> str:
    """The picture that is asked about, with its whole photo a tap away."""
    picture = show(step.picture, _said(lesson, "question.image"), QUESTION_SIDE)
    if step.photo is None:
        return picture
    name = _said(lesson, "wholePhoto")
    return f"{picture}<details><summary>{name}</summary>{show(step.photo, name, 960)}</details>"


def guide_html(lesson: ExportedLesson, show: ShowPicture | None) -> str:
    """The guide, with an example of each class if the platform can `show` pictures there."""
    guide = lesson.guide
    parts = [f'<h3 dir="auto">{as_text(guide.title)}</h3>'] if guide.title else []
    parts.append(_paragraph(guide.introduction))
    for name in lesson.classes:
        text = _name(name) + _paragraph(guide.notes.get(name))
        if show and name in guide.examples:
            example = show(small_copy(guide.examples[name]), _said(lesson, "export.example"), SIDE)
            parts.append(_figure(example, text))
        elif name in guide.notes:
            parts.append(f"<div>{text}</div>")
    return "".join(parts)


def feedback_html(lesson: ExportedLesson, step: Step, show: ShowPicture) -> str:
    """What is true of a step whatever the learner chose."""
    names = ", ".join(map(_name, step.labels))
    truth = "export.thisIs" if lesson.task == "name" else "all.shows" if names else "all.showsNone"
    parts = [f'<p dir="auto">{_said(lesson, truth, label=names, classes=names)}</p>']
    parts += map(_paragraph, (step.note, *map(lesson.guide.notes.get, step.labels)))
    if boxes := boxes_by_text(step.objects, step.marks):
        boxed = with_boxes(step.picture, boxes)
        texts = [_paragraph(f"{number}. {text}") for number, text in enumerate(boxes, 1) if text]
        parts.append(_figure(show(boxed, _said(lesson, "feedback.image"), SIDE), "".join(texts)))
    elif step.heatmap:
        lit = show(with_spotlight(step.picture, step.heatmap), _said(lesson, "spotlight"), SIDE)
        parts.append(_figure(lit, _said(lesson, "spotlight.note")))
    if step.confused_with and step.counter_example:
        other = show(step.counter_example, _said(lesson, "export.otherClass"), SIDE)
        caption = _said(lesson, "export.compare", label=_name(step.confused_with))
        parts.append(_figure(other, caption))
    return "".join(parts)


def mistake_html(lesson: ExportedLesson, chosen: str, example: Picture, show: ShowPicture) -> str:
    """What the class that the learner chose really looks like."""
    caption = _said(lesson, "export.youChose", answer=_name(chosen))
    return _figure(show(example, _said(lesson, "export.example"), SIDE), caption)


def _said(lesson: ExportedLesson, key: str, **values: str) -> str:
    """A message as HTML. `values` are HTML already."""
    return escape(lesson.say(key)).format(**values)


def _figure(image: str, caption: str) -> str:
    style = f"display:inline-block;vertical-align:top;width:{SIDE}px;margin:8px 8px 0 0"
    return f'<div style="{style}">{image}<div dir="auto">{caption}</div></div>'


def _paragraph(text: str | None) -> str:
    return f'<p dir="auto">{as_text(text)}</p>' if text else ""


def _name(label: str) -> str:
    return f'<strong dir="auto">{as_text(label)}</strong>'
