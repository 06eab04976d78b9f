"""Jobs' callbacks, which wait in Redis.

A worker sends each at least once, and retries for about a day (`maxgrad_worker.callbacks`).
There is a schedule for each owner and receiver, so a slow receiver delays only itself.
"""

from pydantic import BaseModel, ConfigDict
from redis import Redis
from redis.client import Pipeline

from maxgrad.jobs import keys
from maxgrad.jobs.connection import redis_time, text
from maxgrad.support.stored_format import StoredFormat

FORMAT = StoredFormat("this message", 2)
WEBHOOK = "webhook"

SENDING_SECONDS = 30  # nobody else takes a message for this long; then it is due again
_REMEMBER_SECONDS = 24 * 3600  # how long the id of a finished message is kept

_TAKE = """
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 1)[1]
if due then redis.call('ZADD', KEYS[1], ARGV[1] + ARGV[2], due) end
if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('SREM', KEYS[2], ARGV[3]) end
return due
"""


class Message(BaseModel):
    model_config = ConfigDict(frozen=True)

    format_version: int = FORMAT.version
    owner: str
    id: str
    """Unique among all owners' messages. A webhook's receiver sees it as `webhook-id`."""
    url: str
    body: str
    kind: str = WEBHOOK
    """How it is sent."""
    tries: int = 0
    job_id: str | None = None
    request_id: str | None = None
    receiver: str = ""
    """The host and port in `url`."""

    @property
    def schedule(self) -> str:
        return f"{self.owner} {self.receiver}" if self.receiver else self.owner


class Outbox:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._take = redis.register_script(_TAKE)

    def add_in(self, transaction: Pipeline, message: Message, due: float) -> None:
        """Does nothing if a message with this id is waiting, or was sent within the last day."""
        transaction.set(keys.message(message.id), message.model_dump_json(), nx=True)
        transaction.zadd(keys.outbox(message.schedule), {message.id: due}, nx=True)
        transaction.sadd(keys.SCHEDULES, message.schedule)

    def withdraw(self, owner: str, message_id: str) -> None:
        """Erase a message. One that is on its way still arrives, but is not tried again."""
        message = self.get(message_id)
        self._redis.delete(keys.message(message_id))
        self._redis.zrem(keys.outbox(message.schedule if message else owner), message_id)

    def schedules(self) -> list[str]:
        return [text(name) for name in self._redis.smembers(keys.SCHEDULES)]

    def pending(self) -> int:
        return sum(self._redis.zcard(keys.outbox(name)) for name in self.schedules())

    def get(self, message_id: str) -> Message | None:
        """None if it was finished or withdrawn."""
        content = self._redis.get(keys.message(message_id))
        return _decode(content) if content else None

    def take(self, schedule: str) -> Message | None:
        """Its next message that is due. Follow with `finish` or `retry`."""
        names = [keys.outbox(schedule), keys.SCHEDULES]
        while message_id := self._take(names, [redis_time(self._redis), SENDING_SECONDS, schedule]):
            if message := self.get(text(message_id)):
                return message
            self._redis.zrem(keys.outbox(schedule), message_id)  # it was finished or withdrawn
        return None

    def finish(self, message: Message) -> None:
        self._redis.set(keys.message(message.id), "", xx=True, ex=_REMEMBER_SECONDS)
        self._redis.zrem(keys.outbox(message.schedule), message.id)

    def retry(self, message: Message, after_seconds: float) -> None:
        again = message.model_copy(update={"tries": message.tries + 1})
        due = redis_time(self._redis) + after_seconds
        self._redis.set(keys.message(message.id), again.model_dump_json(), xx=True, keepttl=True)
        self._redis.zadd(keys.outbox(message.schedule), {message.id: due}, xx=True)


def _decode(content: bytes | str) -> Message:
    message = Message.model_validate_json(content)
    FORMAT.check(message.format_version)
    return message
