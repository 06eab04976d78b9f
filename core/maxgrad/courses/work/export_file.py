"""Reading one person's export from an annotation tool, which comes without its images."""

from functools import partial

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.contract.job import Upload
from maxgrad.contract.work import CheckFileRequest
from maxgrad.courses.bank import Bank
from maxgrad.datasets import Access, labels_given
from maxgrad.datasets.paths import base_of
from maxgrad.datasets.text import quoted
from maxgrad.jobs.uploads import fetch_upload
from maxgrad.settings import Settings
from maxgrad.storage.store import Store
from maxgrad.support.scratch import scratch_folder

_LARGEST_BYTES = 50_000_000  # the API reads it itself
_MOST_NAMES = 200_000


def labels_in_export(
    request: CheckFileRequest, upload: Upload, bank: Bank, store: Store, settings: Settings
) -> dict[str, tuple[str, ...]]:
    """The classes that it gives to each image of the bank, by id. There is at least one."""
    if (upload.size or 0) > _LARGEST_BYTES:
        detail = "The export is over 50 MB. Export the annotations without their images."
        raise MaxgradError(Code.LIMIT_EXCEEDED, detail)
    access = Access(
        settings.model_copy(update={"max_unpacked_bytes": _LARGEST_BYTES}),
        confined=True,
        fetch_upload=partial(fetch_upload, store),
        upload_name=lambda _: upload.name,
    )
    spec = DatasetSpec(**request.model_dump(exclude={"learner"}))
    ids, labels = [image.id for image in bank.images], {}
    try:
        with scratch_folder(settings.home) as scratch:
            labels = labels_given(spec, access, scratch, _with_namesakes(ids))
    except MaxgradError as error:
        # They are made for a job's request, where these fields are under `dataset`.
        error.choices = [
            Choice(label=it.label, fields=it.fields.get("dataset", it.fields))
            for it in error.choices
        ]
        are_names_unclear = any("image_folder" in it.fields for it in error.choices)
        if error.code != Code.NO_IMAGES and not are_names_unclear:
            raise
    if found := {
        it.id: labels[it.id] for it in bank.images if it.id in labels and len(it.labels) == 1
    }:
        return found
    detail = (
        "The file labels none of this course's images. They are matched by their paths, such as "
        f"{quoted(ids[0])}."
    )
    raise MaxgradError(Code.NO_LABELS, detail)


def _with_namesakes(ids: list[str]) -> set[str]:
    """Where file names repeat, each may be in every folder of the dataset, though not of the bank.

    So neither `1.jpg` nor `mildew/1.jpg` is taken for the bank's `rust/1.jpg`.
    """
    names = set(map(base_of, ids))
    if len(names) == len(ids):
        return set(ids)
    folders = sorted({id.removesuffix(base_of(id)) for id in ids})[: _MOST_NAMES // len(names)]
    return {*ids, *(folder + name for folder in folders for name in names)}
