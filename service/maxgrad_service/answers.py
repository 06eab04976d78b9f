"""Records as callers see them."""

from flask import Response
from pydantic import BaseModel

from maxgrad.contract.job import Job
from maxgrad.contract.result import TeachResult
from maxgrad.jobs.snapshots import Snapshot
from maxgrad_service.backend import Backend

POLL_AFTER_SECONDS = "1"


def as_json(model: BaseModel, status: int = 200) -> Response:
    return Response(model.model_dump_json(), status, content_type="application/json")


def as_job(snapshot: Snapshot, result: TeachResult | None = None) -> Job:
    shown = {"progress": snapshot.progress, "request": snapshot.record.echo, "result": result}
    return Job.model_validate({**vars(snapshot.record), **shown})


def answer_with_job(backend: Backend, snapshot: Snapshot, status: int = 200) -> Response:
    record, result = snapshot.record, None
    if record.bundle:
        result = backend.bundle(record).result.with_urls(backend.signer.for_job(record.id))
    response = as_json(as_job(snapshot, result), status)
    if status == 202 or not record.status.is_final:
        response.headers.add("Retry-After", POLL_AFTER_SECONDS)
    return response
