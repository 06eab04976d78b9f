"""Bringing what release 0.1 left in Redis up to date. Each step is safe to repeat."""

from maxgrad.jobs import keys
from maxgrad.jobs.callbacks import callback_for
from maxgrad.jobs.connection import text
from maxgrad.jobs.repository import JobRepository
from maxgrad.settings import Settings


def move_callbacks_to_outbox(repository: JobRepository, settings: Settings) -> None:
    """Each keeps its id, its time and its count of tries."""
    redis = repository.redis
    for job_id in map(text, redis.zrange(keys.OLD_CALLBACKS, 0, 200)):
        job, due = repository.get(job_id), redis.zscore(keys.OLD_CALLBACKS, job_id)
        tries = int(redis.hget(keys.OLD_CALLBACK_TRIES, job_id) or 0)
        with redis.pipeline() as transaction:
            if job and due:
                message = callback_for(job, settings).model_copy(update={"tries": tries})
                repository.outbox.add_in(transaction, message, due)
            transaction.zrem(keys.OLD_CALLBACKS, job_id)
            transaction.hdel(keys.OLD_CALLBACK_TRIES, job_id)
            transaction.execute()
