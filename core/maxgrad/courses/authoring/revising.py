"""Making a course's next version: at once from its bank, or through a worker from a job."""

import secrets
import time
from dataclasses import dataclass

from maxgrad.contract.codes import Code
from maxgrad.contract.course_version import CourseRevision
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog, Update
from maxgrad.courses.authoring.corrections import corrected, renamed
from maxgrad.courses.authoring.fitness import with_known_classes
from maxgrad.courses.authoring.forecast import forecast_bank, missing_images
from maxgrad.courses.authoring.next_version import next_version, revised_exam
from maxgrad.courses.authoring.preparation import BankOrder, Preparation
from maxgrad.courses.authoring.publishing import check_same_body, publishable_job
from maxgrad.courses.authoring.versions import body_sent_with, version_update
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord, PendingRevision
from maxgrad.datasets.text import listed
from maxgrad.jobs.files import load_bundle, load_request
from maxgrad.jobs.record import Idempotency, JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store


@dataclass(frozen=True)
class Reviser:
    database: Database
    store: Store
    repository: JobRepository
    catalog: Catalog

    def revise(
        self, course: CourseRecord, revision: CourseRevision, idempotency: Idempotency | None = None
    ) -> CourseRecord:
        """The course at its next version, or else with the revision `pending`."""
        started: list[Preparation] = []

        def change(course: CourseRecord) -> Update:
            if idempotency and self._is_repeat(course, idempotency):
                return Update(course)
            _check_none_pending(course)
            job, new = self._checked(course, revision)
            if job is None:
                old = self.catalog.bank(course)
                return version_update(course, revision, old, new, idempotency, time.time())
            started.append(Preparation.of(self.store, course.id, secrets.token_hex(16)))
            started[-1].start(self.repository, [job], self._order(course, revision, new))
            pending = PendingRevision(
                id=started[-1].id,
                created_at=time.time(),
                changes=revision.model_dump(mode="json", exclude_unset=True),
                idempotency=idempotency,
            )
            return Update(course.model_copy(update={"pending": pending, "error": None}))

        try:
            course = self.catalog.update(course.id, change)
        finally:
            for preparation in started:
                if not (course.pending and course.pending.id == preparation.id):
                    preparation.end(self.repository)
        return course

    def preview(self, course: CourseRecord, revision: CourseRevision) -> Bank:
        """The labels that the course would have. It refuses whatever `revise` would."""
        return self._checked(course, revision)[1]

    def cancel(self, course: CourseRecord) -> CourseRecord:
        """Drop the pending revision, unless it has just been made."""
        if (pending := course.pending) is None:
            return course

        def change(course: CourseRecord) -> Update:
            return Update(
                course.model_copy(update={"pending": None} if course.pending == pending else {})
            )

        course = self.catalog.update(course.id, change)
        if pending.id not in course.drawing:
            Preparation.of(self.store, course.id, pending.id).end(self.repository)
        return course

    def _is_repeat(self, course: CourseRecord, idempotency: Idempotency) -> bool:
        if body_digest := body_sent_with(self.database, course, idempotency.key_digest):
            check_same_body(body_digest, idempotency)
        return body_digest is not None

    def _checked(
        self, course: CourseRecord, revision: CourseRevision
    ) -> tuple[JobRecord | None, Bank]:
        """The job that the revision needs, if any, and the next bank as far as it is known."""
        old = self.catalog.bank(course)
        _check_allowed(course, revision)
        bank, job = renamed(old, revision.class_names), None
        if revision.job or missing_images(bank, revision):
            job = self._job(course, revision, bank)
            bundle = load_bundle(self.store, job.bundle or "")
            bank = forecast_bank(bank, revision, bundle, load_request(self.store, job.id).dataset)
        bank = corrected(bank, revision)
        if job is None:  # a worker may add exam images, so its bank is judged when it is there
            next_version(course, revision, old, bank, "")
        return job, bank

    def _job(self, course: CourseRecord, revision: CourseRevision, bank: Bank) -> JobRecord:
        try:
            return publishable_job(self.repository, course.owner, revision.job or course.rules.job)
        except MaxgradError as error:
            if revision.job or error.code != Code.UNKNOWN_JOB:
                raise
        detail = (
            f"The course has no image {listed(missing_images(bank, revision))}, and its job is "
            "gone. Run a job on a dataset that has it, and name that job in 'job'."
        )
        raise MaxgradError(Code.UNKNOWN_IMAGE, detail, 422)

    def _order(self, course: CourseRecord, revision: CourseRevision, expected: Bank) -> BankOrder:
        old = self.catalog.bank(course)
        names = dict(zip(old.classes, expected.classes, strict=False))
        return BankOrder(
            tutors=["adaptive", revision.tutor or course.rules.tutor],
            exam=with_known_classes(revised_exam(course, revision, names), expected.classes),
            base=course.bank_folder,
            class_names=revision.class_names,
            takes_lesson=revision.job is not None,
            include=missing_images(old, revision),
        )


def _check_allowed(course: CourseRecord, revision: CourseRevision) -> None:
    given = {name for name, value in revision if value}
    if not given:
        detail = "This revision changes nothing. Give a field such as 'relabel' or 'exclude'."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    if course.rules.study and (others := sorted(given - {"exclude"})):
        detail = (
            "Everyone in a study must be taught and tested alike, so it can only strike images, "
            f"with 'exclude'. To change {listed(others)}, publish a new study."
        )
        raise MaxgradError(Code.STUDY_IS_FIXED, detail)


def _check_none_pending(course: CourseRecord) -> None:
    if course.pending:
        detail = (
            f"Version {course.version + 1} is still being prepared. Send this again once the "
            "course has no 'pending', or cancel that revision."
        )
        raise MaxgradError(Code.REVISION_PENDING, detail)
