"""From a request and its jobs to a course that is being prepared."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import delete, insert
from sqlalchemy.exc import IntegrityError

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.course import FIXED_EXAM_SIZE, MAX_PRACTICE, Arm, CourseRequest
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.guide import Guide
from maxgrad.contract.result import TeachResult
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.authoring.editing import merged_guide
from maxgrad.courses.authoring.fitness import with_known_classes
from maxgrad.courses.authoring.preparation import BankOrder, Preparation, remove_course_files
from maxgrad.courses.authoring.tables import waiting
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.tables import courses
from maxgrad.courses.upkeep.tables import removals
from maxgrad.datasets.text import listed
from maxgrad.jobs.files import load_bundle
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.record import Idempotency, JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store

_ABANDONED_SECONDS = 3600  # files whose course has not appeared by then are removed
_DEFAULT_PRACTICE_PER_CLASS = 10


@dataclass(frozen=True)
class Publisher:
    database: Database
    store: Store
    repository: JobRepository
    catalog: Catalog
    stored: StoredBytes

    def replay(self, owner: str, idempotency: Idempotency | None) -> CourseRecord | None:
        if idempotency is None:
            return None
        if course := self.catalog.made_with_key(owner, idempotency.key_digest):
            check_same_body(course.body_digest, idempotency)
        return course

    def publish(
        self, owner: str, request: CourseRequest, idempotency: Idempotency | None = None
    ) -> CourseRecord:
        arms = request.study.arms if request.study else []
        job_ids = dict.fromkeys([request.job, *(arm.job for arm in arms if arm.job)])
        jobs = [publishable_job(self.repository, owner, job_id) for job_id in job_ids]
        results = {job.id: load_bundle(self.store, job.bundle or "").result for job in jobs}
        _check_same_dataset(results)
        for result in results.values():
            result.dataset.check_learners_may_see()
        self.stored.check(owner)
        course = CourseRecord(
            id=secrets.token_hex(16),
            owner=owner,
            created_at=time.time(),
            rules=_with_defaults(request, results),
            secret=secrets.token_hex(32),
            body_digest=idempotency.body_digest if idempotency else None,
            warnings=_overruled(request),
        )
        self._request_bank(course, jobs)
        try:
            self._insert(course, idempotency.key_digest if idempotency else None)
        except IntegrityError:  # the same key, sent twice at once
            remove_course_files(self.repository, self.store, course.id)
            if earlier := self.replay(owner, idempotency):
                return earlier
            raise
        return course

    def _request_bank(self, course: CourseRecord, jobs: list[JobRecord]) -> None:
        rules = course.rules
        with self.database.write() as connection:  # first, in case this process dies midway
            due_at = course.created_at + _ABANDONED_SECONDS
            connection.execute(insert(removals).values(course=course.id, due_at=due_at))
        # Outside a study the tutor may change later, so practice always goes beyond the lesson.
        tutors = course.tutors if rules.study else {rules.tutor, "adaptive"}
        order = BankOrder(tutors=sorted(tutors), exam=rules.exam, is_study=bool(rules.study))
        Preparation.of(self.store, course.id, course.id).start(self.repository, jobs, order)

    def _insert(self, course: CourseRecord, key_digest: str | None) -> None:
        row = insert(courses).values(
            id=course.id,
            owner=course.owner,
            job=course.rules.job,
            key_digest=key_digest,
            revision=0,
            record=course.model_dump_json(),
            enrolled=0,
        )
        with self.database.write() as connection:
            connection.execute(row)
            connection.execute(insert(waiting).values(course=course.id))
            connection.execute(delete(removals).where(removals.c.course == course.id))


def publishable_job(repository: JobRepository, owner: str, job_id: str) -> JobRecord:
    job = repository.get(job_id)
    if job is None or job.owner != owner or job.is_hidden:
        detail = f"There is no job '{job_id}' to publish; it may have expired or been deleted."
        raise MaxgradError(Code.UNKNOWN_JOB, detail, 422)
    if job.bundle is None:
        detail = f"Job '{job_id}' is {job.status}. Publish a job that has succeeded."
        raise MaxgradError(Code.NO_RESULT, detail)
    return job


def check_same_body(body_digest: str | None, idempotency: Idempotency) -> None:
    if body_digest != idempotency.body_digest:
        detail = "This Idempotency-Key came with another body. Use a new key for a new request."
        raise MaxgradError(Code.IDEMPOTENCY_KEY_REUSED, detail)


def _check_same_dataset(results: Mapping[str, TeachResult]) -> None:
    if len(tasks := {result.task for result in results.values()}) > 1:
        detail = f"The arms' jobs have different tasks, {listed(sorted(tasks))}. Give them one."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    (first_id, first), *others = ((job_id, result.dataset) for job_id, result in results.items())
    for job_id, other in others:
        digests = {first.digest, other.digest} - {None}  # an older release's job has none
        if first.classes != other.classes or len(digests) > 1:
            part = "images or labels" if first.classes.keys() == other.classes.keys() else "classes"
            detail = (
                f"Jobs '{first_id}' and '{job_id}' have different {part}, so the arms cannot "
                "share one exam. Run every arm's job on the same dataset."
            )
            raise MaxgradError(Code.INVALID_REQUEST, detail)


def _overruled(request: CourseRequest) -> list[Notice]:
    exam = request.exam
    if not (request.study and "attempts" in exam.model_fields_set and exam.attempts > 1):
        return []
    detail = f"A study's exam is taken once, so 'exam.attempts' is 1, not {exam.attempts}."
    return [Notice(code="one_attempt", detail=detail)]


def _with_defaults(request: CourseRequest, results: Mapping[str, TeachResult]) -> CourseRequest:
    result = results[request.job]
    exam = with_known_classes(request.exam, list(result.dataset.classes))
    filled: dict[str, object] = {
        "guide": merged_guide(result.guide or Guide(), request.guide or Guide()),
        "exam": exam,
    }
    if "max_practice" not in request.model_fields_set:  # the default must cut no lesson short
        lessons = [len(other.teaching_set) for other in results.values()]
        per_class = _DEFAULT_PRACTICE_PER_CLASS * len(result.dataset.classes)
        filled["max_practice"] = min(max(request.max_practice, per_class, *lessons), MAX_PRACTICE)
    if study := request.study:
        shared = request.model_dump(include={"job", "tutor", "feedback"})
        arms = [Arm(**shared | arm.model_dump(exclude_none=True)) for arm in study.arms]
        seed = secrets.randbits(32) if study.seed is None else study.seed
        filled["study"] = study.model_copy(update={"arms": arms, "seed": seed})
        filled["exam"] = exam.model_copy(
            update={"attempts": 1, "size": exam.size or FIXED_EXAM_SIZE}
        )
    return request.model_copy(update=filled)
