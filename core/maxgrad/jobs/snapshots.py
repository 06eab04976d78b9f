"""A job's record with its progress, read at one moment and in one round trip."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from redis import ConnectionError as RedisConnectionError
from redis import Redis

from maxgrad.contract.job import Progress, Status
from maxgrad.jobs import keys
from maxgrad.jobs.record import FINISH, JobRecord, Ticket, shard_of
from maxgrad.jobs.repository import decode_record

_READ = """
local job = redis.call('HMGET', KEYS[1], 'version', 'record')
return {job[1], job[2], unpack(redis.call('HGETALL', KEYS[2]))}
"""


@dataclass(frozen=True)
class Snapshot:
    record: JobRecord
    progress: Progress | None


class Snapshots:
    """Every poll comes through here, so it keeps connections of its own: redis-py's client and
    pool cost nearly three times the round trip itself."""

    def __init__(self, redis: Redis) -> None:
        self._pool = redis.connection_pool
        self._idle: list[Any] = []

    def get(self, job_id: str) -> Snapshot | None:
        command = ("EVAL", _READ, 2, keys.job(job_id), keys.progress(job_id))
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._pool.connection_class(**self._pool.connection_kwargs)
        try:
            return _decode(*_ask(connection, command))
        except RedisConnectionError:  # it may only have been idle since before Redis restarted
            return _decode(*_ask(connection, command))
        finally:
            self._idle.append(connection)


def _ask(connection: Any, command: tuple[object, ...]) -> Any:
    """After any fault the connection closes itself, and opens again when it is next used."""
    connection.send_command(*command)
    return connection.read_response()


@lru_cache(maxsize=128)  # by the bytes themselves, so never stale
def _decode(version: bytes | None, content: bytes | None, *pairs: bytes) -> Snapshot | None:
    record = decode_record(version, content)
    if record is None:
        return None
    by_task = {
        Ticket.parse(ticket).task: Progress.model_validate_json(progress)
        for ticket, progress in zip(pairs[::2], pairs[1::2], strict=True)
    }
    return Snapshot(record, _add_up(record, by_task))


def _add_up(job: JobRecord, by_task: dict[str, Progress]) -> Progress | None:
    if job.status == Status.SUCCEEDED:
        return Progress(stage="evaluating", done=1, total=1)
    if job.plan and FINISH not in by_task:
        in_flight = sum(
            len(job.plan.rows(shard)) * progress.done // progress.total
            for task, progress in by_task.items()
            if (shard := shard_of(task)) is not None and progress.total
        )
        done = job.plan.images_embedded + in_flight
        return Progress(stage="embedding", done=done, total=job.plan.images)
    if by_task:
        return next(iter(by_task.values()))
    return Progress(stage="reading", done=0, total=0) if job.status == Status.RUNNING else None
