"""Messages that wait in Redis to be sent to other servers, such as callbacks.

A worker sends each at least once, and retries for about a day (`maxgrad_worker.callbacks`).
Each owner has a schedule of its own, so one owner's slow receiver delays nobody else.
"""

from pydantic import BaseModel, ConfigDict
from redis import Redis
from redis.client import Pipeline

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs import keys
from maxgrad.jobs.connection import redis_time, text
from maxgrad.support import logs

FORMAT_VERSION = 1
WEBHOOK = "webhook"

_SENDING_SECONDS = 30  # no other worker takes a message for this long; then it is due again
_REMEMBER_SECONDS = 24 * 3600  # how long the id of a finished message is kept

_TAKE = """
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 1)[1]
if due then redis.call('ZADD', KEYS[1], ARGV[1] + ARGV[2], due) end
return due
"""


class Message(BaseModel):
    model_config = ConfigDict(frozen=True)

    format_version: int = FORMAT_VERSION
    owner: str
    id: str
    """Unique among all owners' messages. A webhook's receiver sees it as `webhook-id`."""
    url: str
    body: str
    kind: str = WEBHOOK
    """How it is sent: a key of `maxgrad_worker.callbacks.DELIVERIES`."""
    tries: int = 0
    job_id: str | None = None
    request_id: str | None = None


class Outbox:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._take = redis.register_script(_TAKE)

    def add(self, owner: str, message_id: str, url: str, body: str, kind: str = WEBHOOK) -> None:
        """Does nothing if a message with this id is waiting, or was sent within the last day."""
        message = Message(
            owner=owner,
            id=message_id,
            url=url,
            body=body,
            kind=kind,
            request_id=logs.request_id.get(),
        )
        with self._redis.pipeline() as transaction:
            self.add_in(transaction, message, redis_time(self._redis))
            transaction.execute()

    def add_in(self, transaction: Pipeline, message: Message, due: float) -> None:
        """`add`, as one part of the caller's transaction."""
        transaction.set(keys.message(message.id), message.model_dump_json(), nx=True)
        transaction.zadd(keys.outbox(message.owner), {message.id: due}, nx=True)
        transaction.sadd(keys.OUTBOX_OWNERS, message.owner)

    def withdraw(self, owner: str, message_id: str) -> None:
        """Erase a message. One that is on its way still arrives, but is not tried again."""
        self._redis.delete(keys.message(message_id))
        self._redis.zrem(keys.outbox(owner), message_id)

    def owners(self) -> list[str]:
        return [text(owner) for owner in self._redis.smembers(keys.OUTBOX_OWNERS)]

    def pending(self) -> int:
        return sum(self._redis.zcard(keys.outbox(owner)) for owner in self.owners())

    def take(self, owner: str) -> Message | None:
        """The owner's next message that is due. Follow with `finish` or `retry`."""
        schedule = keys.outbox(owner)
        while message_id := self._take([schedule], [redis_time(self._redis), _SENDING_SECONDS]):
            if content := self._redis.get(keys.message(text(message_id))):
                return _decode(content)
            self._redis.zrem(schedule, message_id)  # it was finished or withdrawn
        return None

    def finish(self, message: Message) -> None:
        self._redis.set(keys.message(message.id), "", xx=True, ex=_REMEMBER_SECONDS)
        self._redis.zrem(keys.outbox(message.owner), message.id)

    def retry(self, message: Message, after_seconds: float) -> None:
        again = message.model_copy(update={"tries": message.tries + 1})
        due = redis_time(self._redis) + after_seconds
        self._redis.set(keys.message(message.id), again.model_dump_json(), xx=True, keepttl=True)
        self._redis.zadd(keys.outbox(message.owner), {message.id: due}, xx=True)


def _decode(content: bytes | str) -> Message:
    message = Message.model_validate_json(content)
    if message.format_version > FORMAT_VERSION:
        detail = "A newer release wrote this message. Upgrade every worker."
        raise MaxgradError(Code.NEWER_FORMAT, detail)
    return message
