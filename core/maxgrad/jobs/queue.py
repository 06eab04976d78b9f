"""RQ as the queue and nothing else: it carries tickets, and the record holds every state."""

from redis import Redis
from redis.client import Pipeline
from rq import Queue
from rq.job import Job as RqJob
from rq.serializers import JSONSerializer

from maxgrad.jobs import keys
from maxgrad.jobs.record import Ticket

# Queued tickets outlive a release, so this name is part of the stored format.
_RUN_TICKET = "maxgrad_worker.rq_worker.run_ticket"
_LINGER_SECONDS = 600


class TicketQueue:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.rq = Queue(keys.QUEUE_NAME, connection=redis, serializer=JSONSerializer)

    def push(self, transaction: Pipeline, ticket: Ticket, *, at_front: bool) -> None:
        transaction.sadd(keys.WAITING, str(ticket))
        self.rq.enqueue_call(
            _RUN_TICKET,
            args=(str(ticket),),
            job_id=str(ticket),
            timeout=-1,  # the worker keeps the time; RQ's alarm cannot stop native code
            result_ttl=0,
            failure_ttl=_LINGER_SECONDS,
            at_front=at_front,
            pipeline=transaction,
        )

    def discard(self, transaction: Redis, ticket: Ticket) -> None:
        """Remove whatever RQ still holds of a ticket that has gone stale."""
        transaction.srem(keys.WAITING, str(ticket))
        transaction.lrem(self.rq.key, 0, str(ticket))
        transaction.lrem(self.rq.intermediate_queue_key, 0, str(ticket))
        # Not at once: a live worker's RQ deletes this itself, and complains if it is gone.
        transaction.expire(RqJob.key_for(str(ticket)), _LINGER_SECONDS)

    def unaccounted(self) -> set[Ticket]:
        """Tickets that are neither queued nor claimed. Each is so for a moment as it starts."""
        with self._redis.pipeline() as snapshot:
            snapshot.smembers(keys.WAITING)
            snapshot.lrange(self.rq.key, 0, -1)
            waiting, queued = snapshot.execute()
        return {Ticket.parse(ticket) for ticket in set(waiting) - set(queued)}
