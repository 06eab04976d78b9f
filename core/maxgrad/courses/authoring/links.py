"""Shared links for learners and for viewers, and the limits on them."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from redis import Redis, RedisError
from sqlalchemy import Connection, insert, select, update

from maxgrad.contract.codes import Code
from maxgrad.contract.course_link import LinkRequest, LinkRole
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.tables import links
from maxgrad.player.catalogues import check_language
from maxgrad.storage.database import Database

VIEWER_PREFIX = "mgv_"  # before a viewer link's id, this makes its token

_ID_BYTES = 12  # shorter than a session's id, which is how /learn/<id> tells them apart


class LinkRecord(NamedTuple):
    """A row of `links`."""

    id: str
    course: str
    created_at: float
    learners: int
    max_learners: int
    is_revoked: bool
    role: LinkRole
    cohort: str | None
    language: str | None

    def check_live(self) -> None:
        if self.is_revoked:
            detail = "This link was revoked. Ask the person who sent it for a new one."
            raise MaxgradError(Code.LINK_REVOKED, detail)

    def check_room(self) -> None:
        if self.learners >= self.max_learners:
            raise _full()


@dataclass(frozen=True)
class Links:
    database: Database
    redis: Redis
    requests_per_minute: int

    def create(self, course_id: str, request: LinkRequest) -> LinkRecord:
        link = LinkRecord(
            id=secrets.token_hex(_ID_BYTES),
            course=course_id,
            created_at=time.time(),
            learners=0,
            max_learners=request.max_learners,
            is_revoked=False,
            role=request.role,
            cohort=request.cohort,
            language=request.language and check_language(request.language),
        )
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

    def find(self, link_id: str, role: LinkRole) -> LinkRecord:
        """It may have been revoked."""
        with self.database.read() as connection:
            query = select(links).filter_by(id=link_id, role=role)
            row = connection.execute(query).first() if link_id.isalnum() else None
        if row is None:
            detail = "This link leads to no course. Check that it is whole, or ask for a new one."
            raise MaxgradError(Code.UNKNOWN_LINK, detail)
        return LinkRecord._make(row)

    def count_request(self, link: LinkRecord, address: str) -> None:
        """Each address has its own count, so that one client cannot shut the others out."""
        key, requests = f"maxgrad:link-requests:{link.id}:{address}", 0
        with suppress(RedisError):  # without Redis, only the limit on learners holds
            together = self.redis.pipeline()
            together.set(key, 0, ex=60, nx=True)
            together.incr(key)
            _, requests = together.execute()
        if requests > self.requests_per_minute:
            detail = (
                f"This link has had over {self.requests_per_minute:,} requests from your network "
                "in a minute. Try again shortly."
            )
            raise MaxgradError(Code.RATE_LIMITED, detail)


def take_place(connection: Connection, link_id: str) -> None:
    """With a learner's first answer: a join that never answers holds no place."""
    has_room = update(links).where(links.c.id == link_id, links.c.learners < links.c.max_learners)
    if not connection.execute(has_room.values(learners=links.c.learners + 1)).rowcount:
        raise _full()


def _full() -> MaxgradError:
    detail = (
        "This link has all the learners that it allows. Ask the person who sent it for a new one."
    )
    return MaxgradError(Code.LINK_FULL, detail)
