"""The secrets that the service made itself. The database keeps them, and Redis has a copy.

Jobs use that copy, since workers have no database. A secret that only Redis has is carried over.
"""

from collections.abc import Callable

from redis import Redis
from sqlalchemy import select

from maxgrad.courses.upkeep.tables import secrets
from maxgrad.jobs import keys, signing_keys
from maxgrad.jobs.connection import hash_of
from maxgrad.settings import Settings
from maxgrad.storage.database import Database, insert_new


class KeptSecrets:
    def __init__(self, database: Database, redis: Redis, settings: Settings) -> None:
        self._database = database
        self._redis = redis
        self._settings = settings

    def get(self, name: str, make: Callable[[], str]) -> str:
        """`make` is called if there is none yet. Do not call this inside a transaction."""
        if name not in (kept := self._read()):
            kept = self._keep({name: signing_keys.kept_in_redis(self._redis, name, make)})
        return kept[name]

    def for_webhooks(self) -> str:
        configured = signing_keys.configured_webhook_secret(self._settings)
        return configured or self.get(signing_keys.WEBHOOKS, signing_keys.new_webhook_secret)

    def share_with_redis(self) -> None:
        kept, copies = self._read(), hash_of(self._redis, keys.SECRETS)
        if copies.keys() - kept.keys():
            kept = self._keep(copies)
        if kept != copies:
            self._redis.hset(keys.SECRETS, items=[part for pair in kept.items() for part in pair])

    def _read(self) -> dict[str, str]:
        with self._database.read() as connection:
            return {row.name: row.value for row in connection.execute(select(secrets))}

    def _keep(self, found: dict[str, str]) -> dict[str, str]:
        rows = [{"name": name, "value": value} for name, value in found.items()]
        with self._database.write() as connection:
            connection.execute(insert_new(connection, secrets), rows)
        return self._read()
