"""Turning what is new in each watched project into checks."""

import logging
import random
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Row, delete, select, union, update

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.work import WatchError
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.work.annotations import ClassQuestion, Task, parsed, read_setup
from maxgrad.courses.work.checks import Checks
from maxgrad.courses.work.saving import Given, remove_checks, save_checks
from maxgrad.courses.work.slipping import flag_slips
from maxgrad.courses.work.tables import checks, gold_tasks, watches
from maxgrad.outgoing.label_studio import Project, task_filter
from maxgrad.settings import Settings

log = logging.getLogger(__name__)

PAUSE_SECONDS = 10
_LEASE_SECONDS = 30  # after that, another process takes over from one that died
_SETTLING_SECONDS = 5  # a change is stamped before it is saved, so recent ones are read twice
_MOST_AT_ONCE = 64
_LOOKED_UP_A_POLL = 100


class Poller:
    def __init__(self, checks: Checks, settings: Settings) -> None:
        self._database = checks.database
        self._checks = checks
        self._settings = settings
        self._threads: dict[str, threading.Thread] = {}

    def poll_due(self) -> None:
        """Returns at once. Each poll has a thread, so a tool that hangs delays only itself."""
        self._threads = {id: thread for id, thread in self._threads.items() if thread.is_alive()}
        now = time.time()
        is_due = (watches.c.due_at <= now) & watches.c.id.not_in(self._threads)
        query = select(watches.c.id).where(is_due).order_by(watches.c.due_at)
        with self._database.read() as connection:
            due = connection.scalars(query.limit(_MOST_AT_ONCE - len(self._threads))).all()
        for id in due:
            take = update(watches).filter_by(id=id).where(is_due)
            with self._database.write() as connection:
                if not connection.execute(take.values(due_at=now + _LEASE_SECONDS)).rowcount:
                    continue
            self._threads[id] = threading.Thread(target=self._try_to_poll, args=[id], daemon=True)
            self._threads[id].start()

    def poll(self, watch_id: str) -> None:
        """Its outcome is noted on the watch."""
        with self._database.read() as connection:
            watch = connection.execute(select(watches).filter_by(id=watch_id)).first()
        if watch is None:
            return
        outcome: dict[str, Any]
        try:
            course = self._checks.catalog.find(watch.course)
            with Project(watch.project, watch.token, self._settings, guarded=True) as project:
                outcome = {"read_until": self._read(watch, course, project)}
            outcome["last_success_at"] = time.time()
        except MaxgradError as error:
            outcome = _failure(error.code, error.detail)
        except Exception:
            log.exception("a fault in a poll")
            outcome = _failure(Code.INTERNAL_ERROR, "A fault in maxgrad. Its log has the cause.")
        this = update(watches).filter_by(id=watch_id)
        with self._database.write() as connection:
            connection.execute(this.values(due_at=time.time() + PAUSE_SECONDS, **outcome))

    def _try_to_poll(self, watch_id: str) -> None:
        try:
            self.poll(watch_id)
        except MaxgradError as error:
            log.debug("a poll must wait for the database: %r", error)

    def _read(self, watch: Row[Any], course: CourseRecord, project: Project) -> float:
        """Returns the time up to which the project has now been read."""
        settled, newest = time.time() - _SETTLING_SECONDS, watch.read_until
        bank, question = self._checks.bank(course), None
        since = datetime.fromtimestamp(watch.read_until, UTC)
        changed = task_filter("updated_at", "greater", "Datetime", f"{since:%Y-%m-%dT%H:%M:%S.%fZ}")
        people: set[int] = set()
        for page, _ in project.tasks(changed, with_data=False):
            if not (tasks := [parsed(Task, task) for task in page]):
                break
            question = question or ClassQuestion.of(read_setup(project), bank)
            newest = max(newest, *(task.updated_at.timestamp() for task in tasks))
            with self._database.write() as connection:
                _keep_lease(connection, watch)
                gold = _gold_images(connection, watch)
                given = list(_checks_in(tasks, question, gold, bank, watch))
                changed_tasks = [task.id for task in tasks]
                remove_checks(connection, course, watch.project, changed_tasks, but=given)
                people |= save_checks(connection, course, given).learners
        self._forget_deleted_tasks(watch, course, project)
        if people:  # only now, since the pages are not in order of time
            with self._database.write() as connection:
                flag_slips(connection, course, bank, people, watch.origin)
        return float(max(watch.read_until, min(newest, settled)))

    def _forget_deleted_tasks(
        self, watch: Row[Any], course: CourseRecord, project: Project
    ) -> None:
        """They leave no trace, so some of the tasks that count are looked up each time."""
        own = {"course": course.id, "project": watch.project}
        query = union(*(select(table.c.task).filter_by(**own) for table in (checks, gold_tasks)))
        with self._database.read() as connection:
            known = connection.scalars(query).all()
        asked = random.sample(known, min(len(known), _LOOKED_UP_A_POLL))
        if gone := asked and list(set(asked) - project.existing(asked)):
            with self._database.write() as connection:
                remove_checks(connection, course, watch.project, gone)
                connection.execute(
                    delete(gold_tasks).filter_by(**own).where(gold_tasks.c.task.in_(gone))
                )


def _failure(code: str, detail: str) -> dict[str, Any]:
    return {"last_error": WatchError(code=code, detail=detail, at=time.time()).model_dump_json()}


def _keep_lease(connection: Connection, watch: Row[Any]) -> None:
    this = update(watches).filter_by(id=watch.id).values(due_at=time.time() + _LEASE_SECONDS)
    if not connection.execute(this).rowcount:
        raise MaxgradError(Code.UNKNOWN_WATCH, "The watch was stopped.")


def _gold_images(connection: Connection, watch: Row[Any]) -> dict[int, int]:
    own = select(gold_tasks).filter_by(course=watch.course, project=watch.project)
    return {row.task: row.image for row in connection.execute(own)}


def _checks_in(
    tasks: Sequence[Task],
    question: ClassQuestion,
    gold: Mapping[int, int],
    bank: Bank,
    watch: Row[Any],
) -> Iterator[Given]:
    for task in tasks:
        answers, image = list(question.answers(task)), gold.get(task.id)
        truths = [it for it in answers if it[0].ground_truth and image is None]
        labels = {answer for _, answer in truths} if image is None else {bank.images[image].label}
        if len(labels) != 1 or (label := labels.pop()) is None:
            continue
        for annotation, answer in answers:
            if (annotation, answer) in truths or not (author := annotation.author):
                continue
            changed_at = max(it.updated_at for it, _ in (*truths, (annotation, answer)))
            yield Given(
                id=f"{watch.project}#{annotation.id}",
                learner=author[0],
                name=author[1],
                label=label,
                answer=answer,
                at=annotation.created_at.timestamp(),
                image=image,
                project=watch.project,
                task=task.id,
                # Or someone who was erased would come back with each colleague's annotation.
                may_enrol=changed_at.timestamp() > watch.read_until,
            )
