"""The message that tells a job's `callback_url` that the job is final."""

from urllib.parse import urlsplit

from maxgrad.contract.job import Callback
from maxgrad.jobs.outbox import Message
from maxgrad.jobs.record import JobRecord
from maxgrad.settings import Settings


def callback_id(job_id: str) -> str:
    return f"msg_{job_id}"


def callback_for(job: JobRecord, settings: Settings) -> Message:
    url = settings.link(f"/jobs/{job.id}")
    body = Callback(id=job.id, status=job.status, url=url, metadata=job.echo.get("metadata"))
    return Message(
        owner=job.owner,
        id=callback_id(job.id),
        url=job.callback_url or "",
        body=body.model_dump_json(),
        receiver=urlsplit(job.callback_url or "").netloc.rpartition("@")[2],
        job_id=job.id,
        request_id=job.request_id,
    )
