"""RQ's worker, with the parts replaced that would hang or lose a job."""

import threading
import time
from collections.abc import Callable
from contextvars import ContextVar

from redis import Redis, RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job as RqJob
from rq.serializers import JSONSerializer

from maxgrad.jobs.queue import TicketQueue
from maxgrad.jobs.record import Ticket
from maxgrad_worker.runner import Runner

_POP_SECONDS = 1  # how long a signal or a dead model process can go unnoticed while idle
_HEARTBEAT_SECONDS = 60

_runner: ContextVar[Runner] = ContextVar("runner")


def run_ticket(ticket: str) -> None:
    """The function that every RQ job names."""
    _runner.get().run(Ticket.parse(ticket))


class TicketWorker(SimpleWorker):
    """Works until told to stop, or until Redis goes away; the caller then makes a new one.

    It listens on one queue only: with two, RQ's pop is not reliable.
    """

    def __init__(
        self, redis: Redis, runner: Runner, is_ready: Callable[[], bool], stop: threading.Event
    ) -> None:
        super().__init__([TicketQueue(redis).rq], connection=redis, serializer=JSONSerializer)
        self._is_ready = is_ready
        self._stop = stop
        _runner.set(runner)

    def _set_connection(self, connection: Redis) -> Redis:
        return connection  # RQ would raise the time-out to minutes, and so delay a shutdown

    def _install_signal_handlers(self) -> None:
        """RQ's would finish the job first. Ours set `stop`."""

    def subscribe(self) -> None:
        """We take no commands from RQ, and its listening thread can hang an exit."""

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[RqJob, Queue] | None:
        """Takes a ticket only while the model is ready, so that no job waits on a busy starter."""
        next_heartbeat = 0.0
        try:
            self.set_state("idle")
            while not self._stop.is_set():
                if time.monotonic() > next_heartbeat:
                    self.heartbeat()
                    next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS
                if self._is_ready() and (found := self._pop()):
                    return found
        except RedisError as error:
            self.log.warning("cannot take a job from Redis: %r", error)
        return None

    def _pop(self) -> tuple[RqJob, Queue] | None:
        try:
            return Queue.dequeue_any(
                self.queues, _POP_SECONDS, connection=self.connection, serializer=JSONSerializer
            )
        except DequeueTimeout:
            return None
