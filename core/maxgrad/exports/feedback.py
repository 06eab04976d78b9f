"""The guide and the feedback as plain HTML, for platforms that bring their own player."""

import re
from collections.abc import Callable
from html import escape

from maxgrad.exports.lesson import ExportedLesson, Step
from maxgrad.exports.pictures import Picture, small_copy, with_spotlight

SIDE = 220  # of a picture, in pixels: two fit beside Label Studio's image on a laptop
SPOTLIGHT_NOTE = "The outlined area is where the model looked. It can be wrong."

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


def guide_html(lesson: ExportedLesson, show: ShowPicture | None) -> str:
    """The guide, with an example of each class if the platform can `show` pictures there."""
    guide = lesson.guide
    parts = [f'<h3 dir="auto">{as_text(guide.title)}</h3>'] if guide.title else []
    parts.append(_paragraph(guide.introduction))
    for name in lesson.classes:
        text = _name(name) + _paragraph(guide.notes.get(name))
        if show and name in guide.examples:
            parts.append(_figure(show(small_copy(guide.examples[name]), "An example", SIDE), text))
        elif name in guide.notes:
            parts.append(f"<div>{text}</div>")
    return "".join(parts)


def feedback_html(lesson: ExportedLesson, step: Step, show: ShowPicture) -> str:
    """What is true of a step whatever the learner chose."""
    parts = [f"<p>This is {_name(step.label)}.</p>"]
    parts += map(_paragraph, (step.note, lesson.guide.notes.get(step.label)))
    if step.heatmap:
        lit = with_spotlight(step.picture, step.heatmap)
        parts.append(_figure(show(lit, "Heat map", SIDE), SPOTLIGHT_NOTE))
    if step.confused_with and step.counter_example:
        other = show(step.counter_example, "An image of another class", SIDE)
        parts.append(_figure(other, f"Compare: {_name(step.confused_with)}"))
    return "".join(parts)


def mistake_html(chosen: str, example: Picture, show: ShowPicture) -> str:
    """What the class that the learner chose really looks like."""
    return _figure(show(example, "An example", SIDE), f"You chose {_name(chosen)}, like this one.")


def _figure(image: str, caption: str) -> str:
    style = f"display:inline-block;vertical-align:top;width:{SIDE}px;margin:8px 8px 0 0"
    return f'<div style="{style}">{image}<div>{caption}</div></div>'


def _paragraph(text: str | None) -> str:
    return f'<p dir="auto">{as_text(text)}</p>' if text else ""


def _name(label: str) -> str:
    return f'<strong dir="auto">{as_text(label)}</strong>'
