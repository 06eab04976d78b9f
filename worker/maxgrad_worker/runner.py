"""One ticket from claim to outcome, in the parent process."""

import logging
import threading
import time
from contextlib import suppress

from redis import RedisError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import Progress
from maxgrad.jobs import transitions
from maxgrad.jobs.leases import Leases
from maxgrad.jobs.record import FINISH, READ, JobRecord, Task, Ticket
from maxgrad.jobs.repository import Change, JobRepository
from maxgrad.settings import Settings
from maxgrad.support import logs
from maxgrad.support.disk import RESERVE_BYTES, is_nearly_full, no_space
from maxgrad.support.scratch import scratch_folder
from maxgrad_worker.messages import (
    Advanced,
    Assignment,
    Failed,
    Outcome,
    ShardEmbedded,
    Split,
    Stopped,
    Succeeded,
)
from maxgrad_worker.model_handle import ModelDied, ModelHandle

log = logging.getLogger(__name__)

_RENEW_EVERY_SECONDS = 0.25  # also how fresh progress is, and how soon a cancel is seen
_RETRY_EVERY_SECONDS = 0.5
_REST_SECONDS = 1  # after declining a task, so that another worker gets to it first


class Runner:
    def __init__(
        self,
        name: str,
        repository: JobRepository,
        model: ModelHandle,
        settings: Settings,
        stop: threading.Event,
    ) -> None:
        self._name = name
        self._repository = repository
        self._leases = Leases(repository.redis, settings.lease_seconds)
        self._model = model
        self._settings = settings
        self._stop = stop

    def run(self, ticket: Ticket) -> None:
        job = self._commit(ticket, lambda job, now: transitions.claim(job, ticket, self._name, now))
        task = job.task_for(ticket) if job else None
        if job is None or task is None or task.worker != self._name:
            return
        with logs.about(job.id, job.request_id):
            started = time.monotonic()
            outcome = self._attempt(job, ticket)
            seconds = time.monotonic() - started
            fields = {"task": ticket.task, "seconds": round(seconds, 3)}
            log.info("task %s", outcome.kind if outcome else "lost", extra={"fields": fields})
            if isinstance(outcome, Failed) and outcome.needs_other_worker and self._has_peer(task):
                self._commit(ticket, lambda job, _: transitions.decline(job, ticket, self._name))
                self._stop.wait(_REST_SECONDS)
                return
            if isinstance(outcome, Failed) and outcome.can_retry:
                self._pause(ticket)
            self._commit(ticket, self._change_for(outcome, ticket, seconds))

    def _attempt(self, job: JobRecord, ticket: Ticket) -> Outcome | None:
        """None when the model process died."""
        try:
            with scratch_folder(self._settings.home) as scratch:
                self._model.send(
                    Assignment(
                        ticket=ticket,
                        plan=job.plan,
                        scratch=scratch,
                        request_id=job.request_id,
                        job_kind=job.kind,
                        folder=job.folder,
                        upload_names=job.upload_names,
                    )
                )
                return self._follow(job, ticket)
        except ModelDied:
            return Stopped() if self._stop.is_set() else None
        except MaxgradError as error:
            log.error("no scratch folder: %s", error)
            return Failed(problem=error.problem)

    def _follow(self, job: JobRecord, ticket: Ticket) -> Outcome:
        limit = min(job.time_limit or float("inf"), self._settings.job_time_limit_seconds)
        deadline = time.monotonic() + limit - job.seconds_worked
        progress = _starting(ticket)
        next_renewal = 0.0
        while not self._stop.is_set():
            message = self._model.receive(0.05)
            if isinstance(message, Advanced):
                progress = message.progress
            elif isinstance(message, Outcome):
                self._renew(ticket, progress)
                return message
            if time.monotonic() > deadline:
                self._model.stop_task()
                return Failed(problem=_past_time_limit(limit).problem)
            if self._endangers_redis():
                self._model.stop_task()
                return Failed(problem=no_space().problem)
            if time.monotonic() > next_renewal:
                if not self._renew(ticket, progress):
                    self._model.stop_task()
                    break
                if self._should_give_way(job, progress):
                    self._model.stop_task()
                    return Stopped(gives_way=True)
                next_renewal = time.monotonic() + _RENEW_EVERY_SECONDS
        return Stopped()

    def _should_give_way(self, job: JobRecord, progress: Progress) -> bool:
        """A bank's task reports `evaluating` once the bank and its first heat maps are saved."""
        with suppress(RedisError):
            is_drawing = job.kind == "bank" and progress.stage == "evaluating"
            return is_drawing and self._repository.has_urgent_work()
        return False

    def _endangers_redis(self) -> bool:
        """Whether the job is filling the disk that the embedded Redis writes to."""
        reserve = RESERVE_BYTES // 2  # so that an upload is refused before a job is stopped
        return self._settings.redis_url is None and is_nearly_full(self._settings.home, reserve)

    def _has_peer(self, task: Task) -> bool:
        """Whether a live worker has yet to try the task."""
        with suppress(RedisError):
            return bool(self._leases.live_names() - {*task.declined_by, self._name})
        return True

    def _pause(self, ticket: Ticket) -> None:
        """Wait one lease before a retry, so that a short outage does not use up the attempts."""
        deadline = time.monotonic() + self._settings.lease_seconds
        while time.monotonic() < deadline and self._renew(ticket, _starting(ticket)):
            if self._stop.wait(_RENEW_EVERY_SECONDS):
                return

    def _renew(self, ticket: Ticket, progress: Progress) -> bool:
        with suppress(RedisError):  # keep working: no lease lapses while Redis is down
            return self._leases.renew(ticket, progress)
        return True

    def _change_for(self, outcome: Outcome | None, ticket: Ticket, seconds: float) -> Change:
        attempts, workers = self._settings.max_attempts, self._leases.live_workers
        match outcome:
            case Succeeded(bundle=bundle):
                return lambda job, _: transitions.succeed(job, ticket, bundle, seconds)
            case Split(plan=plan):
                return lambda job, _: transitions.split(job, ticket, plan, seconds, workers())
            case ShardEmbedded():
                return lambda job, _: transitions.end_shard(job, ticket, seconds, workers())
            case Failed(problem=problem, can_retry=True):
                return lambda job, _: transitions.lose(job, ticket, attempts, problem)
            case Failed(problem=problem):
                return lambda job, _: transitions.fail(job, ticket, problem)
            case Stopped(gives_way=True):
                return lambda job, _: transitions.give_way(job, ticket)
            case Stopped():
                return lambda job, _: transitions.hand_back(job, ticket)
        return lambda job, _: transitions.lose(job, ticket, attempts)

    def _commit(self, ticket: Ticket, change: Change) -> JobRecord | None:
        """Retry until Redis takes it. During a shutdown, the process's own deadline ends this."""
        while True:
            try:
                return self._repository.update(ticket.job_id, change)
            except RedisError as error:
                log.warning("cannot write to Redis: %r", error)
                time.sleep(_RETRY_EVERY_SECONDS)


def _starting(ticket: Ticket) -> Progress:
    stage = {READ: "reading", FINISH: "selecting"}.get(ticket.task, "embedding")
    return Progress(stage=stage, done=0, total=0)


def _past_time_limit(seconds: float) -> MaxgradError:
    detail = (
        f"The job ran past its limit of {seconds:g} s. Raise 'time_limit_seconds' or the "
        "operator's MAXGRAD_JOB_TIME_LIMIT_SECONDS, or send fewer images."
    )
    return MaxgradError(Code.TIME_LIMIT, detail)
