"""Every way in which a job's record may change, as pure functions.

Each returns the record untouched when it does not apply: the job is final, or the ticket is
stale. So a change may be sent twice, and a worker that lost its lease can change nothing.
"""

from typing import Any

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError, Problem
from maxgrad.contract.job import Status
from maxgrad.jobs.record import (
    FINISH,
    HEATMAPS,
    JobRecord,
    ShardPlan,
    Task,
    Ticket,
    embed_task,
    shard_of,
)

WORKER_LOST = MaxgradError(
    Code.WORKER_LOST,
    "The worker died each time it ran this job, most often from lack of memory. "
    "Send a smaller dataset, or have the operator give workers more memory.",
).problem


def claim(job: JobRecord, ticket: Ticket, worker: str, now: float) -> JobRecord:
    task = job.task_for(ticket)
    if task is None or task.worker is not None:
        return job
    task = task.model_copy(update={"worker": worker, "starts": task.starts + 1})
    return _with(
        job,
        status=Status.RUNNING,
        started_at=job.started_at or now,
        attempts=max(job.attempts, task.starts),
        tasks={**job.tasks, ticket.task: task},
    )


def hand_back(job: JobRecord, ticket: Ticket) -> JobRecord:
    """Queue the task again without counting a loss, as when its worker shuts down."""
    task = job.task_for(ticket)
    return job if task is None else _requeue(job, ticket.task, task)


def give_way(job: JobRecord, ticket: Ticket) -> JobRecord:
    """A bank is ready, and its heat maps go to the back of the queue."""
    task = job.task_for(ticket)
    if task is None:
        return job
    return _requeue(_with(job, tasks={}), HEATMAPS, task)


def decline(job: JobRecord, ticket: Ticket, worker: str) -> JobRecord:
    """Queue the task for another worker. It never started, so this is no attempt."""
    task = job.task_for(ticket)
    if task is None:
        return job
    changes = {"starts": task.starts - 1, "declined_by": tuple(sorted({*task.declined_by, worker}))}
    return _requeue(job, ticket.task, task.model_copy(update=changes))


def requeue_missing(job: JobRecord, ticket: Ticket) -> JobRecord:
    """Queue a task again whose ticket left the queue and was never claimed."""
    return hand_back(job, ticket) if ticket in job.tickets(claimed=False) else job


def lose(
    job: JobRecord, ticket: Ticket, max_attempts: int, cause: Problem = WORKER_LOST
) -> JobRecord:
    """Queue the task again, or fail the job with `cause` when it has had all its attempts."""
    task = job.task_for(ticket)
    if task is None:
        return job
    if task.losses + 1 >= max_attempts:
        return fail(job, ticket, cause)
    return _requeue(job, ticket.task, task.model_copy(update={"losses": task.losses + 1}))


def split(
    job: JobRecord, ticket: Ticket, plan: ShardPlan, seconds: float, workers: int
) -> JobRecord:
    if job.task_for(ticket) is None:
        return job
    return _queue_next(_without_task(job, ticket, seconds), plan, workers)


def end_shard(job: JobRecord, ticket: Ticket, seconds: float, workers: int) -> JobRecord:
    shard = shard_of(ticket.task)
    if job.task_for(ticket) is None or job.plan is None or shard is None:
        return job
    embedded = job.plan.images_embedded + len(job.plan.rows(shard))
    plan = job.plan.model_copy(update={"images_embedded": embedded})
    return _queue_next(_without_task(job, ticket, seconds), plan, workers)


def succeed(job: JobRecord, ticket: Ticket, bundle: str, seconds: float) -> JobRecord:
    if job.task_for(ticket) is None:
        return job
    done = _without_task(job, ticket, seconds)
    return _with(done, status=Status.SUCCEEDED, bundle=bundle, tasks={})


def fail(job: JobRecord, ticket: Ticket, error: Problem) -> JobRecord:
    if job.task_for(ticket) is None:
        return job
    return _with(job, status=Status.FAILED, error=error, tasks={})


def cancel(job: JobRecord) -> JobRecord:
    return job if job.status.is_final else _with(job, status=Status.CANCELED, tasks={})


def _requeue(job: JobRecord, name: str, task: Task) -> JobRecord:
    task = task.model_copy(update={"ticket": task.ticket + 1, "worker": None})
    status = Status.RUNNING if job.plan else Status.QUEUED
    return _with(job, status=status, tasks={**job.tasks, name: task})


def _queue_next(job: JobRecord, plan: ShardPlan, workers: int) -> JobRecord:
    """Queue only one shard for each worker, so that other jobs can run between shards."""
    room = max(max(workers, 1) - len(job.tasks), 0)
    shards = range(plan.shards_queued, min(plan.shards_queued + room, plan.shards))
    tasks = {**job.tasks, **{embed_task(shard): Task() for shard in shards}}
    plan = plan.model_copy(update={"shards_queued": plan.shards_queued + len(shards)})
    return _with(job, plan=plan, tasks=tasks or {FINISH: Task()})


def _without_task(job: JobRecord, ticket: Ticket, seconds: float) -> JobRecord:
    tasks = {name: task for name, task in job.tasks.items() if name != ticket.task}
    return _with(job, tasks=tasks, seconds_worked=job.seconds_worked + seconds)


def _with(job: JobRecord, **changes: Any) -> JobRecord:
    return job.model_copy(update=changes)
