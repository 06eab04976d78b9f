"""The platforms that owners have connected."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from redis import Redis
from sqlalchemy import Connection, Row, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.lti import Platform, PlatformChange, PlatformRequest
from maxgrad.courses.lti.tables import platforms, users
from maxgrad.courses.tables import sessions
from maxgrad.courses.upkeep.kept_secrets import KeptSecrets
from maxgrad.outgoing import check_url
from maxgrad.settings import Settings
from maxgrad.storage.database import Database

_ORIGIN = re.compile(r"(https?://)([\w.-]+(?::\d+)?)(?:[/?]|$)", re.ASCII)
_DOMAIN = re.compile(r"\.[a-z]+(?::|$)")
_MAY_BE_NULL = ("name", "token_audience")


class OwnedPlatform(NamedTuple):
    owner: str
    platform: Platform
    former_deployments: list[str]


@dataclass(frozen=True)
class Platforms:
    database: Database
    redis: Redis
    secrets: KeptSecrets
    settings: Settings

    def add(self, owner: str, request: PlatformRequest) -> Platform:
        """One that this owner had removed gets its id back, and with that its learners."""
        names = request.model_dump(include={"issuer", "client_id"})
        with self._writing() as connection:
            earlier = select(platforms).filter_by(owner=owner, is_removed=True, **names)
            row = connection.execute(earlier).first()
            platform = Platform(id=row.id if row else secrets.token_hex(16), **dict(request))
            columns = self._make_room(connection, platform, row)
            connection.execute(insert(platforms).values(id=platform.id, owner=owner, **columns))
        return platform

    def change(self, owner: str, platform_id: str, change: PlatformChange) -> Platform:
        given = change.model_dump(exclude_unset=True).items()
        changes = {
            name: value for name, value in given if value is not None or name in _MAY_BE_NULL
        }
        with self._writing() as connection:
            row = _locked(connection, owner, platform_id)
            platform = Platform.model_validate_json(row.record).model_copy(update=changes)
            columns = self._make_room(connection, platform, row)
            connection.execute(update(platforms).filter_by(id=row.id).values(columns))
        return platform

    def remove(self, owner: str, platform_id: str) -> None:
        with self.database.write() as connection:
            row = _locked(connection, owner, platform_id)
            connection.execute(update(platforms).filter_by(id=row.id).values(is_removed=True))
            connection.execute(delete(users).filter_by(platform=row.id))

    def by_id(self, platform_id: str) -> Platform | None:
        return next((it.platform for it in self._where(platforms.c.id == platform_id)), None)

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
        query = select(platforms.c.record, users.c.return_url).join(users)
        query = query.join(sessions, sessions.c.learner == users.c.learner)
        with self.database.read() as connection:
            row = connection.execute(query.where(sessions.c.id == session_id)).first()
        return _origins(Platform.model_validate_json(row.record), row.return_url) if row else []

    def _where(self, condition: Any) -> list[OwnedPlatform]:
        query = select(platforms).filter_by(is_removed=False).where(condition)
        with self.database.read() as connection:
            rows = connection.execute(query.order_by(platforms.c.issuer, platforms.c.client_id))
            return [_owned(row) for row in rows]

    def _make_room(
        self, connection: Connection, platform: Platform, before: Row[Any] | None
    ) -> dict[str, Any]:
        """Checks the platform, deletes any removed one of its name, and returns its columns."""
        check_url(platform.keys_url, self.settings)
        check_url(platform.token_url, self.settings)
        names = platform.model_dump(include={"issuer", "client_id"})
        connection.execute(delete(platforms).filter_by(is_removed=True, **names))
        had = []
        if before:
            had = _owned(before).former_deployments + _owned(before).platform.deployment_ids
        return names | {
            "record": platform.model_dump_json(),
            "former_deployments": json.dumps(
                [it for it in had if it not in platform.deployment_ids]
            ),
            "is_removed": False,
        }

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        try:
            with self.database.write() as connection:
                yield connection
        except IntegrityError:
            detail = "A platform with this issuer and client id is connected. Edit that one."
            raise MaxgradError(Code.PLATFORM_EXISTS, detail) from None


def _locked(connection: Connection, owner: str, platform_id: str) -> Row[Any]:
    query = select(platforms).filter_by(owner=owner, id=platform_id, is_removed=False)
    if platform_id.isalnum() and (row := connection.execute(query.with_for_update()).first()):
        return row
    raise MaxgradError(Code.UNKNOWN_PLATFORM, "There is no such platform under this key.")


def _owned(row: Row[Any]) -> OwnedPlatform:
    platform = Platform.model_validate_json(row.record)
    return OwnedPlatform(row.owner, platform, json.loads(row.former_deployments))


def _origins(platform: Platform, return_url: str | None) -> list[str]:
    urls = (platform.issuer, platform.login_url, return_url or "")
    origins = {found[1] + found[2] for url in urls if (found := _ORIGIN.match(url))}
    # Open edX names no page, and shows its courses from a subdomain such as apps.<issuer>.
    if not return_url and (issuer := _ORIGIN.match(platform.issuer)) and _DOMAIN.search(issuer[2]):
        origins.add(f"{issuer[1]}*.{issuer[2]}")
    return sorted(origins)
