"""Checking a request against the operator's settings, and answering once its job is queued."""

import hashlib
import json
import logging
import secrets
from collections.abc import Callable

from flask import Request, Response
from pydantic import BaseModel
from redis import RedisError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import TeachRequest
from maxgrad.datasets import Access, check_references
from maxgrad.jobs.connection import redis_time
from maxgrad.jobs.record import Idempotency, JobRecord
from maxgrad.jobs.snapshots import Snapshot
from maxgrad.jobs.submission import enqueue
from maxgrad.outgoing import check_url
from maxgrad.settings import Settings
from maxgrad.support import logs
from maxgrad_service.backend import Backend
from maxgrad_service.responses import respond_with_job
from maxgrad_service.waiting import noting_wait

log = logging.getLogger(__name__)

LONGEST_IDEMPOTENCY_KEY = 255


def submit(
    backend: Backend,
    owner: str,
    body: TeachRequest,
    request: Request,
    parent: str | None = None,
    check_parent: Callable[[], None] = lambda: None,
) -> JobRecord:
    key = request.headers.get("Idempotency-Key")
    identity = idempotency(key, body) if key else None
    # Before the checks: a repeated request gets its job even if the dataset has since gone.
    if identity and (earlier := backend.repository.replay(owner, identity)):
        return earlier
    check_parent()
    _check(body, backend.settings)
    record = JobRecord(
        id=secrets.token_hex(16),
        owner=owner,
        parent=parent,
        request_id=logs.request_id.get(),
        callback_url=body.callback_url,
        idempotency=identity,
        time_limit=body.time_limit_seconds,
        created_at=redis_time(backend.redis),
    )
    job = enqueue(backend.repository, backend.store, record, body)
    log.info("job accepted", extra={"fields": {"job_id": job.id, "owner": owner}})
    return job


def answer_accepted(backend: Backend, record: JobRecord, request: Request) -> Response:
    """A 202, or a 200 if the job becomes final within the caller's `Prefer: wait`."""
    try:
        job, waited = backend.wait_for(record.id, record.owner, request.headers.get("Prefer"))
        status = 200 if waited is not None and job.record.status.is_final else 202
        response = noting_wait(respond_with_job(backend, job, status), waited)
    except RedisError:  # the job is accepted all the same, and the caller needs its id
        response = respond_with_job(backend, Snapshot(record, None), 202)
    response.location = backend.settings.link(f"/jobs/{record.id}")
    return response


def idempotency(key: str, body: BaseModel) -> Idempotency:
    if len(key) > LONGEST_IDEMPOTENCY_KEY:
        detail = f"The Idempotency-Key is over {LONGEST_IDEMPOTENCY_KEY} characters. Send a UUID."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    # Without defaults, so that the digest stays the same in a release with more fields.
    sent = json.dumps(body.model_dump(mode="json", exclude_unset=True), sort_keys=True)
    return Idempotency(
        key_digest=hashlib.sha256(key.encode()).hexdigest(),
        body_digest=hashlib.sha256(sent.encode()).hexdigest(),
    )


def _check(request: TeachRequest, settings: Settings) -> None:
    if refused := [name for name in request.teacher.backbones if name not in settings.backbones]:
        detail = (
            f"This service does not offer the backbone '{refused[0]}'. Choose among "
            f"{', '.join(settings.backbones)}, or have the operator add it to MAXGRAD_BACKBONES."
        )
        raise MaxgradError(Code.BACKBONE_NOT_ALLOWED, detail)
    check_references(request.dataset, Access(settings, confined=True))
    if request.callback_url:
        check_url(request.callback_url, settings)
