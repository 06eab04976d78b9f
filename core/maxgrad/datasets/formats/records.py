"""Checking a JSON or XML export, with errors that say where it is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from xml.etree.ElementTree import ParseError

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.tables.rows import bad_file
from maxgrad.datasets.text import as_typed


class Record(BaseModel):
    """Tools add fields of their own, write ids as numbers or text, and write null for nothing."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {key.lower(): value for key, value in fields.items() if value is not None}


R = TypeVar("R", bound=Record)


def checked(model: type[R], records: object, what: str, file: LabelFile) -> Iterator[R]:
    if not isinstance(records, list):
        raise bad_file(file.name, f"it has no list of {what} records")
    for number, record in enumerate(records, 1):
        try:
            yield model.model_validate(record)
        except ValidationError as error:
            fault = error.errors()[0]
            field = as_typed(".".join(map(str, fault["loc"])))[:100]
            raise bad_file(file.name, f"{what} {number}, '{field}': {fault['msg']}") from None


@contextmanager
def xml_errors(file: LabelFile) -> Iterator[None]:
    try:
        yield
    except ParseError as error:
        raise bad_file(file.name, f"it is not valid XML at line {error.position[0]}") from None
    except (ValueError, LookupError):
        raise bad_file(file.name, "it declares entities, or an unknown encoding") from None
