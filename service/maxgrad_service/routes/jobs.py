"""Sending, following and ending jobs."""

import re

from flask import Blueprint, Response, request
from redis import RedisError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import JobPage, Status
from maxgrad.contract.request import Revision, TeachRequest
from maxgrad.jobs.files import load_request
from maxgrad.jobs.retention import delete_job
from maxgrad.jobs.snapshots import Snapshot
from maxgrad_service.answers import answer_with_job, as_job, as_json
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import json_body
from maxgrad_service.gate import Gate
from maxgrad_service.submission import submit
from maxgrad_service.waiting import WaitingRoom

DEFAULT_PAGE, LARGEST_PAGE = 20, 100
CURSOR_PATTERN = "^[0-9a-f]{49}$"


def job_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("jobs", __name__)
    waiting_room = WaitingRoom(backend)

    def accept(owner: str, body: TeachRequest) -> Response:
        record = submit(backend, owner, body, request.headers.get("Idempotency-Key"))
        try:
            job, waited = waiting_room.find(record.id, owner, request.headers.get("Prefer"))
            status = 200 if waited is not None and job.record.status.is_final else 202
            response = _noting_wait(answer_with_job(backend, job, status), waited)
        except RedisError:  # the job is accepted all the same, and the caller needs its id
            response = answer_with_job(backend, Snapshot(record, None), 202)
        response.location = backend.settings.link(f"/jobs/{record.id}")
        return response

    @routes.post("/teach")
    def teach() -> Response:
        return accept(gate.owner(request), json_body(request, TeachRequest, backend.settings))

    @routes.post("/jobs/<job_id>/revise")
    def revise(job_id: str) -> Response:
        earlier = backend.find(job_id, gate.owner(request)).record
        revision = json_body(request, Revision, backend.settings)
        return accept(earlier.owner, revision.apply_to(load_request(backend.store, job_id)))

    @routes.get("/jobs/<job_id>")
    def show(job_id: str) -> Response:
        prefer = request.environ.get("HTTP_PREFER")
        job, waited = waiting_room.find(job_id, gate.owner(request), prefer)
        return _noting_wait(answer_with_job(backend, job), waited)

    @routes.get("/jobs")
    def page() -> Response:
        job_ids, next_cursor = backend.repository.page(gate.owner(request), *_page_arguments())
        jobs = [as_job(job) for job in map(backend.snapshots.get, job_ids) if job]
        return as_json(JobPage(jobs=jobs, next_cursor=next_cursor))

    @routes.post("/jobs/<job_id>/cancel")
    def cancel(job_id: str) -> Response:
        owner = backend.find(job_id, gate.owner(request)).record.owner
        backend.repository.cancel(job_id)
        return answer_with_job(backend, backend.find(job_id, owner))

    @routes.delete("/jobs/<job_id>")
    def delete(job_id: str) -> Response:
        delete_job(
            backend.repository, backend.store, backend.find(job_id, gate.owner(request)).record
        )
        return Response(status=204)

    return routes


def _noting_wait(response: Response, waited: int | None) -> Response:
    if waited is not None:
        response.headers["Preference-Applied"] = f"wait={waited}"
    return response


def _page_arguments() -> tuple[Status | None, str | None, int]:
    status, cursor = request.args.get("status"), request.args.get("cursor")
    limit = request.args.get("limit", str(DEFAULT_PAGE))
    if status is not None and status not in list(Status):
        detail = f"'status' must be one of {', '.join(Status)}."
    elif cursor is not None and not re.fullmatch(CURSOR_PATTERN, cursor):
        detail = "'cursor' must be the 'next_cursor' of the page before."
    elif not re.fullmatch(r"[0-9]{1,3}", limit) or not 1 <= int(limit) <= LARGEST_PAGE:
        detail = f"'limit' must be a whole number from 1 to {LARGEST_PAGE}."
    else:
        return Status(status) if status else None, cursor, int(limit)
    raise MaxgradError(Code.INVALID_REQUEST, detail)
