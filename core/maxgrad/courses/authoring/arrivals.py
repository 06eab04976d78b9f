"""Taking what a worker has prepared into its course.

Workers never write SQL, so this is done by whoever asks for the course next, or by a chore.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from redis import RedisError

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Kind
from maxgrad.contract.course import CourseStatus
from maxgrad.contract.course_version import CourseRevision
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog, Update, new_bank_folder
from maxgrad.courses.authoring.corrections import corrected
from maxgrad.courses.authoring.fitness import check_control, with_bank
from maxgrad.courses.authoring.preparation import Preparation
from maxgrad.courses.authoring.versions import version_update
from maxgrad.courses.bank import Bank, load_bank
from maxgrad.courses.course_record import CourseRecord, PendingRevision
from maxgrad.jobs.repository import JobRepository
from maxgrad.storage.store import Store


@dataclass(frozen=True)
class Arrivals:
    store: Store
    repository: JobRepository
    catalog: Catalog

    def take_all(self) -> None:
        for course in self.catalog.waiting():
            with suppress(MaxgradError):  # one course's fault must not hold up the others
                self.take(course)

    def take(self, course: CourseRecord) -> CourseRecord:
        """The course as it stands now. A ready one is given even while Redis is away."""
        if not course.is_waiting:
            return course
        try:
            after = self.catalog.update(course.id, self._arrived)
            for id in _preparations(course) - _preparations(after):
                Preparation.of(self.store, course.id, id).end(self.repository)
        except RedisError:
            if course.status is CourseStatus.PREPARING:
                raise
            return self.catalog.find(course.id)
        return after

    def _arrived(self, course: CourseRecord) -> Update:
        is_first = course.status is CourseStatus.PREPARING
        if not (id := course.id if is_first else course.pending and course.pending.id):
            return self._with_heatmaps(course)
        outcome = Preparation.of(self.store, course.id, id).outcome(self.repository)
        if outcome is None:
            return Update(course)
        if isinstance(outcome, MaxgradError):
            return Update(_failed(course, outcome))
        bank = load_bank(self.store, outcome)
        drawing = course.model_copy(update={"drawing": (*course.drawing, id)})
        try:
            if course.pending:
                return self._revised(drawing, course.pending, bank)
            check_control(course, bank)
            ready = with_bank(drawing, bank, outcome)
            return Update(ready.model_copy(update={"status": CourseStatus.READY}))
        except MaxgradError as error:
            if error.kind is not Kind.REQUEST:
                raise
            return Update(_failed(course, error, bank.contents.warnings))

    def _revised(self, course: CourseRecord, pending: PendingRevision, prepared: Bank) -> Update:
        revision = CourseRevision.model_validate(pending.changes)
        old, new = self.catalog.bank(course), corrected(prepared, revision)
        return version_update(course, revision, old, new, pending.idempotency, time.time())

    def _with_heatmaps(self, course: CourseRecord) -> Update:
        jobs = {id: self.repository.get(id) for id in course.drawing}
        going = tuple(id for id, job in jobs.items() if job and not job.status.is_final)
        ended = (Preparation.of(self.store, course.id, id) for id in jobs if id not in going)
        drawn = {id: it for preparation in ended for id, it in preparation.heatmaps().items()}
        course = course.model_copy(update={"drawing": going})
        if not drawn:
            return Update(course)
        bank = self.catalog.bank(course)
        images = list(bank.images)
        for id, index in {image.id: index for index, image in enumerate(images)}.items():
            if (it := drawn.get(id)) and it.url and it.label == images[index].label:
                images[index] = replace(images[index], heatmap_url=it.url)
        bank = Bank(bank.contents.model_copy(update={"images": tuple(images)}), bank.features)
        return Update(course.model_copy(update={"bank_folder": new_bank_folder(course)}), bank)


def _failed(
    course: CourseRecord, error: MaxgradError, causes: Sequence[Notice] = ()
) -> CourseRecord:
    if course.pending:
        return course.model_copy(update={"pending": None, "error": error.problem})
    warnings = [*course.warnings, *causes]
    return course.model_copy(
        update={"status": CourseStatus.FAILED, "error": error.problem, "warnings": warnings}
    )


def _preparations(course: CourseRecord) -> set[str]:
    first = [course.id] if course.status is CourseStatus.PREPARING else []
    return {*first, *course.drawing, *([course.pending.id] if course.pending else [])}
