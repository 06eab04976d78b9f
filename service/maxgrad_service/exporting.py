"""Exports are built once, a few at a time, and kept in the store with their job."""

import re
import subprocess
import threading
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from typing import NamedTuple

from redis import RedisError, ResponseError
from redis.lock import Lock

import maxgrad
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError, Problem
from maxgrad.exports import FORMATS
from maxgrad.jobs import keys
from maxgrad.jobs.files import job_folder
from maxgrad.jobs.record import JobRecord
from maxgrad.launcher.children import python_module
from maxgrad.player.catalogues import check_language
from maxgrad.storage.store import Stream
from maxgrad.support.scratch import temporary_folder
from maxgrad_service.backend import Backend, bundle_name
from maxgrad_service.export_process import Order

# In each API process. One key cannot take every place.
BUILDS, BUILDS_PER_KEY = 3, 2
_MOST_WAITING_PER_KEY = 50
_LOCK_SECONDS = 10  # if the builder's process dies, another takes over after this long
_CHECK_SECONDS = 0.5


class _Wanted(NamedTuple):
    format: str
    language: str | None

    @property
    def name(self) -> str:
        return "-".join(filter(None, self))


class Exporter:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._places = threading.Semaphore(BUILDS)
        self._guard = threading.Lock()
        self._pools: dict[str, ThreadPoolExecutor] = {}
        self._builds: dict[str, dict[str, Future[None]]] = defaultdict(dict)

    def open(
        self, job: JobRecord, format: str, seconds: float | None, language: str | None
    ) -> Stream | None:
        """The file, or None if it is not ready after that many seconds. The build then goes on."""
        wanted = _Wanted(format, check_language(language) if language else None)
        # With the version, because an export holds the player, which a release may change.
        name = f"{job_folder(job.id)}/exports/{maxgrad.__version__}/{wanted.name}"
        bundle_name(job)
        with self._backend.unless_deleted(job):
            with suppress(FileNotFoundError):
                return self._backend.store.stream(name)
            build = self._start(job, wanted, name)
            if not wait([build], seconds).done:
                return None
            with self._guard:  # a failure is reported once, and the next request tries again
                self._builds[job.owner].pop(name, None)
            build.result()
            return self._backend.store.stream(name)

    def _start(self, job: JobRecord, wanted: _Wanted, name: str) -> Future[None]:
        with self._guard:
            builds = self._builds[job.owner]
            if name in builds:
                return builds[name]
            if len(builds) >= _MOST_WAITING_PER_KEY:
                for ended in [other for other, build in builds.items() if build.done()]:
                    del builds[ended]
            if len(builds) >= _MOST_WAITING_PER_KEY:
                detail = "Too many of this key's exports wait to be built. Ask again shortly."
                raise MaxgradError(Code.QUEUE_FULL, detail)
            pool = self._pools.setdefault(job.owner, ThreadPoolExecutor(BUILDS_PER_KEY))
            builds[name] = pool.submit(copy_context().run, self._build_once, job, wanted, name)
            return builds[name]

    def _build_once(self, job: JobRecord, wanted: _Wanted, name: str) -> None:
        backend = self._backend
        lock = backend.redis.lock(keys.export_lock(name), _LOCK_SECONDS)
        with self._places:
            with suppress(ResponseError):  # Redis is full: at worst, two processes build it
                lock.acquire()
            try:
                if not backend.store.exists(name):
                    self._build(job, wanted, name, lock)
            finally:
                with suppress(RedisError):
                    lock.release()
                if self._is_deleted(job):
                    backend.store.remove_folder(job_folder(job.id))
        backend.stored.measure(job.owner, job_folder(job.id))

    def _build(self, job: JobRecord, wanted: _Wanted, name: str, lock: Lock) -> None:
        settings, pipe = self._backend.settings, subprocess.PIPE
        command = python_module("maxgrad_service.export_process")
        with (
            temporary_folder(settings.home) as scratch,
            subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process,
        ):
            order = Order(
                store_url=settings.store_url,
                bundle=bundle_name(job),
                format=wanted.format,
                language=wanted.language,
                target=name,
                scratch=scratch,
            )
            print(order.model_dump_json(), file=process.stdin, flush=True)
            while not _has_ended(process):
                if self._is_deleted(job):
                    process.kill()
                with suppress(RedisError):
                    lock.reacquire()
            if process.returncode:
                raise _failure(process.stdout.read() if process.stdout else "", wanted.format)

    def _is_deleted(self, job: JobRecord) -> bool:
        with suppress(RedisError):
            return not self._backend.redis.exists(keys.job(job.id))
        return False


def download_name(job: JobRecord, format: str) -> str:
    """`lesson.html`, or `Moths-lesson.html` with a title. A revision adds the start of its id."""
    title = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|\s]+', " ", job.title or "")[:60].strip(". ")
    parts = (title, job.id[:6] if job.parent else "", FORMATS[format].filename)
    return "-".join(filter(None, parts))


def _has_ended(process: subprocess.Popen[str]) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(_CHECK_SECONDS)
    return process.returncode is not None


def _failure(output: str, format: str) -> MaxgradError:
    with suppress(ValueError):
        problem = Problem.model_validate_json(output)
        return MaxgradError(problem.code, problem.detail, problem.status)
    detail = f"The '{format}' export could not be built. The service's log has the cause."
    return MaxgradError(Code.INTERNAL_ERROR, detail)
