"""The `Client`'s methods for courses. Keywords are the fields of each route's body."""

import math
import time
from collections.abc import Iterator
from typing import Any

from maxgrad.client.calls import Calls, body_of, course_path, once
from maxgrad.client.errors import RequestRefused
from maxgrad.contract.codes import Code
from maxgrad.contract.course import Course, CoursePage, CourseStatus
from maxgrad.contract.course_link import Link, LinkList
from maxgrad.contract.course_message import UndeliveredMessage, UndeliveredPage
from maxgrad.contract.errors import MaxgradError

_WAIT_SECONDS = 30


class CourseMethods(Calls):
    def publish(
        self, job_id: str, *, wait: bool = True, idempotency_key: str | None = None, **fields: Any
    ) -> Course:
        """Make a course of a job that has succeeded. With `wait`, return it once it is ready."""
        body, headers = body_of(job=job_id, **fields), once(idempotency_key)
        course = self._transport.ask(Course, "POST", "/courses", json=body, headers=headers)
        return self.wait_for_course(course.id) if wait else course

    def wait_for_course(self, course_id: str, *, timeout: float | None = None) -> Course:
        """Raises the course's `error` if it could not be prepared."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while True:
            asked = time.monotonic()
            course = self.course(course_id, wait=int(min(_WAIT_SECONDS, deadline - asked)))
            if course.error and course.status is CourseStatus.FAILED:
                raise RequestRefused(course.error.code, course.error.detail, course.error.status)
            if course.status is not CourseStatus.PREPARING:
                return course
            if time.monotonic() >= deadline:
                detail = f"Course {course_id} is still being prepared. Wait for it again."
                raise MaxgradError(Code.WAIT_TIMED_OUT, detail)
            # A busy service answers at once instead of waiting.
            time.sleep(max(min(asked + 1, deadline) - time.monotonic(), 0))

    def course(self, course_id: str, *, wait: int = 0) -> Course:
        headers = {"Prefer": f"wait={wait}"} if wait > 0 else {}
        return self._transport.ask(Course, "GET", course_path(course_id), headers=headers)

    def courses(self) -> Iterator[Course]:
        """Newest first."""
        for page in self._pages(CoursePage, "/courses"):
            yield from page.courses

    def change_course(self, course_id: str, **changes: Any) -> Course:
        """For example `status="closed"`, or `guide={"title": "Moths"}`."""
        return self._transport.ask(Course, "PATCH", course_path(course_id), json=body_of(**changes))

    def delete_course(self, course_id: str) -> None:
        self._transport.send("DELETE", course_path(course_id))

    def create_link(self, course_id: str, **fields: Any) -> Link:
        return self._transport.ask(Link, "POST", course_path(course_id, "links"), json=fields)

    def links(self, course_id: str) -> list[Link]:
        return self._transport.ask(LinkList, "GET", course_path(course_id, "links")).links

    def revoke_link(self, course_id: str, link_id: str) -> None:
        self._transport.send("DELETE", course_path(course_id, "links", link_id))

    def undelivered_messages(self, course_id: str) -> Iterator[UndeliveredMessage]:
        """Callbacks and grades, oldest first."""
        for page in self._pages(UndeliveredPage, course_path(course_id, "messages")):
            yield from page.messages

    def resend_messages(self, course_id: str) -> None:
        self._transport.send("POST", course_path(course_id, "resend"))

    def discard_message(self, course_id: str, message_id: str) -> None:
        self._transport.send("DELETE", course_path(course_id, "messages", message_id))
