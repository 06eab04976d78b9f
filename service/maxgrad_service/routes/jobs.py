"""Sending, following and ending jobs."""

from flask import Blueprint, Response, request

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import Job, JobPage, Status
from maxgrad.contract.request import Revision, TeachRequest
from maxgrad.jobs import keys
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.retention import delete_job
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import json_body, parsed_body
from maxgrad_service.filters import one_of
from maxgrad_service.gate import Gate
from maxgrad_service.paging import read_page
from maxgrad_service.preconditions import check_if_match
from maxgrad_service.responses import as_json, as_listed_job, respond_with_job
from maxgrad_service.revised_request import revised_request
from maxgrad_service.submission import answer_accepted, submit
from maxgrad_service.waiting import noting_wait


def job_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("jobs", __name__)

    def queue_job(owner: str) -> JobRecord:
        """Apart from the route, so that a large body is freed before the route waits."""
        with parsed_body(request, TeachRequest, backend.settings) as body:
            return submit(backend, owner, body, request)

    def queue_revision(parent: JobRecord) -> JobRecord:
        revision = json_body(request, Revision, backend.settings)
        with backend.turn_with_labels(parent.owner):
            body = revised_request(backend, parent, revision)
            return submit(
                backend, parent.owner, body, request, parent.id, lambda: check_latest(parent)
            )

    def check_latest(job: JobRecord) -> None:
        """A job never changes, so its ETag holds until a revision of it takes its place."""
        check_if_match(request, job.id)
        if request.if_match and not request.if_match.star_tag:
            for later in backend.repository.revisions_of(job.id, keys.listing(job.owner, None)):
                if later.status not in (Status.FAILED, Status.CANCELED):
                    detail = (
                        f"This lesson has been revised since, as job '{later.id}'. Revise that "
                        "job, or leave out 'If-Match' to make a second revision of this one."
                    )
                    raise MaxgradError(Code.PRECONDITION_FAILED, detail)

    @routes.post("/teach")
    def teach() -> Response:
        return answer_accepted(backend, queue_job(gate.owner(request)), request)

    @routes.post("/jobs/<job_id>/revise")
    def revise(job_id: str) -> Response:
        parent = backend.find(job_id, gate.owner(request)).record
        return answer_accepted(backend, queue_revision(parent), request)

    @routes.get("/jobs/<job_id>")
    def show(job_id: str) -> Response:
        prefer = request.environ.get("HTTP_PREFER")
        job, waited = backend.wait_for(job_id, gate.owner(request), prefer)
        response = respond_with_job(backend, job)
        response.headers["ETag"] = f'"{job_id}"'
        return noting_wait(response, waited)

    @routes.get("/jobs")
    def page() -> Response:
        def find(job_id: str) -> Job | None:
            job = backend.snapshots.get(job_id)
            return as_listed_job(job) if job else None

        listing = keys.listing(gate.owner(request), one_of(request, "status", list(Status)))
        only = None
        if (parent := request.args.get("parent")) is not None:
            only = [job.cursor for job in backend.repository.revisions_of(parent, listing)]
        jobs, next_cursor = read_page(request, backend.redis, listing, find, only)
        return as_json(JobPage(jobs=jobs, next_cursor=next_cursor))

    @routes.post("/jobs/<job_id>/cancel")
    def cancel(job_id: str) -> Response:
        owner = backend.find(job_id, gate.owner(request)).record.owner
        backend.repository.cancel(job_id)
        return respond_with_job(backend, backend.find(job_id, owner))

    @routes.delete("/jobs/<job_id>")
    def delete(job_id: str) -> Response:
        job = backend.find(job_id, gate.owner(request)).record
        with_uploads = one_of(request, "uploads", ["true", "false"]) == "true"
        delete_job(backend.repository, backend.store, job, with_uploads=with_uploads)
        return Response(status=204)

    return routes
