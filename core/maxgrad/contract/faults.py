"""Validation faults in words: which field, what is wrong, and what was probably meant."""

import re
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import TEACHER_MODELS, TeacherParameters

_MOST_FAULTS = 5
_BRANCH = re.compile(r"(constrained-)?str|(list|function-\w+)\[.*\]")  # of a union, by pydantic


def explain_faults(model: type[BaseModel], error: ValidationError) -> MaxgradError:
    faults = error.errors(include_url=False, include_input=False)
    if faults[0]["type"] == "json_invalid":
        detail = f"The body is not valid JSON: {faults[0]['ctx']['error']}. Send one JSON object."
        return MaxgradError(Code.INVALID_JSON, detail)
    # A misspelt field also shows up as a missing one; the misspelling is the cause.
    faults.sort(key=lambda fault: fault["type"] != "extra_forbidden")
    sentences = [_sentence(model, fault) for fault in faults[:_MOST_FAULTS]]
    if len(faults) > _MOST_FAULTS:
        sentences.append(f"{len(faults) - _MOST_FAULTS} more faults follow these.")
    code = Code.UNKNOWN_FIELD if faults[0]["type"] == "extra_forbidden" else Code.INVALID_REQUEST
    return MaxgradError(code, " ".join(sentences))


def _sentence(model: type[BaseModel], fault: ErrorDetails) -> str:
    steps = list(fault["loc"])
    if steps[:1] == ["teacher"] and len(steps) > 1 and steps[1] in TEACHER_MODELS:
        del steps[1]  # pydantic's name for the branch of the union; no caller wrote it
    field = ".".join(str(step)[:100] for step in steps if not _BRANCH.fullmatch(str(step)))
    if fault["type"] == "extra_forbidden":
        return f"Unknown field '{field}'. {_remedy(model, fault['loc'])}"
    if fault["type"] == "missing":
        return f"'{field}' is required."
    message = fault["msg"].removeprefix("Value error, ")
    return f"'{field}': {message}." if field else f"The body must be a JSON object: {message}."


def _remedy(model: type[BaseModel], location: tuple[int | str, ...]) -> str:
    *parents, name = location
    for step in parents:
        field = model.model_fields.get(str(step))
        if inner := _models_in(field.annotation) if field else None:
            model = inner[0]
        elif issubclass(model, TeacherParameters):  # any other step is a key or a union's branch
            model = TEACHER_MODELS.get(str(step), model)
    if model in TEACHER_MODELS.values():
        for method, teacher in TEACHER_MODELS.items():
            if name in teacher.model_fields:
                return f"It belongs to the method '{method}'; set 'teacher.method' to that."
    known = list(model.model_fields)
    if close := get_close_matches(str(name).lower(), known, n=1):
        return f"Did you mean '{close[0]}'?"
    for parent, info in model.model_fields.items():
        if any(name in child.model_fields for child in _models_in(info.annotation)):
            return f"Did you mean '{parent}.{name}'?"
    return f"The fields here are {', '.join(known)}."


def _models_in(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for inner in get_args(annotation) for model in _models_in(inner)]
