"""Shared links, and the limits on them."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from redis import Redis, RedisError
from sqlalchemy import Connection, insert, select, update

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.tables import links
from maxgrad.storage.database import Database

_ID_BYTES = 12  # shorter than a session's id, which is how /learn/<id> tells them apart


class LinkRecord(NamedTuple):
    """A row of `links`."""

    id: str
    course: str
    created_at: float
    learners: int
    max_learners: int
    is_revoked: bool = False


@dataclass(frozen=True)
class Links:
    database: Database
    redis: Redis
    requests_per_minute: int

    def create(self, course_id: str, max_learners: int) -> LinkRecord:
        link_id = secrets.token_hex(_ID_BYTES)
        link = LinkRecord(link_id, course_id, time.time(), 0, max_learners)
        with self.database.write() as connection:
            connection.execute(insert(links), link._asdict())
        return link

    def of_course(self, course_id: str) -> list[LinkRecord]:
        query = select(links).where(links.c.course == course_id, ~links.c.is_revoked)
        with self.database.read() as connection:
            return list(map(LinkRecord._make, connection.execute(query.order_by("created_at"))))

    def revoke(self, course_id: str, link_id: str) -> None:
        """Sessions that it has started go on."""
        this = update(links).where(links.c.course == course_id, links.c.id == link_id)
        with self.database.write() as connection:
            if not (
                link_id.isalnum() and connection.execute(this.values(is_revoked=True)).rowcount
            ):
                raise MaxgradError(Code.UNKNOWN_LINK, "This course has no such link.")

    def open(self, link_id: str) -> LinkRecord:
        """The link, for one more request by anyone."""
        with self.database.read() as connection:
            query = select(links).where(links.c.id == link_id)
            row = connection.execute(query).first() if link_id.isalnum() else None
        if row is None:
            detail = "This link leads to no course. Check that it is whole, or ask for a new one."
            raise MaxgradError(Code.UNKNOWN_LINK, detail)
        link = LinkRecord._make(row)
        if link.is_revoked:
            detail = "This link was revoked. Ask the person who sent it for a new one."
            raise MaxgradError(Code.LINK_REVOKED, detail)
        with suppress(RedisError):  # without Redis, only the limit on learners holds
            self._count_request(link)
        return link

    def _count_request(self, link: LinkRecord) -> None:
        key = f"maxgrad:link-requests:{link.id}"
        together = self.redis.pipeline()
        together.set(key, 0, ex=60, nx=True)
        together.incr(key)
        _, requests = together.execute()
        if requests > self.requests_per_minute:
            detail = (
                f"This link has had over {self.requests_per_minute:,} requests in a minute. "
                "Try again shortly."
            )
            raise MaxgradError(Code.RATE_LIMITED, detail)


def count_new_learner(connection: Connection, link: LinkRecord) -> None:
    has_room = update(links).where(links.c.id == link.id, links.c.learners < links.c.max_learners)
    if not connection.execute(has_room.values(learners=links.c.learners + 1)).rowcount:
        detail = (
            f"This link takes {link.max_learners:,} learners, and that many have started. "
            "Ask the person who sent it for a new one."
        )
        raise MaxgradError(Code.LINK_FULL, detail)
