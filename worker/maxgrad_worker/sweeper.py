"""Queueing again the tasks of workers that died. Every worker does this, busy or idle."""

import logging
import time

from maxgrad.jobs import transitions
from maxgrad.jobs.leases import Leases
from maxgrad.jobs.record import Ticket
from maxgrad.jobs.repository import JobRepository
from maxgrad.settings import Settings
from maxgrad.support import logs

log = logging.getLogger(__name__)


class Sweeper:
    def __init__(self, name: str, repository: JobRepository, settings: Settings) -> None:
        self.is_ready = False
        """Whether this worker has loaded its model, and so counts for /readyz."""
        self._name = name
        self._repository = repository
        self._settings = settings
        self._leases = Leases(repository.redis, settings.lease_seconds)
        self._missing_since: dict[Ticket, float] = {}

    def sweep(self) -> None:
        for ticket in self._leases.heartbeat(self._name, ready=self.is_ready):
            self._recover(ticket)
        now = time.monotonic()
        self._missing_since = {
            ticket: self._missing_since.get(ticket, now)
            for ticket in self._repository.queue.missing()
        }
        for ticket, since in self._missing_since.items():
            if now - since > self._settings.lease_seconds / 3:
                self._replace(ticket)

    def leave(self) -> None:
        self.is_ready = False
        self._leases.leave(self._name)

    def _recover(self, ticket: Ticket) -> None:
        self._warn(ticket, "a lease lapsed")
        attempts = self._settings.max_attempts
        job = self._repository.update(
            ticket.job_id, lambda job, _: transitions.lose(job, ticket, attempts)
        )
        if job is None:
            self._leases.drop(ticket)

    def _replace(self, ticket: Ticket) -> None:
        self._warn(ticket, "a ticket is missing from the queue")
        job = self._repository.update(
            ticket.job_id, lambda job, _: transitions.requeue_missing(job, ticket)
        )
        if job is None:
            self._repository.queue.discard(self._repository.redis, ticket)

    def _warn(self, ticket: Ticket, message: str) -> None:
        job = self._repository.get(ticket.job_id)
        with logs.about(ticket.job_id, job.request_id if job else None):
            log.warning(message)
