"""The page that holds the player and a lesson, for the `html` and `scorm` exports."""

import json
from collections.abc import Callable

from maxgrad.exports.lesson import ExportedLesson, Step
from maxgrad.exports.pictures import Picture

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
{head}
</head>
<body>
<main id="player"><noscript>This lesson needs JavaScript.</noscript></main>
<script type="application/json" id="lesson">{lesson}</script>
{script}
</body>
</html>
"""


def page(
    lesson: ExportedLesson, embed: Callable[[Picture], str], head: str, script_tag: str
) -> bytes:
    """`embed` takes a picture into the export, and gives the URL that it has there."""
    places: dict[Picture, int] = {}  # a picture that several steps show is stored once

    def place(picture: Picture | None) -> int | None:
        return places.setdefault(picture, len(places)) if picture else None

    def described(step: Step) -> dict[str, object]:
        return {
            "label": step.label,
            "image": place(step.picture),
            "confusedWith": step.confused_with,
            "counterExample": place(step.counter_example),
            "heatmap": place(step.heatmap),
        }

    document = {
        "id": lesson.id,
        "classes": lesson.classes,
        "practice": [described(step) for step in lesson.practice],
        "quiz": [described(step) for step in lesson.quiz],
        "pictures": [embed(picture) for picture in places],
    }
    text = json.dumps(document, ensure_ascii=False).replace("<", "\\u003c")  # no "</script>"
    return _PAGE.format(title=lesson.title, head=head, lesson=text, script=script_tag).encode()
