"""From a valid request to a queued job."""

import hashlib
import json
import logging
import secrets

from pydantic import JsonValue

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import TeachRequest
from maxgrad.datasets import Access, check_references, upload_ids
from maxgrad.jobs.connection import redis_time
from maxgrad.jobs.files import save_request
from maxgrad.jobs.record import Idempotency, JobRecord
from maxgrad.outgoing import check_url
from maxgrad.settings import Settings
from maxgrad.support import logs
from maxgrad.support.redaction import redact
from maxgrad_service.backend import Backend

log = logging.getLogger(__name__)

LONGEST_IDEMPOTENCY_KEY = 255


def submit(backend: Backend, owner: str, request: TeachRequest, key: str | None) -> JobRecord:
    idempotency = _idempotency(key, request) if key else None
    # Before the checks: a repeated request gets its job even if the dataset has since gone.
    if idempotency and (earlier := backend.repository.replay(owner, idempotency)):
        return earlier
    _check(request, backend.settings)
    for upload_id in upload_ids(request.dataset):
        backend.uploads.use(owner, upload_id)

    job_id = secrets.token_hex(16)
    backend.repository.reserve(job_id)
    save_request(backend.store, job_id, request)
    job = backend.repository.create(
        JobRecord(
            id=job_id,
            owner=owner,
            request_id=logs.request_id.get(),
            echo=_echo(request),
            callback_url=request.callback_url,
            idempotency=idempotency,
            time_limit=request.time_limit_seconds,
            created_at=redis_time(backend.redis),
        )
    )
    log.info("job accepted", extra={"fields": {"job_id": job.id, "owner": owner}})
    return job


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


def _idempotency(key: str, request: TeachRequest) -> Idempotency:
    if len(key) > LONGEST_IDEMPOTENCY_KEY:
        detail = f"The Idempotency-Key is over {LONGEST_IDEMPOTENCY_KEY} characters. Send a UUID."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    # Without defaults, so that the digest stays the same in a release with more fields.
    body = json.dumps(request.model_dump(mode="json", exclude_unset=True), sort_keys=True)
    return Idempotency(
        key_digest=hashlib.sha256(key.encode()).hexdigest(),
        body_digest=hashlib.sha256(body.encode()).hexdigest(),
    )


def _echo(request: TeachRequest) -> dict[str, JsonValue]:
    echo = request.model_dump(mode="json", exclude={"dataset": {"items"}})
    dataset = echo["dataset"]
    if request.dataset.items is not None:
        dataset["item_count"] = len(request.dataset.items)
    for holder, field in ((dataset, "uri"), (dataset, "labels"), (echo, "callback_url")):
        if holder[field]:
            holder[field] = redact(holder[field])
    return echo
