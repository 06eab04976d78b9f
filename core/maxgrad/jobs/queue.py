"""The one module that imports RQ. RQ only carries tickets; the job record holds every state.

It overrides some of RQ's private methods, so pyproject.toml pins RQ's minor version.
"""

import threading
import time
from collections.abc import Callable

from redis import Redis, RedisError
from redis.client import Pipeline
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job as RqJob
from rq.serializers import JSONSerializer

from maxgrad.jobs import keys
from maxgrad.jobs.record import Ticket

# Queued tickets outlive a release, so this name is part of the stored format.
_RUN_TICKET = "maxgrad_worker.rq_worker.run_ticket"
_LINGER_SECONDS = 600  # how long RQ keeps its own entry for a ticket that is no longer needed
_POP_SECONDS = 1  # how long a signal or a dead model process can go unnoticed while idle
_HEARTBEAT_SECONDS = 60

_ADVANCE = """
local best, best_place, best_turn
for place, ticket in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do
    local owner = redis.call('HGET', KEYS[2], ticket) or ''
    local turn = tonumber(redis.call('HGET', KEYS[3], owner)) or 0
    if not best or turn < best_turn then best, best_place, best_turn = ticket, place, turn end
end
if best and best_place > 1 then
    redis.call('LREM', KEYS[1], 1, best)
    redis.call('LPUSH', KEYS[1], best)
end
"""


class TicketQueue:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.rq = Queue(keys.QUEUE_NAME, connection=redis, serializer=JSONSerializer)
        self._advance = redis.register_script(_ADVANCE)

    def push(self, transaction: Pipeline, ticket: Ticket, owner: str, *, at_front: bool) -> None:
        transaction.sadd(keys.WAITING, str(ticket))
        transaction.hset(keys.TICKET_OWNERS, str(ticket), owner)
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

    def advance_next_owner(self) -> None:
        """Keys take turns: move to the front the first ticket of the owner served longest ago."""
        self._advance([self.rq.key, keys.TICKET_OWNERS, keys.TURNS])

    def note_start(self, transaction: Pipeline, ticket: Ticket, owner: str, now: float) -> None:
        transaction.srem(keys.WAITING, str(ticket))
        transaction.hdel(keys.TICKET_OWNERS, str(ticket))
        transaction.hset(keys.TURNS, owner, now)

    def discard(self, transaction: Redis, ticket: Ticket) -> None:
        """Remove whatever RQ still holds of a ticket that has gone stale."""
        transaction.srem(keys.WAITING, str(ticket))
        transaction.hdel(keys.TICKET_OWNERS, str(ticket))
        transaction.lrem(self.rq.key, 0, str(ticket))
        transaction.lrem(self.rq.intermediate_queue_key, 0, str(ticket))
        # Not at once: a live worker's RQ deletes this itself, and complains if it is gone.
        transaction.expire(RqJob.key_for(str(ticket)), _LINGER_SECONDS)

    def missing(self) -> set[Ticket]:
        """Tickets that left the queue and are not claimed. That is normal for a moment."""
        with self._redis.pipeline() as snapshot:
            snapshot.smembers(keys.WAITING)
            snapshot.lrange(self.rq.key, 0, -1)
            waiting, queued = snapshot.execute()
        return {Ticket.parse(ticket) for ticket in set(waiting) - set(queued)}


class TicketWorker(SimpleWorker):
    """Works until told to stop, or until Redis goes away; the caller then makes a new one.

    It listens on one queue only: with two, a kill just after the pop loses the ticket.
    """

    def __init__(self, redis: Redis, is_ready: Callable[[], bool], stop: threading.Event) -> None:
        self._tickets = TicketQueue(redis)
        super().__init__([self._tickets.rq], connection=redis, serializer=JSONSerializer)
        self._is_ready = is_ready
        self._stop = stop

    def _set_connection(self, connection: Redis) -> Redis:
        return connection  # RQ would raise the time-out to minutes, and so delay a shutdown

    def _install_signal_handlers(self) -> None:
        """RQ's handlers would finish the job first. The caller's set `stop`."""

    def subscribe(self) -> None:
        """We take no commands from RQ, and its listening thread can hang an exit."""

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[RqJob, Queue] | None:
        """Takes a ticket only while the model is ready, so that a ready worker can have it."""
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
        self._tickets.advance_next_owner()
        try:
            return Queue.dequeue_any(
                self.queues, _POP_SECONDS, connection=self.connection, serializer=JSONSerializer
            )
        except DequeueTimeout:
            return None
