"""The function that every queued ticket names. Its module and name must never change."""

from contextvars import ContextVar

from maxgrad.jobs.record import Ticket
from maxgrad_worker.runner import Runner

current_runner: ContextVar[Runner] = ContextVar("runner")


def run_ticket(ticket: str) -> None:
    current_runner.get().run(Ticket.parse(ticket))
