"""The child: it loads the model once, then runs one task after another."""

import ctypes
import gc
import logging
import os
import queue
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from maxgrad.contract import job
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import load_settings
from maxgrad.support import logs
from maxgrad.support.disk import disk_full
from maxgrad.support.progress import Progress
from maxgrad_worker.messages import (
    Advanced,
    Assignment,
    Failed,
    Outcome,
    Ready,
    Stopped,
    receive,
    send,
)

if TYPE_CHECKING:
    from maxgrad_worker.tasks import Tasks

log = logging.getLogger("maxgrad_worker.model_process")

_REPORT_EVERY_SECONDS = 0.1
_LOAD_EVERY_SECONDS = 30


class _Interrupted(BaseException):
    """Not an Exception, so that `except Exception` on its way does not catch it."""


class _Parent:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.assignments: queue.SimpleQueue[Assignment] = queue.SimpleQueue()
        self._stop = threading.Event()
        self._last_step, self._last_sent = ("", 0), 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                message = receive(self.connection)
                if isinstance(message, Assignment):
                    self._stop.clear()
                    self.assignments.put(message)
                else:
                    self._stop.set()
        os._exit(0)  # the parent is dead, and its task will be given to another worker

    def show_progress(self, stage: str, done: int, total: int) -> None:
        if self._stop.is_set():
            raise _Interrupted
        now = time.monotonic()
        is_news = stage != self._last_step[0] or (done == total and self._last_step[1] != done)
        if is_news or now - self._last_sent > _REPORT_EVERY_SECONDS:
            self._last_step, self._last_sent = (stage, done), now
            send(
                self.connection,
                Advanced(progress=job.Progress(stage=stage, done=done, total=total)),
            )


def _perform(tasks: "Tasks", assignment: Assignment, parent: _Parent) -> Outcome:
    try:
        return tasks.perform(assignment, Progress(parent.show_progress))
    except _Interrupted:
        return Stopped()
    except MaxgradError as error:
        if error.code == Code.DEVICE_UNAVAILABLE:
            log.error("%s", error)
            os._exit(1)  # CUDA stays broken in this process; the task is retried in a fresh one
        return Failed(problem=error.problem)
    except Exception as error:
        log.exception("unexpected error")
        if isinstance(error, MemoryError):
            os._exit(1)  # a fresh process starts with less memory in use
        detail = "A fault in the worker. Its log has the cause under this job's id."
        explained = disk_full(error) or MaxgradError(Code.INTERNAL_ERROR, detail)
        return Failed(problem=explained.problem)


def _give_memory_back() -> None:
    gc.collect()
    with suppress(AttributeError):  # glibc keeps freed memory; other C libraries lack this call
        ctypes.CDLL(None).malloc_trim(0)


def _serve(tasks: "Tasks", parent: _Parent) -> None:
    """While the model cannot be loaded, tasks are still taken, and fail at once with the cause."""
    has_model = False
    while True:
        if not has_model:
            has_model = tasks.warm()
            if has_model:
                gc.freeze()  # so that later collections skip torch's many objects
            send(parent.connection, Ready(has_model=has_model))
        try:
            assignment = parent.assignments.get(timeout=None if has_model else _LOAD_EVERY_SECONDS)
        except queue.Empty:
            continue
        with logs.about(assignment.ticket.job_id, assignment.request_id):
            send(parent.connection, _perform(tasks, assignment, parent))
        _give_memory_back()


def main(descriptor: int) -> None:
    # Signals to the whole group are the parent's to act on; dying of one would count as a loss.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    parent = _Parent(Connection(descriptor))
    settings = load_settings()
    logs.log_as_json(settings.log_level)

    from maxgrad_worker.tasks import Tasks  # takes seconds, so it waits until we watch the parent

    try:
        _serve(Tasks(settings), parent)
    except MaxgradError as error:
        send(parent.connection, Failed(problem=error.problem))


if __name__ == "__main__":
    main(int(sys.argv[1]))
