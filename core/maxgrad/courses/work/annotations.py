"""What a Label Studio project asks about its images, and what its annotators answered."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self, TypeVar

from pydantic import AwareDatetime, BaseModel, OnErrorOmit, ValidationError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.bank import Bank
from maxgrad.datasets.text import clean_label, listed
from maxgrad.outgoing.label_studio import Project, strange_answer

Model = TypeVar("Model", bound=BaseModel)

_AUTHOR = re.compile(r"(.*?) ?(\S+@\S+), \d+")  # the name, the email address and the account's id
_LONGEST_TEXT = 200


class _Input(BaseModel):
    type: str | None = None
    value: str = ""


class _Control(BaseModel):
    type: str = ""
    labels: list[str] = []
    inputs: list[_Input] = []


class Setup(BaseModel):
    """Its fields are those to ask the server for."""

    title: str | None = None
    sampling: str | None = None
    label_config: str = ""
    parsed_label_config: dict[str, _Control]


class _Value(BaseModel):
    choices: list[str | list[str]] = []
    taxonomy: list[list[str]] = []


class _Result(BaseModel):
    from_name: str = ""
    value: _Value = _Value()


class Annotation(BaseModel):
    id: int
    result: list[OnErrorOmit[_Result]] | None = None  # other questions have other shapes
    was_cancelled: bool = False
    ground_truth: bool = False
    created_username: str = ""
    created_at: AwareDatetime
    updated_at: AwareDatetime

    @property
    def author(self) -> tuple[str, str | None] | None:
        """Their email address and their name. None if the account is gone."""
        found = _AUTHOR.fullmatch(self.created_username.strip())
        if not found or len(found[2]) > _LONGEST_TEXT:
            return None
        return found[2], clean_label(found[1])[:_LONGEST_TEXT] or None


class Task(BaseModel):
    id: int
    updated_at: AwareDatetime
    annotations: list[Annotation] = []


def parsed(model: type[Model], answer: object) -> Model:
    try:
        return model.model_validate(answer)
    except ValidationError:
        raise strange_answer() from None


def read_setup(project: Project) -> Setup:
    return parsed(Setup, project.details(*Setup.model_fields))


def class_indices(bank: Bank) -> dict[str, int]:
    """By every name that a class has had: the tool still uses the dataset's."""
    names = {**bank.contents.aliases, **{name: index for index, name in enumerate(bank.classes)}}
    return {clean_label(name): index for name, index in names.items()}


class ClassQuestion(NamedTuple):
    """The project's question that has the course's classes."""

    tag: str
    image_field: str
    """Where a task's data holds the image."""
    classes: Mapping[str, int]
    """The course's classes that it offers, by the project's names."""

    @classmethod
    def of(cls, setup: Setup, bank: Bank) -> Self:
        classes = class_indices(bank)
        questions = [
            cls(
                tag,
                it.value,
                {n: classes[n] for n in map(clean_label, control.labels) if n in classes},
            )
            for tag, control in setup.parsed_label_config.items()
            for it in control.inputs
            if control.type in ("Choices", "Taxonomy") and it.type == "Image"
        ]
        questions.sort(key=lambda question: -len(question.classes))
        offered = [len(question.classes) for question in questions] + [0, 0]
        if offered[0] < 2:
            detail = (
                "The project has no Choices or Taxonomy question about an image that offers the "
                f"course's classes: {listed(bank.classes)}. Give them the same names in both."
            )
        elif offered[0] == offered[1]:
            detail = (
                f"The project's questions {listed(it.tag for it in questions[:2])} both offer the "
                "course's classes, so it is not known which to check. Give one of them aliases."
            )
        else:
            return questions[0]
        raise MaxgradError(Code.INVALID_REQUEST, detail)

    def answers(self, task: Task) -> Iterator[tuple[Annotation, int | None]]:
        """Each submitted answer. None stands for several classes, or one that the course lacks."""
        for annotation in task.annotations:
            values = [it.value for it in annotation.result or () if it.from_name == self.tag]
            picked = (path for it in values for path in (*it.choices, *it.taxonomy) if path)
            paths = [[path] if isinstance(path, str) else path for path in picked]
            above = {name for path in paths for name in path[:-1]}  # ticked with a nested choice
            names = {clean_label(path[-1]) for path in paths if path[1:] or path[0] not in above}
            if names and not annotation.was_cancelled:
                yield annotation, self.classes.get(names.pop()) if len(names) == 1 else None
