"""The feedback on one step as plain HTML, for platforms that bring their own player."""

import re
from collections.abc import Callable
from html import escape

from maxgrad.exports.lesson import Step
from maxgrad.exports.pictures import Picture, with_heatmap

SIDE = 220  # of a picture, in pixels: two fit beside Label Studio's image on a laptop

# Moodle and Anki give these a meaning inside HTML: @@PLUGINFILE@@, [sound:x], $$x$$, \(x\), {{x}}.
_PLATFORM_SYNTAX = re.compile(r"[@\[\]$\\{}]")


def as_text(name: str) -> str:
    """HTML that shows `name` letter for letter."""
    return _PLATFORM_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", escape(name))


def image_tag(source: str, description: str, side: int) -> str:
    size = f"max-width:100%;width:{side}px;max-height:{side}px;object-fit:contain"
    return f'<img src="{source}" alt="{description}" style="{size}">'


def feedback_html(
    step: Step, embed: Callable[[Picture], str], tag: Callable[[str, str, int], str] = image_tag
) -> str:
    """`embed` takes a picture into the export, and gives the URL that it has there."""

    def figure(picture: Picture, description: str, caption: str) -> str:
        style = f"display:inline-block;vertical-align:top;width:{SIDE}px;margin:8px 8px 0 0"
        image = tag(embed(picture), description, SIDE)
        return f'<div style="{style}">{image}<div>{caption}</div></div>'

    parts = [f"<p>This is {_name(step.label)}.</p>"]
    if step.confused_with:
        other = _name(step.confused_with)
        if step.heatmap:
            marked = with_heatmap(step.picture, step.heatmap)
            parts.append(figure(marked, "Heat map", f"What sets it apart from {other}"))
        if step.counter_example:
            parts.append(figure(step.counter_example, "Look-alike", f"Compare: {other}"))
        if len(parts) == 1:
            parts.append(f"<p>Do not mistake it for {other}.</p>")
    return "".join(parts)


def _name(label: str) -> str:
    return f'<strong dir="auto">{as_text(label)}</strong>'
