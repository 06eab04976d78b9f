"""Messages that call an upload by its file's name, and not `upload:8540…`."""

import re
from dataclasses import replace
from functools import cache
from typing import TypeVar

from pydantic import BaseModel

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import Dataset
from maxgrad.datasets.sources.access import Access
from maxgrad.datasets.text import clean_label

Model = TypeVar("Model", bound=BaseModel)

_UPLOAD = re.compile(r"upload:([0-9a-f]+)!?")


class UploadNames:
    """Only text for people changes. Ids, URIs and a choice's fields must still work as given."""

    def __init__(self, access: Access) -> None:
        self._name_of = cache(access.upload_name or (lambda _: None))

    def rename_in(self, error: MaxgradError) -> None:
        error.detail = self._renamed(error.detail)
        error.args = (error.code, error.detail, error.status)
        error.choices = [self._in_field(choice, "label") for choice in error.choices]

    def in_dataset(self, dataset: Dataset) -> Dataset:
        origin = replace(
            dataset.origin,
            files=tuple(map(self._renamed, dataset.origin.files)),
            choices=tuple(self._in_field(choice, "label") for choice in dataset.origin.choices),
        )
        skipped = [self._in_field(item, "detail") for item in dataset.skipped.items]
        return replace(
            dataset,
            origin=origin,
            skipped=dataset.skipped.model_copy(update={"items": skipped}),
            warnings=tuple(self._in_field(notice, "detail") for notice in dataset.warnings),
        )

    def _in_field(self, record: Model, field: str) -> Model:
        return record.model_copy(update={field: self._renamed(getattr(record, field))})

    def _renamed(self, text: str) -> str:
        return _UPLOAD.sub(lambda uri: clean_label(self._name_of(uri[1]) or uri[0]), text)
