"""The client."""

import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, urlsplit

from pydantic_core import to_jsonable_python

from maxgrad.bundle import IMAGE_FOLDER, Bundle
from maxgrad.client.calls import once
from maxgrad.client.courses import CourseMethods
from maxgrad.client.errors import RequestRefused, ServiceUnavailable, why_no_result
from maxgrad.client.learners import LearnerMethods
from maxgrad.client.packing import files_in, files_named_by, is_label_file, packed
from maxgrad.client.platforms import PlatformMethods
from maxgrad.client.transport import Transport
from maxgrad.client.versions import VersionMethods
from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.job import Job, JobPage, Upload, UploadPage
from maxgrad.contract.parsing import DatasetArgument, request_from_options
from maxgrad.contract.request import TeachRequest
from maxgrad.contract.result import TeachResult
from maxgrad.support.progress import Show
from maxgrad.support.progress_bar import progress_bar

_WAIT_SECONDS = 30


class Client(CourseMethods, LearnerMethods, VersionMethods, PlatformMethods):
    """A maxgrad service. The key defaults to the MAXGRAD_API_KEY variable.

    While the service is busy, restarting or without Redis, each call is tried again for up to
    `retry_seconds`; a job is never made twice.
    """

    def __init__(self, url: str, api_key: str | None = None, *, retry_seconds: float = 300) -> None:
        self._transport = Transport(url, api_key or os.getenv("MAXGRAD_API_KEY"), retry_seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def teach(
        self,
        dataset: DatasetArgument | TeachRequest,
        *,
        progress: bool | Show = True,
        timeout: float | None = None,
        **options: Any,
    ) -> TeachResult:
        """`submit`, then `wait`."""
        job = self.wait(self.submit(dataset, **options).id, progress=progress, timeout=timeout)
        return _result_of(job)

    def submit(
        self,
        dataset: DatasetArgument | TeachRequest,
        *,
        upload: bool = True,
        idempotency_key: str | None = None,
        **options: Any,
    ) -> Job:
        """Queue a job. `options` are those of `maxgrad.teach`, and the fields of POST /teach.

        A path that exists here is uploaded, unless `upload` is false; any other is the server's.
        An upload is new each time, so to repeat an `idempotency_key`, call `upload` first.
        """
        request = request_from_options(dataset, options)
        body = request.model_dump(mode="json", exclude_unset=True)
        if upload:
            body["dataset"] |= self._upload_local_parts(request.dataset)
        headers = once(idempotency_key)
        return self._transport.ask(Job, "POST", "/teach", json=body, headers=headers)

    def wait(
        self, job_id: str, *, progress: bool | Show = False, timeout: float | None = None
    ) -> Job:
        """The job once it has succeeded. Raises JobFailed, JobCanceled or WaitTimedOut.

        `progress` is true for a bar on a terminal, or a function of (stage, done, total).
        """
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        job: Job | None = None
        with progress_bar() if progress is True else nullcontext(progress) as show:
            while True:
                asked = time.monotonic()
                wait = int(min(1 if show else _WAIT_SECONDS, deadline - asked))
                try:
                    job = self._job(job_id, wait, deadline)
                except ServiceUnavailable as outage:
                    if job is None or time.monotonic() < deadline:
                        raise
                    raise why_no_result(job) from outage
                if job.status.is_final or time.monotonic() >= deadline:
                    _result_of(job)
                    return job
                if show and job.progress:
                    show(job.progress.stage, job.progress.done, job.progress.total)
                elif show:
                    show(job.status, 0, 0)
                # A busy service answers at once instead of waiting.
                time.sleep(max(min(asked + 1, deadline) - time.monotonic(), 0))

    def job(self, job_id: str, *, wait: int = 0) -> Job:
        return self._job(job_id, wait, math.inf)

    def jobs(self, status: str | None = None, *, parent: str | None = None) -> Iterator[Job]:
        """Newest first, without results. With `parent`, only that job's revisions."""
        filters = {name: it for name, it in {"status": status, "parent": parent}.items() if it}
        for page in self._pages(JobPage, "/jobs", **filters):
            yield from page.jobs

    def cancel(self, job_id: str) -> Job:
        return self._transport.ask(Job, "POST", f"{_path(job_id)}/cancel")

    def revise(self, job_id: str, *, idempotency_key: str | None = None, **changes: Any) -> Job:
        """Queue a new job from this one. `changes` are the fields of POST /jobs/<id>/revise.

        With none, the same request runs again, with the same uploads.
        """
        headers = once(idempotency_key)
        path, body = f"{_path(job_id)}/revise", to_jsonable_python(changes)
        return self._transport.ask(Job, "POST", path, json=body, headers=headers)

    def delete(self, job_id: str, *, uploads: bool = False) -> None:
        """`uploads` also deletes the job's uploads that no other job uses."""
        self._transport.send("DELETE", _path(job_id), params={"uploads": "true"} if uploads else {})

    def upload(self, path: str | os.PathLike[str]) -> str:
        """Send a folder, an archive or a label file, and return its `upload:` URI."""
        source = Path(path)
        query = {"name": os.fsencode(source.name).decode(errors="replace")}
        with (
            _explained(source),
            packed(files_in(source)) if source.is_dir() else nullcontext(source) as file,
        ):
            return self._transport.ask(Upload, "POST", "/uploads", file=file, params=query).uri

    def uploads(self) -> Iterator[Upload]:
        """Newest first."""
        for page in self._pages(UploadPage, "/uploads"):
            yield from page.uploads

    def delete_upload(self, uri: str) -> None:
        self._transport.send("DELETE", f"/uploads/{quote(uri, safe='', errors='replace')}")

    def export(self, job_id: str, format: str, language: str | None = None) -> bytes:
        path, query = f"{_path(job_id)}/export", {"format": format}
        query |= {"language": language} if language else {}
        headers = {"Prefer": f"respond-async, wait={_WAIT_SECONDS}"}
        while True:
            response = self._transport.send("GET", path, params=query, headers=headers)
            if response.status_code != 202:
                return response.content

    def bundle(self, job_id: str) -> Bundle:
        """The result with URLs as in a saved bundle. Each image is fetched when it is read."""
        result = _result_of(self.job(job_id)).with_urls(
            lambda url: f"{IMAGE_FOLDER}/{urlsplit(url).path.rpartition('/')[2]}"
        )
        return Bundle(
            result, lambda url: self._transport.send("GET", f"{_path(job_id)}/{url}").content
        )

    def _job(self, job_id: str, wait: int, deadline: float) -> Job:
        headers = {"Prefer": f"wait={wait}"} if wait > 0 else {}
        return self._transport.ask(Job, "GET", _path(job_id), headers=headers, deadline=deadline)

    def _upload_local_parts(self, spec: DatasetSpec) -> dict[str, str]:
        given = {"uri": _local(spec.uri), "labels": _local(spec.labels)}
        source = given["uri"]
        if source and spec.labels is None and is_label_file(source):
            with _explained(source):
                if files := files_named_by(spec, source):
                    with packed(files.items()) as images:
                        return {"uri": self.upload(images), "labels": self.upload(source)}
        return {field: self.upload(path) for field, path in given.items() if path}


@contextmanager
def _explained(source: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        detail = f"Cannot upload {error.filename or source}: {error.strerror}."
        raise RequestRefused(Code.UNREADABLE, detail) from None


def _local(uri: str | None) -> Path | None:
    with suppress(OSError, RuntimeError, ValueError):
        if uri and (path := Path(uri).expanduser()).exists():
            return path.resolve()
    return None


def _path(job_id: str) -> str:
    return f"/jobs/{quote(job_id, safe='', errors='replace')}"


def _result_of(job: Job) -> TeachResult:
    if job.result is None:
        raise why_no_result(job)
    return job.result
