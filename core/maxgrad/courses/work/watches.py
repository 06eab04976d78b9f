"""The Label Studio projects that a course watches, and giving them gold tasks."""

import random
import secrets
import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, delete, func, insert, select, update

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.work import GoldReceipt, GoldRequest, Watch, WatchError, WatchRequest
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.results.answer_counts import tally
from maxgrad.courses.work import gold
from maxgrad.courses.work.annotations import ClassQuestion, read_setup
from maxgrad.courses.work.checks import Checks
from maxgrad.courses.work.tables import checks, gold_tasks, watches
from maxgrad.datasets.text import clean_label
from maxgrad.outgoing.label_studio import Project
from maxgrad.settings import Settings
from maxgrad.storage.database import Database, insert_new

MOST_WATCHES = 50

_SHOWN = ("id", "title", "created_at", "last_success_at", "gold_tasks", "checks")
_MORE = (
    "Spare images are set aside when a course with one class an image is published. For more, "
    "publish a job with more images, or mark tasks in Label Studio as ground truth."
)


@dataclass(frozen=True)
class Watches:
    database: Database
    checks: Checks
    settings: Settings

    def start(self, course: CourseRecord, request: WatchRequest, origin: str) -> tuple[Watch, bool]:
        """The watch, and whether it is new. The project is asked first, so a fault shows now."""
        bank = self.checks.bank(course)
        with Project(request.url, request.token, self.settings, guarded=True) as project:
            setup = read_setup(project)
        ClassQuestion.of(setup, bank)
        key, id = {"course": course.id, "project": project.url}, secrets.token_hex(8)
        title = clean_label(setup.title or "")
        fresh = {"token": request.token, "origin": origin, "title": title, "due_at": 0}
        new = {"id": id, "created_at": time.time(), "read_until": 0}
        with self.database.write() as connection:
            connection.execute(insert_new(connection, watches).values(**key, **fresh, **new))
            connection.execute(update(watches).filter_by(**key).values(fresh))
            count = select(func.count()).select_from(watches).filter_by(course=course.id)
            if connection.execute(count).scalar_one() > MOST_WATCHES:
                detail = f"A course can watch {MOST_WATCHES} projects. Stop one of its watches."
                raise MaxgradError(Code.LIMIT_EXCEEDED, detail)
        [watch] = self._shown(**key)
        return watch, watch.id == id

    def of_course(self, course: CourseRecord) -> list[Watch]:
        return self._shown(course=course.id)

    def stop(self, course: CourseRecord, watch_id: str) -> None:
        """Its checks stay, and so do its gold tasks."""
        watch = self._find(course, watch_id)
        with self.database.write() as connection:
            connection.execute(delete(watches).filter_by(id=watch.id))

    def add_gold(self, course: CourseRecord, watch_id: str, request: GoldRequest) -> GoldReceipt:
        """Up to `count` in all, so that a request which broke off can be sent again."""
        watch, bank = self._find(course, watch_id), self.checks.bank(course)
        there = self._gold_images(watch)
        wanted = max(request.count - sum(not bank.images[it].is_struck for it in there), 0)
        with Project(watch.project, watch.token, self.settings, guarded=True) as project:
            setup = read_setup(project)
            question = ClassQuestion.of(setup, bank)
            confused = tally(self.database, course.id, bank).confusions
            spare = gold.choose_gold(bank, set(question.classes.values()), confused)
            if not spare:
                raise MaxgradError(Code.INVALID_REQUEST, f"This course has no spare image. {_MORE}")
            chosen = [image for image in spare if image not in there][:wanted]
            added, others = 0, gold.other_data(project, setup, question)
            for image in random.sample(chosen, len(chosen)):  # or their order tells their classes
                if image not in self._gold_images(watch):  # the request may be running twice
                    url = bank.images[image].image_url
                    picture = self.checks.catalog.picture(course, url)
                    task = gold.add_task(project, question, next(others), url, picture)
                    row = {"course": course.id, "project": watch.project, "image": image}
                    with self.database.write() as connection:
                        connection.execute(insert(gold_tasks).values(task=task, **row))
                    added += 1
            warnings = [] if request.keep_order else gold.mix_in(project, setup)
        if len(chosen) < wanted:
            detail = f"The course had only {len(chosen)} more spare images. {_MORE}"
            warnings.append(Notice(code="few_spare_images", detail=detail))
        return GoldReceipt(added=added, watch=self._shown(id=watch.id)[0], warnings=warnings)

    def _gold_images(self, watch: Row[Any]) -> set[int]:
        query = select(gold_tasks.c.image).filter_by(course=watch.course, project=watch.project)
        with self.database.read() as connection:
            return set(connection.scalars(query))

    def _find(self, course: CourseRecord, watch_id: str) -> Row[Any]:
        query = select(watches).filter_by(course=course.id, id=watch_id)
        with self.database.read() as connection:
            if watch_id.isalnum() and (row := connection.execute(query).first()):
                return row
        raise MaxgradError(Code.UNKNOWN_WATCH, "This course has no such watch.")

    def _shown(self, **which: str) -> list[Watch]:
        counts = [
            select(func.count())
            .where(table.c.course == watches.c.course, table.c.project == watches.c.project)
            .scalar_subquery()
            .label(table.name)
            for table in (gold_tasks, checks)
        ]
        query = select(watches, *counts).filter_by(**which).order_by(watches.c.created_at)
        with self.database.read() as connection:
            rows = connection.execute(query).mappings().all()
        return [
            Watch(
                **{name: row[name] for name in _SHOWN},
                url=row["project"],
                last_error=row["last_error"] and WatchError.model_validate_json(row["last_error"]),
            )
            for row in rows
        ]
