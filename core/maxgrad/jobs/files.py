"""Where a job's files lie in the store.

jobs/<id>/request.json         the whole request, credentials and inline items included
jobs/<id>/echo.json            the request as callers see it, if that is too long for Redis
jobs/<id>/exports/             exports that have been asked for
jobs/<id>/bundle-<ticket>/     a result; only the one that the record names is ever read
jobs/<id>/work/                a large job's shards, until the job is final
"""

import json
from collections.abc import Iterator
from pathlib import Path

from pydantic_core import to_json

from maxgrad.bundle import RESULT_FILE, Bundle, parse_result
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import TeachRequest
from maxgrad.jobs.echo import Echo
from maxgrad.jobs.record import Ticket
from maxgrad.jobs.stored_request import from_document, to_document
from maxgrad.storage.store import Store


def job_folder(job_id: str) -> str:
    return f"jobs/{job_id}"


def work_folder(job_id: str) -> str:
    return f"{job_folder(job_id)}/work"


def save_request(store: Store, job_id: str, request: TeachRequest) -> None:
    document = to_document(request)
    store.write(f"{job_folder(job_id)}/request.json", [json.dumps(document).encode()])


def load_request(store: Store, job_id: str) -> TeachRequest:
    return from_document(json.loads(_read(store, f"{job_folder(job_id)}/request.json")))


def save_echo(store: Store, job_id: str, echo: Echo) -> None:
    store.write(f"{job_folder(job_id)}/echo.json", [to_json(echo)])


def open_echo(store: Store, job_id: str) -> Iterator[bytes]:
    return open_file(store, f"{job_folder(job_id)}/echo.json")


def open_file(store: Store, name: str) -> Iterator[bytes]:
    try:
        return store.stream(name).chunks
    except FileNotFoundError:
        raise _files_missing() from None


def save_bundle(store: Store, ticket: Ticket, folder: Path) -> str:
    name = f"{job_folder(ticket.job_id)}/bundle-{ticket.task}-{ticket.number}"
    store.put_folder(name, folder)
    return name


def load_bundle(store: Store, name: str) -> Bundle:
    result = parse_result(_read(store, f"{name}/{RESULT_FILE}"))
    return Bundle(result, lambda url: _read(store, f"{name}/{url}"))


def _read(store: Store, name: str) -> bytes:
    try:
        return store.read(name)
    except FileNotFoundError:
        raise _files_missing() from None


def _files_missing() -> MaxgradError:
    detail = (
        "This job's files are not in the store. "
        "The API and every worker must share one MAXGRAD_STORE."
    )
    return MaxgradError(Code.FILES_MISSING, detail)
