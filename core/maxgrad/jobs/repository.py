"""The job records in Redis. Each change is one compare-and-set, with all that follows from it."""

import logging
from collections.abc import Callable
from contextlib import suppress

from redis import Redis, ResponseError
from redis.client import Pipeline

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import Status
from maxgrad.jobs import keys, transitions
from maxgrad.jobs.callbacks import callback_for, callback_id
from maxgrad.jobs.connection import redis_time, text, transact
from maxgrad.jobs.limits import check_queue
from maxgrad.jobs.listings import id_in
from maxgrad.jobs.outbox import Outbox
from maxgrad.jobs.queue import TicketQueue
from maxgrad.jobs.record import FORMAT, HEATMAPS, Idempotency, JobRecord, Ticket
from maxgrad.settings import Settings
from maxgrad.support import logs

log = logging.getLogger(__name__)

# Files with no record (a submission that broke off, a write after a delete) go after this long.
ORPHAN_SECONDS = 3600
_THUMBNAIL_JOB_SECONDS = 30  # such a job holds a copy of a request, which must not outlive its own

Change = Callable[[JobRecord, float], JobRecord]
"""Takes the record and the time."""


def decode_record(version: bytes | str | None, content: bytes | str | None) -> JobRecord | None:
    if version is None or content is None:
        return None
    FORMAT.check(int(version))
    return JobRecord.model_validate_json(content)


def _listing(job: JobRecord, status: Status | None) -> str:
    return keys.listing(job.owner, status, hidden=job.is_hidden)


class JobRepository:
    def __init__(self, redis: Redis, settings: Settings) -> None:
        self.redis = redis
        self.queue = TicketQueue(redis)
        self.outbox = Outbox(redis)
        self.settings = settings

    def get(self, job_id: str, through: Redis | None = None) -> JobRecord | None:
        return decode_record(*(through or self.redis).hmget(keys.job(job_id), "version", "record"))

    def revisions_of(self, job_id: str, listing: str) -> list[JobRecord]:
        """The jobs in `listing` that revise this one, newest first."""
        parent = self.get(job_id)
        newer = self.redis.zrevrangebylex(listing, "+", f"({parent.cursor}" if parent else "-")
        with self.redis.pipeline(transaction=False) as batch:
            for cursor in newer:
                batch.hmget(keys.job(id_in(text(cursor))), "version", "record")
            stored = [it for it in batch.execute() if job_id in text(it[1] or "")]
        return [job for it in stored if (job := decode_record(*it)) and job.parent == job_id]

    def has_urgent_work(self) -> bool:
        """Whether anything but heat maps waits for a worker."""
        waiting = self.redis.sscan_iter(keys.WAITING)
        return any(Ticket.parse(ticket).task != HEATMAPS for ticket in waiting)

    def replay(
        self, owner: str, idempotency: Idempotency, through: Redis | None = None
    ) -> JobRecord | None:
        """The job that this key made before, if there is one."""
        job_id = (through or self.redis).get(keys.idempotency(owner, idempotency.key_digest))
        job = self.get(text(job_id), through) if job_id else None
        if job and job.idempotency != idempotency:
            detail = "This Idempotency-Key was used with another body. Use a new key for a new job."
            raise MaxgradError(Code.IDEMPOTENCY_KEY_REUSED, detail)
        return job

    def reserve(self, job: JobRecord) -> None:
        """Call before writing a new job's files, so that they go even if `create` never comes."""
        check_queue(self.redis, job.owner, self.settings)
        self.redis.zadd(keys.EXPIRY, {job.id: redis_time(self.redis) + ORPHAN_SECONDS})

    def create(self, job: JobRecord) -> JobRecord:
        """Write the record and queue it, in one step.

        If another request with the same Idempotency-Key got there first, that job is returned.
        """
        watched = [keys.job(job.id), keys.unfinished(Status.QUEUED)]
        if job.idempotency:
            watched.append(keys.idempotency(job.owner, job.idempotency.key_digest))

        def attempt(transaction: Pipeline) -> JobRecord:
            if written := self.get(job.id, transaction):  # Redis took it, and the answer was lost
                return written
            if job.idempotency and (first := self.replay(job.owner, job.idempotency, transaction)):
                return first
            check_queue(transaction, job.owner, self.settings)
            transaction.multi()
            transaction.zrem(keys.EXPIRY, job.id)
            transaction.zadd(_listing(job, None), {job.cursor: 0})
            if job.idempotency:
                transaction.set(watched[-1], job.id)
            self._write(transaction, None, job, job.created_at)
            return job

        return transact(self.redis, attempt, *watched)

    def update(self, job_id: str, change: Change) -> JobRecord | None:
        """Apply a transition, and return the record as it then stands."""

        def attempt(transaction: Pipeline) -> tuple[JobRecord | None, JobRecord | None]:
            old = self.get(job_id, transaction)
            if old is None:
                return None, None
            now = redis_time(transaction)
            new = change(old, now)
            if new != old:
                if new.status.is_final:
                    kept = self.settings.retention_seconds
                    expiry = now + (_THUMBNAIL_JOB_SECONDS if new.kind == "thumbnails" else kept)
                    new = new.model_copy(update={"finished_at": now, "expires_at": expiry})
                transaction.multi()
                self._write(transaction, old, new, now)
            return old, new

        old, job = transact(self.redis, attempt, keys.job(job_id))
        if old and job and job.status != old.status:
            code = job.error.code if job.error else None
            fields = {"attempts": job.attempts, "code": code}
            with logs.about(job.id, job.request_id):
                log.info("job %s", job.status, extra={"fields": fields})
        return job

    def cancel(self, job_id: str) -> JobRecord | None:
        return self.update(job_id, lambda job, _: transitions.cancel(job))

    def forget(self, job: JobRecord) -> None:
        """Remove a final job's record. It only deletes, so it works when Redis is full."""
        with self.redis.pipeline(transaction=False) as batch:
            batch.delete(keys.job(job.id), keys.progress(job.id))
            if job.idempotency:
                batch.delete(keys.idempotency(job.owner, job.idempotency.key_digest))
            batch.zrem(_listing(job, None), job.cursor)
            batch.zrem(_listing(job, job.status), job.cursor)
            batch.execute()
        self.outbox.withdraw(job.owner, callback_id(job.id))
        with suppress(ResponseError):  # if Redis is full, the job's earlier expiry time stays
            soon = redis_time(self.redis) + ORPHAN_SECONDS
            self.redis.zadd(keys.EXPIRY, {job.id: soon}, lt=True)

    def _write(
        self, transaction: Pipeline, old: JobRecord | None, new: JobRecord, now: float
    ) -> None:
        content = new.model_dump_json()
        transaction.hset(keys.job(new.id), mapping={"version": FORMAT.version, "record": content})
        self._move_tickets(transaction, old, new, now)
        if old and old.status == new.status:
            return
        if old:
            transaction.zrem(_listing(old, old.status), old.cursor)
            transaction.srem(keys.unfinished(old.status), old.id)
        transaction.zadd(_listing(new, new.status), {new.cursor: 0})
        if new.expires_at is None:
            transaction.sadd(keys.unfinished(new.status), new.id)
            return
        transaction.zadd(keys.EXPIRY, {new.id: new.expires_at})
        transaction.zadd(keys.SHARD_EXPIRY, {new.id: now + self.settings.lease_seconds})
        transaction.hincrby(keys.TOTALS, new.status, 1)
        transaction.hincrbyfloat(keys.TOTALS, "seconds_worked", new.seconds_worked)
        if new.callback_url:
            self.outbox.add_in(transaction, callback_for(new, self.settings), now)

    def _move_tickets(
        self, transaction: Pipeline, old: JobRecord | None, new: JobRecord, now: float
    ) -> None:
        """Bring the queue and the leases into line with the record's tasks."""
        was_waiting = old.tickets(claimed=False) if old else []
        was_claimed = old.tickets(claimed=True) if old else []
        for ticket in was_waiting + was_claimed:
            if new.task_for(ticket) is None:
                self.queue.discard(transaction, ticket)
                transaction.zrem(keys.LEASES, str(ticket))
                if not new.status.is_final:  # a final job keeps its last progress
                    transaction.hdel(keys.progress(new.id), str(ticket))
        for ticket in new.tickets(claimed=False):
            if ticket not in was_waiting:
                again = ticket.number > 1 and ticket.task != HEATMAPS
                # A declined task goes to the back, or the same worker would take it again at once.
                was_declined = bool(new.tasks[ticket.task].declined_by)
                self.queue.push(transaction, ticket, new.owner, at_front=again and not was_declined)
                if again:
                    transaction.hincrby(keys.TOTALS, "requeued", 1)
        for ticket in new.tickets(claimed=True):
            if ticket not in was_claimed:
                self.queue.note_start(transaction, ticket, new.owner, now)
                transaction.zadd(keys.LEASES, {str(ticket): now + self.settings.lease_seconds})
