"""Small pictures of all of a job's images, for browsing. A worker makes them when first asked.

jobs/<id>/thumbnails/order.json   the batches that are wanted, and the job that makes them
jobs/<id>/thumbnails/<n>.zip      a batch; each picture is named by its number in `browsable`

They are a cache, like the job's exports.
"""

import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

from pydantic import BaseModel

from maxgrad.bundle import Bundle, LabelEntry, no_review, read_labels
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.connection import redis_time
from maxgrad.jobs.files import job_folder, load_request
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.submission import enqueue
from maxgrad.storage.store import Store

BATCH = 100


class ThumbnailOrder(BaseModel):
    job: str
    bundle: str
    batches: list[int]
    made_by: str


def thumbnail_folder(job_id: str) -> str:
    return f"{job_folder(job_id)}/thumbnails"


def browsable(bundle: Bundle) -> list[LabelEntry]:
    """The images that the job used, class by class."""
    if (entries := read_labels(bundle)) is None:
        raise no_review("the dataset's images")
    return sorted((it for it in entries if it.digest), key=lambda it: (it.label, it.id))


def load_order(store: Store, folder: str) -> ThumbnailOrder:
    return ThumbnailOrder.model_validate_json(store.read(f"{folder}/order.json"))


def has_batch(store: Store, folder: str, batch: int) -> bool:
    return store.exists(f"{folder}/{batch}.zip")


def save_batch(store: Store, folder: str, batch: int, pictures: Mapping[str, bytes]) -> None:
    with ZipFile(content := BytesIO(), "w") as pack:
        for name, picture in pictures.items():
            pack.writestr(name, picture)
    store.write(f"{folder}/{batch}.zip", [content.getvalue()])


def load_batch(store: Store, folder: str, batch: int) -> dict[str, bytes]:
    """By name, such as `17.jpg`. An image whose file has changed or gone has none."""
    with ZipFile(BytesIO(store.read(f"{folder}/{batch}.zip"))) as pack:
        return {name: pack.read(name) for name in pack.namelist()}


def ask_for(
    repository: JobRepository, store: Store, job: JobRecord, batches: Collection[int]
) -> None:
    """Have a worker make them, unless one is at work. Raises why they cannot be made."""
    folder, maker = thumbnail_folder(job.id), None
    with suppress(FileNotFoundError):
        maker = repository.get(load_order(store, folder).made_by)
    if maker and maker.error:  # its record soon expires, and then it is tried again
        raise MaxgradError(maker.error.code, maker.error.detail)
    if maker and not maker.status.is_final:
        return
    if not (missing := [it for it in batches if not has_batch(store, folder, it)]):
        return
    now = redis_time(repository.redis)
    maker = JobRecord(
        id=secrets.token_hex(16), owner=job.owner, kind="thumbnails", folder=folder, created_at=now
    )
    order = ThumbnailOrder(job=job.id, bundle=job.bundle or "", batches=missing, made_by=maker.id)
    store.write(f"{folder}/order.json", [order.model_dump_json().encode()])
    enqueue(repository, store, maker, load_request(store, job.id))
