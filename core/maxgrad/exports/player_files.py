"""Packs the lesson player, which the service serves as modules, into a page that stands alone."""

import json
import re
from collections.abc import Callable
from importlib.resources import files

from maxgrad.exports.lesson import ExportedLesson, Step
from maxgrad.exports.pictures import Picture

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)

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
<script type="application/json" id="course">{course}</script>
{script}
</body>
</html>
"""


def stylesheet() -> str:
    return _source("theme.css") + _source("player.css")


def script(entry: str) -> str:
    """`entry` and what it imports, as one classic script: browsers load no module from a disk."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in modules:
            source = _source(name)
            for imported in _IMPORT.findall(source):
                add(imported)
            modules[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    # In a strict block, a name that two modules declare is an error and not a silent mix-up.
    return '"use strict";\n{\n' + "\n".join(modules.values()) + "}\n"


def page(
    course: ExportedLesson, embed: Callable[[Picture], str], head: str, script_tag: str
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
        "id": course.id,
        "classes": course.classes,
        "lesson": [described(step) for step in course.lesson],
        "quiz": [described(step) for step in course.quiz],
        "pictures": [embed(picture) for picture in places],
    }
    text = json.dumps(document, ensure_ascii=False).replace("<", "\\u003c")  # no "</script>"
    return _PAGE.format(title=course.title, head=head, course=text, script=script_tag).encode()


def _source(name: str) -> str:
    return (files("maxgrad.player") / name).read_text(encoding="utf-8")
