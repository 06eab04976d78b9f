"""Noticing API machines on one Redis that do not share a database."""

import secrets
import time
from contextlib import suppress
from functools import cached_property

from redis import Redis, RedisError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.connection import redis_time
from maxgrad.storage.database import Database

DATABASES = "maxgrad:course-databases"  # sorted set: a database in use -> when it counts as gone
GONE_SECONDS = 10
_TRUSTED_SECONDS = 5  # how long a request relies on the last look


class Machines:
    def __init__(self, database: Database, redis: Redis) -> None:
        self._file = database.file
        self._redis = redis
        self._is_one_of_several = False
        self._next_look = 0.0

    def check(self, *, afresh: bool = False) -> None:
        if afresh or time.monotonic() >= self._next_look:
            self.look()
        if self._is_one_of_several:
            detail = (
                "Several API machines use this Redis, and this one would keep courses in a SQLite "
                "file of its own. Set MAXGRAD_DATABASE_URL to one PostgreSQL on all of them."
            )
            raise MaxgradError(Code.DATABASE_NOT_SHARED, detail)

    def look(self) -> None:
        """Say which database this machine uses, and see what the others have said."""
        self._next_look = time.monotonic() + _TRUSTED_SECONDS
        with suppress(RedisError, OSError):  # what was last known still holds
            now = redis_time(self._redis)
            together = self._redis.pipeline()
            together.zadd(DATABASES, {self._name: now + GONE_SECONDS})
            together.zremrangebyscore(DATABASES, 0, now)
            together.zcard(DATABASES)
            *_, in_use = together.execute()
            self._is_one_of_several = self._file is not None and in_use > 1

    def leave(self) -> None:
        """So that a machine which replaces this one need not wait for it to lapse."""
        with suppress(RedisError, OSError):
            self._redis.zrem(DATABASES, self._name)

    @cached_property
    def _name(self) -> str:
        """Kept beside the file: containers that share a volume differ in host name."""
        if self._file is None:
            return "postgresql"
        marker = self._file.with_suffix(".id")
        marker.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError), marker.open("x") as file:
            file.write(secrets.token_hex(16))
        if not (name := marker.read_text()):
            raise OSError("another process is writing it")
        return name
