"""The page that holds the player and a lesson, for the `html` and `scorm` exports."""

from collections.abc import Callable
from html import escape
from typing import IO

from maxgrad.exports.lesson import ExportedLesson, Step
from maxgrad.exports.pictures import Picture
from maxgrad.exports.streaming import write_json

_OPENING = """\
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
<script type="application/json" id="lesson">"""


def write_page(
    file: IO[bytes], lesson: ExportedLesson, embed: Callable[[Picture], str], head: str, script: str
) -> None:
    """`embed` takes a picture into the export, and gives the URL that it has there."""
    places: dict[Picture, int] = {}  # a picture that several steps show is stored once

    def place(picture: Picture | None) -> int | None:
        return places.setdefault(picture, len(places)) if picture else None

    def described(step: Step) -> dict[str, object]:
        return {
            "label": step.label,
            "labels": step.labels,
            "objects": [it.model_dump() for it in step.objects],
            "image": place(step.picture),
            "photo": place(step.photo),
            "group": step.group,
            "marks": [mark.model_dump() for mark in step.marks],
            "note": step.note,
            "confusedWith": step.confused_with,
            "counterExample": place(step.counter_example),
            "heatmap": place(step.heatmap),
        }

    guide = lesson.guide
    fields = {
        "id": lesson.id,
        "task": lesson.task,
        "language": lesson.language,
        "groups": lesson.groups,
        "title": guide.title,
        "introduction": guide.introduction,
        "classes": [
            {"name": name, "note": guide.notes.get(name), "image": place(guide.examples.get(name))}
            for name in lesson.classes
        ],
        "practice": [described(step) for step in lesson.practice],
        "quiz": [described(step) for step in lesson.quiz],
    }
    file.write(_OPENING.format(title=escape(guide.title or lesson.title), head=head).encode())
    write_json(file, fields, "pictures", map(embed, places))
    file.write(f"</script>\n{script}\n</body>\n</html>\n".encode())
