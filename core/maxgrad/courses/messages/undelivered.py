"""What a course's owner sees of its undelivered messages, and can do about them."""

from dataclasses import dataclass

from sqlalchemy import func, select, update

from maxgrad.contract.codes import Code
from maxgrad.contract.course_message import UndeliveredMessage
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.messages.saving import send_again
from maxgrad.courses.messages.tables import IS_HELD_BACK, IS_WAITING, messages
from maxgrad.courses.tables import learners
from maxgrad.jobs.outbox import WEBHOOK
from maxgrad.storage.database import Database


@dataclass(frozen=True)
class Undelivered:
    database: Database

    def page(
        self, course: str, limit: int, cursor: int | None
    ) -> tuple[list[UndeliveredMessage], int, int | None]:
        """Oldest first; how many there are on all pages; and the next page's cursor."""
        theirs = (messages.c.course == course, IS_WAITING)
        who = (learners.c.id.label("learner_id"), learners.c.name)
        query = (
            select(messages, *who, IS_HELD_BACK.label("is_held_back"))
            .outerjoin(learners, learners.c.number == messages.c.learner)
            .where(*theirs, messages.c.number > (cursor or 0))
        )
        with self.database.read() as connection:
            rows = connection.execute(query.order_by(messages.c.number).limit(limit + 1)).all()
            total = connection.scalar(select(func.count()).where(*theirs))
        found = [
            UndeliveredMessage(
                id=row.id,
                kind="callback" if row.kind == WEBHOOK else "grade",
                learner=row.learner_id,
                name=row.name,
                created_at=row.created_at,
                tries=row.tries,
                error=row.error,
                next_try_at=None if row.is_held_back else max(row.due_at, row.created_at),
            )
            for row in rows[:limit]
        ]
        return found, total or 0, rows[limit - 1].number if len(rows) > limit else None

    def count(self) -> int:
        """Of all courses."""
        if not self.database.exists:
            return 0
        with self.database.read() as connection:
            return connection.scalar(select(func.count()).where(IS_WAITING)) or 0

    def send_again(self, course: str) -> None:
        with self.database.write() as connection:
            send_again(connection, course)

    def discard(self, course: str, message_id: str) -> None:
        """The learner's later messages then go without it."""
        this = update(messages).filter_by(course=course, id=message_id).where(IS_WAITING)
        with self.database.write() as connection:
            done = this.values(body=None, due_at=None, error=None)
            if message_id.isprintable() and connection.execute(done).rowcount:
                return
        detail = "This course has no such message waiting. It may have just been delivered."
        raise MaxgradError(Code.NOT_FOUND, detail)
