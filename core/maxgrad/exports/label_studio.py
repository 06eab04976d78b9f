"""`label-studio`: a project's settings and labelling config, and its tasks in order."""

from collections.abc import Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from maxgrad.exports.feedback import as_text, feedback_html, guide_html, question_text
from maxgrad.exports.lesson import ExportedLesson, Step
from maxgrad.exports.pictures import Picture
from maxgrad.exports.streaming import write_json

FORMAT_VERSION = 1
MOST_TRAINEES = 10_000
_WORD_JOINER = "\u2060"
# Label Studio's table of tasks shows the start of each task's feedback. This comment comes
# first, so that the table does not show the answer.
_COVER = (
    "<!-- Press Label All Tasks to take the lesson. Each task shows an image and asks for its "
    "class, and the right answer appears under the choices as soon as you have picked one. -->"
)


def write(lesson: ExportedLesson, file: IO[bytes]) -> None:
    fields = {"format_version": FORMAT_VERSION, "project": project_settings(lesson)}
    write_json(file, fields, "tasks", tasks(lesson))


def project_settings(lesson: ExportedLesson) -> dict[str, Any]:
    """The body of Label Studio's POST /api/projects."""
    guide = _instructions(lesson) if lesson.guide.has_text else ""
    return {
        "title": lesson.title,
        "description": "A lesson, then a quiz. Press Label All Tasks to take them in order.",
        "label_config": _label_config(lesson),
        "expert_instruction": guide,
        "show_instruction": bool(guide),
        # Only with both of these is every trainee offered every task, and in order.
        "maximum_annotations": MOST_TRAINEES,
        "annotator_evaluation_enabled": True,
        "sampling": "Sequential sampling",
        "show_skip_button": False,
        "enable_empty_annotation": False,
    }


def tasks(lesson: ExportedLesson) -> Iterator[dict[str, Any]]:
    """The body of POST /api/projects/<id>/import."""
    for step in lesson.practice:
        yield _task(lesson, step, _COVER + feedback_html(lesson, step, _backdrop))
    for step in lesson.quiz:
        yield _task(lesson, step, f"<p>{as_text(lesson.say('export.noFeedback'))}</p>")


def _instructions(lesson: ExportedLesson) -> str:
    """Label Studio drops `style` attributes from instructions, and keeps a style sheet."""
    rules: list[str] = []

    def show(picture: Picture, description: str, side: int) -> str:
        name = f"maxgrad-example-{len(rules)}"
        rules.append(f".{name}{{width:{side}px;margin-top:32px;{_background(picture, side)}}}")
        return f'<div class="{name}" title="{description}"></div>'

    guide = guide_html(lesson, show)
    return f"{guide}<style>{''.join(rules)}</style>"


def _backdrop(picture: Picture, description: str, side: int) -> str:
    """Label Studio empties an <img> whose source is a data URI, but it shows a background."""
    return f'<div role="img" aria-label="{description}" style="{_background(picture, side)}"></div>'


def _background(picture: Picture, side: int) -> str:
    return f"height:{side}px;background:url({picture.data_uri()}) center/contain no-repeat"


def _task(lesson: ExportedLesson, step: Step, feedback: str) -> dict[str, Any]:
    # An annotation, because a prediction would be shown to the trainee.
    answer = {"from_name": "label", "to_name": "image", "type": "choices"}
    result = [{**answer, "value": {"choices": [step.label]}}]
    data = {"step": step.title, "image": step.picture.data_uri(), "feedback": feedback}
    if _has_photos(lesson):
        data["photo"] = (step.photo or step.picture).data_uri()
    return {"data": data, "annotations": [{"ground_truth": True, "result": result}]}


def _has_photos(lesson: ExportedLesson) -> bool:
    return any(step.photo for step in lesson.practice + lesson.quiz)


def _label_config(lesson: ExportedLesson) -> str:
    view = Element("View", style="display:flex;flex-wrap:wrap;gap:24px")
    left = SubElement(view, "View", style="flex:1 1 280px;max-width:440px")
    SubElement(left, "Header", value="$step")
    SubElement(left, "Image", name="image", value="$image", maxWidth="440px")
    if _has_photos(lesson):
        folded = SubElement(SubElement(left, "Collapse"), "Panel", value=lesson.say("wholePhoto"))
        SubElement(folded, "Image", name="photo", value="$photo", maxWidth="440px")

    right = SubElement(view, "View", style="flex:1 1 460px")
    SubElement(right, "Header", value=question_text(lesson))
    choices = SubElement(right, "Choices", name="label", toName="image", choice="single-radio")
    choices.attrib |= {"required": "true", "showInline": "true"}
    for name in lesson.classes:
        choice = SubElement(choices, "Choice", value=name)
        if "$" in name:
            # Label Studio reads $word as a task's field. An unseen mark stops that, and the alias
            # keeps the true name in the annotations.
            shown = name.replace("$", f"{_WORD_JOINER}${_WORD_JOINER}")
            choice.attrib = {"value": shown, "alias": name}
    feedback = SubElement(right, "View", visibleWhen="choice-selected", whenTagName="label")
    SubElement(feedback, "HyperText", name="feedback", value="$feedback", inline="true")
    indent(view)
    return tostring(view, encoding="unicode")
