"""The `Client`'s methods for correcting a course, and for browsing images."""

import time
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from maxgrad.client.calls import Calls, course_path, once, path_of
from maxgrad.client.errors import RequestRefused
from maxgrad.contract.course import Course
from maxgrad.contract.course_roster import Regraded
from maxgrad.contract.course_version import (
    BrowsedImage,
    CourseVersion,
    ImagePage,
    RevisionPreview,
    VersionList,
)

_WAIT = {"Prefer": "wait=30"}


class VersionMethods(Calls):
    def revise_course(
        self,
        course_id: str,
        *,
        wait: bool = True,
        idempotency_key: str | None = None,
        **changes: Any,
    ) -> Course:
        """Make the next version. `changes` are the fields of POST /courses/<id>/revise.

        With `wait`, it returns once no revision is `pending`, and raises if this one failed.
        """
        path, body = course_path(course_id), to_jsonable_python(changes)
        headers = once(idempotency_key)
        course = self._transport.ask(Course, "POST", f"{path}/revise", json=body, headers=headers)
        while wait and course.pending:
            asked = time.monotonic()
            course = self._transport.ask(Course, "GET", path, headers=_WAIT)
            if course.pending:  # a busy service answers at once instead of waiting
                time.sleep(max(asked + 1 - time.monotonic(), 0))
        if wait and (error := course.error):
            raise RequestRefused(error.code, error.detail, error.status)
        return course

    def preview_revision(self, course_id: str, **changes: Any) -> Regraded:
        """Whom `revise_course` would affect."""
        path, body = f"{course_path(course_id)}/revise/preview", to_jsonable_python(changes)
        return self._transport.ask(RevisionPreview, "POST", path, json=body).regraded

    def cancel_revision(self, course_id: str) -> Course:
        return self._transport.ask(Course, "POST", f"{course_path(course_id)}/revise/cancel")

    def versions(self, course_id: str) -> list[CourseVersion]:
        """Oldest first."""
        path = f"{course_path(course_id)}/versions"
        return self._transport.ask(VersionList, "GET", path).versions

    def course_images(self, course_id: str, label: str | None = None) -> Iterator[BrowsedImage]:
        return self._images(course_path(course_id), label)

    def job_images(self, job_id: str, label: str | None = None) -> Iterator[BrowsedImage]:
        """All that the job used. One whose picture could not be made has no `image_url`."""
        return self._images(path_of("jobs", job_id), label)

    def _images(self, path: str, label: str | None) -> Iterator[BrowsedImage]:
        query, cursor = {} if label is None else {"label": label}, "0"
        while cursor:
            params = query | {"cursor": cursor}
            page = self._transport.ask(
                ImagePage, "GET", f"{path}/images", params=params, headers=_WAIT
            )
            yield from page.images
            cursor = page.next_cursor or ""
