"""The OpenAPI description of `jobs`."""

from maxgrad.contract.job import Callback, Job, JobPage, Status
from maxgrad.contract.request import Revision, TeachRequest
from maxgrad_service.openapi import (
    IDEMPOTENCY_KEY,
    IF_MATCH,
    JOB_ID,
    PAGING,
    PREFER_WAIT,
    answer,
    body,
    holding,
    operation,
    parameter,
    webhook,
)

_JOB = holding(Job)
_ACCEPTED = {
    200: answer("The job became final during the wait.", _JOB, "Location"),
    202: answer("Accepted: it will reach one final state.", _JOB, "Location", "Retry-After"),
}
_REFUSALS = (400, 413, 415, 422, 429)
_EXAMPLE = {"dataset": {"uri": "demo:moths"}, "teacher": {"budget": 12}}
_WITH_UPLOADS = parameter(
    "uploads", "query", "Also delete its uploads that no other job uses.", {"type": "boolean"}
)

PATHS = {
    "/teach": {
        "post": operation(
            "teach",
            "Queue a job",
            _ACCEPTED,
            *_REFUSALS,
            parameters=[IDEMPOTENCY_KEY, PREFER_WAIT],
            requestBody=body(TeachRequest, example=_EXAMPLE),
        )
    },
    "/jobs": {
        "get": operation(
            "listJobs",
            "List your jobs, newest first, without results",
            {200: answer("One page.", holding(JobPage))},
            422,
            parameters=[
                parameter("status", "query", "Only these.", {"enum": list(map(str, Status))}),
                parameter("parent", "query", "Only the revisions of this job."),
                *PAGING,
            ],
        )
    },
    "/jobs/{id}": {
        "parameters": [JOB_ID],
        "get": operation(
            "getJob",
            "Read a job's progress, result or error",
            {200: answer("The job, even a failed one.", _JOB, "Retry-After", "ETag")},
            *(404, 410),
            parameters=[PREFER_WAIT],
        ),
        "delete": operation(
            "deleteJob",
            "Stop a job and remove its files",
            {204: answer("Gone.")},
            *(404, 422),
            parameters=[_WITH_UPLOADS],
        ),
    },
    "/jobs/{id}/cancel": {
        "parameters": [JOB_ID],
        "post": operation(
            "cancelJob",
            "Stop a job",
            {200: answer("The job. One that was already final is unchanged.", _JOB)},
            *(404, 410),
        ),
    },
    "/jobs/{id}/revise": {
        "parameters": [JOB_ID],
        "post": operation(
            "reviseJob",
            "Select again, as a new job, with images struck, required or relabelled",
            _ACCEPTED,
            *(404, 409, 410, 412, *_REFUSALS),
            parameters=[IDEMPOTENCY_KEY, IF_MATCH, PREFER_WAIT],
            requestBody=body(Revision),
        ),
    },
}

WEBHOOKS = {"jobFinal": webhook("Sent to a job's `callback_url` when it is final", Callback)}
