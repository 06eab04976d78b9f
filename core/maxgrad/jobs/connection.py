"""Reaching Redis, and saying what is wrong with it."""

import hashlib
import logging
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs import keys
from maxgrad.settings import Settings
from maxgrad.support.disk import is_nearly_full

log = logging.getLogger(__name__)

Value = TypeVar("Value")

_LONGEST_SOCKET_PATH = 100  # the kernel holds 104 bytes on macOS and 108 on Linux
_MOST_CONNECTIONS = 10_000  # one for each thread; past its default of 100, redis-py raises

# Without these, Redis can forget a job that was already accepted.
DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


def embedded_socket(home: Path) -> Path:
    """Where the Redis of `maxgrad up` listens."""
    home = home.resolve()
    beside_data = home / "redis" / "redis.sock"
    if len(os.fsencode(beside_data)) <= _LONGEST_SOCKET_PATH:
        return beside_data
    name = f"maxgrad-{os.getuid()}-{hashlib.sha256(os.fsencode(home)).hexdigest()[:12]}"
    elsewhere = Path(tempfile.gettempdir(), name, "redis.sock")
    too_long = len(os.fsencode(elsewhere)) > _LONGEST_SOCKET_PATH
    return Path("/tmp", name, "redis.sock") if too_long else elsewhere


def connect(settings: Settings, timeout: float) -> Redis:
    """A client with no retries: the API must fail fast, and a worker has its own."""
    options = {
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
        "max_connections": _MOST_CONNECTIONS,
    }
    if settings.redis_url is None:
        return Redis(unix_socket_path=str(embedded_socket(settings.home)), **options)  # type: ignore[arg-type]
    try:
        return Redis.from_url(settings.redis_url.get_secret_value(), **options)
    except ValueError:
        detail = "MAXGRAD_REDIS_URL must look like redis://host:6379/0, rediss://… or unix://…."
        raise MaxgradError(Code.BAD_SETTING, detail) from None


def redis_time(redis: Redis) -> float:
    """The one clock that all machines share."""
    seconds, microseconds = redis.time()
    return float(seconds + microseconds / 1e6)


def text(reply: object) -> str:
    return reply.decode() if isinstance(reply, bytes) else str(reply)


def hash_of(redis: Redis, name: str) -> dict[str, str]:
    return {text(field): text(value) for field, value in redis.hgetall(name).items()}


def due(redis: Redis, schedule: str, now: float) -> list[str]:
    """The next few members of a sorted set whose time has come."""
    return [text(member) for member in redis.zrangebyscore(schedule, "-inf", now, 0, 200)]


def transact(redis: Redis, attempt: Callable[[Pipeline], Value], *watched: str) -> Value:
    """Compare and set: `attempt` runs again whenever a watched key changes under it."""
    run: Callable[..., Any] = redis.transaction
    value: Value = run(attempt, *watched, value_from_callable=True)
    return value


def check_writable(redis: Redis) -> None:
    """Raises if Redis would refuse a write. It changes nothing."""
    redis.set(keys.NEVER_SET, "", xx=True)


def explain_redis_error(error: RedisError, settings: Settings) -> MaxgradError:
    if "maxmemory" in str(error):
        detail = "Redis is out of memory. Delete old jobs, or have the operator raise maxmemory."
        return MaxgradError(Code.REDIS_FULL, detail)
    if "MISCONF" in str(error):
        detail = "Redis cannot write to its disk. Have the operator free some space, then retry."
        return MaxgradError(Code.REDIS_FULL, detail)
    if settings.redis_url is None and is_nearly_full(settings.home):
        detail = "The service's disk is full, which stops Redis. Have the operator free some space."
        return MaxgradError(Code.DISK_FULL, detail)
    detail = "The job queue (Redis) is not answering. Accepted jobs are kept; retry shortly."
    return MaxgradError(Code.REDIS_UNAVAILABLE, detail)


def warn_unless_durable(redis: Redis) -> None:
    try:
        found = {name: redis.config_get(name).get(name) for name in DURABLE}
    except RedisError as error:  # it is down, or is a hosted one that hides CONFIG
        log.warning("Could not check that Redis is set to %s: %s", DURABLE, error)
        return
    for name, wanted in DURABLE.items():
        if found[name] != wanted:
            message = "Redis has %s=%s and may lose accepted jobs. Set it to %s."
            log.warning(message, name, found[name], wanted)
