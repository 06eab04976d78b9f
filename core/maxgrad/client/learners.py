"""The `Client`'s methods for a course's learners, their sessions and their results."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from maxgrad.client.calls import Calls, body_of, course_path, once, path_of, query_of
from maxgrad.contract.course_report import CourseReport
from maxgrad.contract.course_roster import (
    CourseOverview,
    Enrolled,
    EnrolmentReceipt,
    Learner,
    LearnerDetail,
    LearnerPage,
)
from maxgrad.contract.course_session import AnswerReply, OpenedSession, Session, SessionKind
from maxgrad.contract.course_step import Sent


class LearnerMethods(Calls):
    def enrol(self, course_id: str, learners: Sequence[str | Mapping[str, Any]]) -> list[Enrolled]:
        """Each is an id, or has it as `learner` beside `name`, `cohort` and so on."""
        body = body_of(learners=[{"learner": it} if isinstance(it, str) else it for it in learners])
        path = course_path(course_id, "learners")
        return self._transport.ask(EnrolmentReceipt, "POST", path, json=body).learners

    def change_learner(self, course_id: str, learner: str, **changes: Any) -> LearnerDetail:
        """For example `extra_attempts=1`, `revoke="Had help"` or `new_link=True`."""
        path = course_path(course_id, "learners", learner)
        return self._transport.ask(LearnerDetail, "PATCH", path, json=changes)

    def come_back(self, link_id: str, code: str) -> OpenedSession:
        path = path_of("learn", link_id, "return")
        return self._transport.ask(OpenedSession, "POST", path, json={"code": code})

    def start_session(
        self, course_id: str, learner: str, *, idempotency_key: str | None = None, **fields: Any
    ) -> OpenedSession:
        """Send the learner its `url`. Or take it in code, with its `token` as a Client's key."""
        path, body = course_path(course_id, "sessions"), {"learner": learner, **fields}
        headers = once(idempotency_key)
        return self._transport.ask(OpenedSession, "POST", path, json=body, headers=headers)

    def session(self, session_id: str) -> Session:
        return self._transport.ask(Session, "GET", path_of("sessions", session_id))

    def answer(
        self,
        session_id: str,
        step: int,
        answer: Sent | list[dict[str, Any]],
        milliseconds: int | None = None,
    ) -> AnswerReply:
        path = path_of("sessions", session_id, "answers")
        body = body_of(step=step, answer=answer, milliseconds=milliseconds)
        return self._transport.ask(AnswerReply, "POST", path, json=body)

    def change_phase(self, session_id: str, phase: str) -> Session:
        """To one of the session's `choices`."""
        path = path_of("sessions", session_id, "phase")
        return self._transport.ask(Session, "POST", path, json={"phase": phase})

    def give_consent(self, session_id: str) -> Session:
        return self._transport.ask(Session, "POST", path_of("sessions", session_id, "consent"))

    def next_session(self, session_id: str, kind: SessionKind | None = None) -> OpenedSession:
        """More practice (`practice`), a retest (`exam`) or a refresher (`full`)."""
        path = path_of("sessions", session_id, "next")
        return self._transport.ask(OpenedSession, "POST", path, json={"kind": kind})

    def overview(self, course_id: str, **filters: str) -> CourseOverview:
        path = course_path(course_id, "overview")
        return self._transport.ask(CourseOverview, "GET", path, params=filters)

    def learners(self, course_id: str, **filters: Any) -> Iterator[Learner]:
        """The roster, by `status`, `cohort`, `changed_since`, `q` or `in_doubt`."""
        for page in self._pages(LearnerPage, course_path(course_id, "learners"), **filters):
            yield from page.learners

    def learner(self, course_id: str, learner: str) -> LearnerDetail:
        return self._transport.ask(
            LearnerDetail, "GET", course_path(course_id, "learners", learner)
        )

    def erase_learner(self, course_id: str, learner: str) -> None:
        self._transport.send("DELETE", course_path(course_id, "learners", learner))

    def report(
        self, course_id: str, *, cohort: str | None = None, difference: float | None = None
    ) -> CourseReport:
        query = query_of(cohort=cohort, difference=difference)
        return self._transport.ask(
            CourseReport, "GET", course_path(course_id, "report"), params=query
        )

    def export_course(self, course_id: str, format: str, *, cohort: str | None = None) -> bytes:
        """A CSV file: `learners` or `trials`."""
        path = course_path(course_id, "export")
        return self._transport.send(
            "GET", path, params=query_of(format=format, cohort=cohort)
        ).content
