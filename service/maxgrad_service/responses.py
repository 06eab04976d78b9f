"""Records as callers see them."""

from collections.abc import Iterable
from itertools import chain
from urllib.parse import quote

from flask import Response
from pydantic import BaseModel

from maxgrad.contract.job import Job
from maxgrad.contract.result import TeachResult
from maxgrad.jobs.echo import shorten
from maxgrad.jobs.files import open_echo
from maxgrad.jobs.snapshots import Snapshot
from maxgrad_service.backend import Backend

POLL_AFTER_SECONDS = "1"


def as_json(model: BaseModel, status: int = 200) -> Response:
    return Response(model.model_dump_json(), status, content_type="application/json")


def as_download(chunks: Iterable[bytes], media_type: str, filename: str) -> Response:
    response = Response(chunks, mimetype=media_type)
    names = {"filename": filename.encode("ascii", "replace").decode().replace("?", "_")}
    if not filename.isascii():  # RFC 6266
        names["filename*"] = f"UTF-8''{quote(filename, safe='')}"
    response.headers.set("Content-Disposition", "attachment", **names)
    return response


def as_listed_job(snapshot: Snapshot) -> Job:
    # Release 0.1 kept long lists in the record itself.
    return _as_job(snapshot).model_copy(update={"request": shorten(snapshot.record.echo)})


def respond_with_job(backend: Backend, snapshot: Snapshot, status: int = 200) -> Response:
    record, result = snapshot.record, None
    if record.bundle:
        result = backend.bundle(record).result.with_urls(backend.signer.for_job(record.id))
    job = _as_job(snapshot, result)
    if record.has_long_echo:  # it goes from the store to the caller without being parsed
        with backend.unless_deleted(record):
            echo = open_echo(backend.store, record.id)
        head = job.model_dump_json(exclude={"request"}).removesuffix("}") + ',"request":'
        body = chain([head.encode()], echo, [b"}"])
        response = Response(body, status, content_type="application/json")
    else:
        response = as_json(job, status)
    if status == 202 or not record.status.is_final:
        response.headers.add("Retry-After", POLL_AFTER_SECONDS)
    return response


def _as_job(snapshot: Snapshot, result: TeachResult | None = None) -> Job:
    shown = {"progress": snapshot.progress, "request": snapshot.record.echo, "result": result}
    return Job.model_validate({**vars(snapshot.record), **shown})
