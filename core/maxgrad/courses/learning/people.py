"""Who is who in a course: finding, adding and enrolling learners, in the caller's transaction."""

import json
import re
import secrets
import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from maxgrad.contract.codes import Code
from maxgrad.contract.course_roster import Enrollee
from maxgrad.contract.course_session import SessionKind, tidy
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.randomisation import arm_for
from maxgrad.courses.learning.reading import read_learners
from maxgrad.courses.records import SESSION_ID_LENGTH, LearnerRecord
from maxgrad.courses.tables import courses, learners, sessions
from maxgrad.courses.tutors import TUTORS
from maxgrad.courses.work.handing_over import hand_over_work
from maxgrad.player.catalogues import check_language

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none looks like another
_CODE_LENGTH = 10


class Person(NamedTuple):
    learner: LearnerRecord
    is_new: bool


def id_key(learner_id: str) -> str:
    """Spaces at the ends, Unicode spelling and an email address's case make no new person."""
    text = tidy(learner_id)
    return text.lower() if _EMAIL.fullmatch(text) else text


def find_learner(connection: Connection, course_id: str, learner_id: str) -> LearnerRecord | None:
    return find_learners(connection, course_id, [learner_id], lock=False).get(learner_id)


def lock_roster(connection: Connection, course: CourseRecord) -> None:
    """Learners are added by one transaction at a time, so that each takes the next arm."""
    query = select(courses.c.id).filter_by(id=course.id).with_for_update(key_share=True)
    if connection.scalar(query) is None:
        raise MaxgradError(Code.UNKNOWN_COURSE, "This course has just been deleted.")


def enrol_all(
    connection: Connection, course: CourseRecord, enrollees: Sequence[Enrollee]
) -> list[Person]:
    """One for each of `enrollees`. A new one is invited: they have a session, and so a link."""
    lock_roster(connection, course)
    people = vouch_for(connection, course, [columns_of(it) for it in enrollees])
    if new := [session_row(course, it.learner, "full") for it in people if it.is_new]:
        connection.execute(insert(sessions), new)
    return people


def columns_of(enrollee: Enrollee) -> dict[str, Any]:
    given = {
        "id": enrollee.learner,
        "name": enrollee.name,
        "cohort": enrollee.cohort,
        "metadata": None if enrollee.metadata is None else json.dumps(enrollee.metadata),
        "return_url": enrollee.return_url,
        "language": enrollee.language and check_language(enrollee.language),
    }
    return {name: value for name, value in given.items() if value is not None}


def vouch_for(
    connection: Connection, course: CourseRecord, rows: Sequence[Mapping[str, Any]]
) -> list[Person]:
    """Add or update the owner's own learners, by `id`, under `lock_roster`."""
    known = find_learners(connection, course.id, {row["id"] for row in rows}, lock=True)
    strangers = {it.id_key: it for it in known.values() if it.typed_id == it.id}
    for stranger in {it for it in known.values() if it.typed_id == it.id}:
        _set_aside(connection, stranger)
    known = {id: it for id, it in known.items() if it.typed_id != it.id}
    whose = [known.get(row["id"]) or id_key(row["id"]) for row in rows]
    merged: dict[LearnerRecord | str, dict[str, Any]] = {}
    for who, row in zip(whose, rows, strict=True):
        merged[who] = {**merged.get(who, {}), **row, "id": merged.get(who, row)["id"]}
    new = {who: row for who, row in merged.items() if isinstance(who, str)}
    now_are: dict[LearnerRecord | str, LearnerRecord] = {
        **dict(zip(new, add_learners(connection, course, [*new.values()]), strict=True)),
        **{it: _updated(connection, it, merged[it]) for it in merged if not isinstance(it, str)},
    }
    for key in strangers.keys() & new.keys():
        hand_over_work(connection, strangers[key], now_are[key])
        now_are[key] = now_are[key]._replace(refresher=strangers[key].refresher)
    return [
        Person(now_are[who], is_new=bool(isinstance(who, str) and new.pop(who, None)))
        for who in whose
    ]


def add_learners(
    connection: Connection, course: CourseRecord, rows: Sequence[Mapping[str, Any]]
) -> list[LearnerRecord]:
    """Under `lock_roster`. Nobody has their ids yet."""
    if not rows:
        return []
    count = update(courses).filter_by(id=course.id).values(enrolled=courses.c.enrolled + len(rows))
    first = connection.execute(count.returning(courses.c.enrolled)).scalar_one() - len(rows)
    study, now = course.rules.study, time.time()
    blank = dict.fromkeys(name for row in rows for name in row)
    full = [
        {**blank, **row, "course": course.id, "id_key": id_key(row["id"])}
        | {"arm": arm_for(arrival, len(study.arms), study.seed or 0) if study else None}
        | {"started_at": now, "changed_at": now}
        for arrival, row in enumerate(rows, first)
    ]
    added = connection.execute(insert(learners).returning(learners), full)
    by_id = {learner.id: learner for learner in map(LearnerRecord._make, added)}
    return [by_id[row["id"]] for row in rows]


def session_row(course: CourseRecord, learner: LearnerRecord, kind: SessionKind) -> dict[str, Any]:
    tutor, now = course.teaching(learner.arm).tutor, time.time()
    return {
        "id": secrets.token_hex(SESSION_ID_LENGTH // 2),
        "learner": learner.number,
        "is_first": learner.status == "invited",
        "kind": kind,
        "tutor": tutor,
        "tutor_version": TUTORS[tutor].version,
        "body_digest": None,
        "started_at": now,
        "changed_at": now,
    }


def guest_id() -> str:
    return f"guest-{secrets.token_hex(6)}"


def new_return_code() -> str:
    return as_return_code("".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH)))


def as_return_code(typed: str) -> str:
    letters = "".join(letter for letter in typed.upper() if letter in _CODE_LETTERS)
    return f"{letters[: _CODE_LENGTH // 2]}-{letters[_CODE_LENGTH // 2 :]}"


def find_learners(
    connection: Connection, course_id: str, ids: Collection[str], lock: bool
) -> dict[str, LearnerRecord]:
    """An exact spelling comes first: a course that is older than `id_key` may have both."""
    has_key = learners.c.id_key.in_({id_key(id) for id in ids})
    found = read_learners(connection, learners.c.course == course_id, has_key, lock=lock)
    exact, by_key = {it.id: it for it in found}, {it.id_key: it for it in reversed(found)}
    return {id: it for id in ids if (it := exact.get(id) or by_key.get(id_key(id)))}


def _set_aside(connection: Connection, stranger: LearnerRecord) -> None:
    """Anyone can type an id. Their work stays theirs, under an id that is made up."""
    id = guest_id()
    moved = {"id": id, "id_key": id, "changed_at": time.time()}
    connection.execute(update(learners).filter_by(number=stranger.number), moved)


def _updated(connection: Connection, learner: LearnerRecord, row: dict[str, Any]) -> LearnerRecord:
    changes = {
        name: it for name, it in row.items() if it != getattr(learner, name) and name != "id"
    }
    if changes:
        changes["changed_at"] = time.time()
        connection.execute(update(learners).filter_by(number=learner.number), changes)
    return learner._replace(**changes)
