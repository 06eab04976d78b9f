"""From JSON, Python values or flat keywords to a model of the contract."""

import os
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.faults import explain_faults
from maxgrad.contract.request import RevisedRequest, TeachRequest

Model = TypeVar("Model", bound=BaseModel)
DatasetArgument = str | os.PathLike[str] | DatasetSpec | Mapping[str, Any]


def parse_request(request: Any) -> TeachRequest:
    """From Python values."""
    is_revised = isinstance(request, Mapping) and "parent" in request
    try:
        return (RevisedRequest if is_revised else TeachRequest).model_validate(request)
    except ValidationError as error:
        raise explain_faults(TeachRequest, error) from None


def request_from_options(
    dataset: DatasetArgument | TeachRequest, options: Mapping[str, Any]
) -> TeachRequest:
    """From flat keywords: each goes to the part of the request that has a field of its name.

    A keyword replaces that field of a whole request, dataset or teacher that is given with it.
    """
    given = {name: value for name, value in options.items() if value is not None}
    if isinstance(dataset, TeachRequest):
        request = _fields_of(dataset)
    elif isinstance(dataset, DatasetSpec | Mapping):
        request = {"dataset": _fields_of(dataset)}
    else:
        request = {"dataset": {"uri": _plain(dataset)}}
    teacher = given.pop("teacher", request.get("teacher", {}))
    if not isinstance(teacher, BaseModel | Mapping):
        detail = "'teacher' must be an object of the teacher's fields. To name one, use 'method'."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    request["teacher"] = _fields_of(teacher)
    for name, value in given.items():
        if name in DatasetSpec.model_fields:
            request["dataset"][name] = _plain(value)
        else:
            (request if name in TeachRequest.model_fields else request["teacher"])[name] = value
    return parse_request(request)


def _fields_of(part: BaseModel | Mapping[str, Any]) -> dict[str, Any]:
    return part.model_dump(exclude_unset=True) if isinstance(part, BaseModel) else dict(part)


def _plain(value: Any) -> Any:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def parse_json(model: type[Model], body: bytes) -> Model:
    """From JSON, where a number is never given as text or as a boolean."""
    try:
        return model.model_validate_json(body.removeprefix(b"\xef\xbb\xbf"), strict=True)
    except ValidationError as error:
        raise explain_faults(model, error) from None
