"""The platforms that owners have connected, and the one-time links that connect them."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from redis import Redis
from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.lti import Platform, PlatformRequest
from maxgrad.courses.lti.tables import platforms, users
from maxgrad.courses.tables import sessions
from maxgrad.jobs.connection import text
from maxgrad.outgoing import check_url
from maxgrad.settings import Settings
from maxgrad.storage.database import Database

LINK_SECONDS = 7 * 24 * 3600  # it is often mailed to an administrator

_ORIGIN = re.compile(r"(https?://[\w.-]+(?::\d+)?)(?:[/?]|$)", re.ASCII)


class OwnedPlatform(NamedTuple):
    owner: str
    platform: Platform


@dataclass(frozen=True)
class Platforms:
    database: Database
    redis: Redis
    settings: Settings

    def add(self, owner: str, request: PlatformRequest) -> Platform:
        check_url(request.keys_url, self.settings)
        check_url(request.token_url, self.settings)
        platform = Platform(id=secrets.token_hex(16), **dict(request))
        row = platform.model_dump(include={"id", "issuer", "client_id"})
        try:
            with self.database.write() as connection:
                record = platform.model_dump_json()
                connection.execute(insert(platforms).values(owner=owner, record=record, **row))
        except IntegrityError:
            detail = "A platform with this issuer and client id is connected. Remove that first."
            raise MaxgradError(Code.PLATFORM_EXISTS, detail) from None
        return platform

    def remove(self, owner: str, platform_id: str) -> None:
        if platform_id.isalnum():
            with self.database.write() as connection:
                statement = delete(platforms).filter_by(owner=owner, id=platform_id)
                if connection.execute(statement).rowcount:
                    return
        raise MaxgradError(Code.UNKNOWN_PLATFORM, "There is no such platform under this key.")

    def of_owner(self, owner: str) -> list[Platform]:
        return [found.platform for found in self._where(platforms.c.owner == owner)]

    def find(self, issuer: str, client_id: str | None) -> OwnedPlatform:
        """A login may leave the client id out, which will do while the issuer has only one."""
        found = self._where(platforms.c.issuer == issuer) if issuer.isprintable() else []
        found = [it for it in found if client_id in (None, it.platform.client_id)]
        if len(found) != 1:
            detail = (
                f"The platform '{issuer[:200]}' is not connected under that client id. "
                "Ask the owner of the course for a registration link."
            )
            raise MaxgradError(Code.UNKNOWN_PLATFORM, detail)
        return found[0]

    def origins_framing(self, session_id: str) -> list[str]:
        """The origins of the platform that launched this session's learner, if one did."""
        if not session_id.isalnum():
            return []
        launchers = select(users.c.platform).join(sessions, sessions.c.learner == users.c.learner)
        found = self._where(platforms.c.id.in_(launchers.where(sessions.c.id == session_id)))
        urls = [url for _, platform in found for url in (platform.issuer, platform.login_url)]
        return sorted({origin[1] for url in urls if (origin := _ORIGIN.match(url))})

    def new_link(self, owner: str) -> str:
        secret = secrets.token_urlsafe(24)
        self.redis.set(_link_key(secret), owner, ex=LINK_SECONDS)
        return secret

    @contextmanager
    def using_link(self, secret: str) -> Iterator[str]:
        """Gives the link's owner. After a registration that fails, the link works again."""
        with self.redis.pipeline() as transaction:
            transaction.ttl(_link_key(secret))
            transaction.getdel(_link_key(secret))
            seconds, owner = transaction.execute()
        if owner is None:
            detail = "This registration link was used, or is over a week old. Ask for a new one."
            raise MaxgradError(Code.UNKNOWN_LINK, detail)
        try:
            yield text(owner)
        except Exception:
            self.redis.set(_link_key(secret), owner, ex=max(seconds, 1))
            raise

    def _where(self, condition: Any) -> list[OwnedPlatform]:
        query = select(platforms.c.owner, platforms.c.record).where(condition)
        with self.database.read() as connection:
            rows = connection.execute(query.order_by(platforms.c.issuer, platforms.c.client_id))
            return [OwnedPlatform(owner, Platform.model_validate_json(it)) for owner, it in rows]


def _link_key(secret: str) -> str:
    return f"maxgrad:lti:link:{hashlib.sha256(secret.encode()).hexdigest()}"
