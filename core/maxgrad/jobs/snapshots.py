"""A job's record with its progress, read at one moment and in one round trip."""

from dataclasses import dataclass
from functools import lru_cache

from redis import Redis

from maxgrad.contract.job import Progress, Status
from maxgrad.jobs import keys
from maxgrad.jobs.record import FINISH, JobRecord, Ticket, shard_of
from maxgrad.jobs.repository import decode_record

_LARGEST_CACHED_BYTES = 100_000  # a record from release 0.1 may hold megabytes of ids

_READ = """
local job = redis.call('HMGET', KEYS[1], 'version', 'record')
return {job[1], job[2], unpack(redis.call('HGETALL', KEYS[2]))}
"""


@dataclass(frozen=True)
class Snapshot:
    record: JobRecord
    progress: Progress | None


class Snapshots:
    def __init__(self, redis: Redis) -> None:
        self._read = redis.register_script(_READ)

    def get(self, job_id: str) -> Snapshot | None:
        reply = self._read([keys.job(job_id), keys.progress(job_id)])
        is_small = len(reply[1] or b"") <= _LARGEST_CACHED_BYTES
        return (_decode if is_small else _decode.__wrapped__)(*reply)


@lru_cache(maxsize=128)  # keyed by the stored bytes, so it is never stale
def _decode(version: bytes | None, content: bytes | None, *pairs: bytes) -> Snapshot | None:
    record = decode_record(version, content)
    if record is None:
        return None
    by_task = {
        Ticket.parse(ticket).task: Progress.model_validate_json(progress)
        for ticket, progress in zip(pairs[::2], pairs[1::2], strict=True)
    }
    return Snapshot(record, _total_progress(record, by_task))


def _total_progress(job: JobRecord, by_task: dict[str, Progress]) -> Progress | None:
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
