"""A course's history: one entry for each revision that was made."""

import json
from typing import Any, NamedTuple

from pydantic import JsonValue
from sqlalchemy import select

from maxgrad.contract.course_version import CourseRevision
from maxgrad.courses.authoring.catalog import Update, new_bank_folder
from maxgrad.courses.authoring.next_version import next_version
from maxgrad.courses.authoring.tables import versions
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.jobs.record import Idempotency
from maxgrad.storage.database import Database


class VersionRecord(NamedTuple):
    version: int
    created_at: float
    changes: dict[str, JsonValue]
    before: dict[str, JsonValue]


def version_update(
    course: CourseRecord,
    revision: CourseRevision,
    old: Bank,
    new: Bank,
    idempotency: Idempotency | None,
    now: float,
) -> Update:
    after, before = next_version(course, revision, old, new, new_bank_folder(course))
    row: dict[str, Any] = {
        "course": course.id,
        "version": after.version,
        "created_at": now,
        "changes": revision.model_dump_json(exclude_unset=True),
        "before": json.dumps(before),
        "job": revision.job,
    }
    return Update(after, new, row | (idempotency.model_dump() if idempotency else {}))


def versions_of(database: Database, course: CourseRecord) -> list[VersionRecord]:
    """Oldest first."""
    query = select(versions).filter_by(course=course.id).order_by(versions.c.version)
    with database.read() as connection:
        later = [
            VersionRecord(it.version, it.created_at, json.loads(it.changes), json.loads(it.before))
            for it in connection.execute(query)
        ]
    return [VersionRecord(1, course.created_at, {}, {}), *later]


def body_sent_with(database: Database, course: CourseRecord, key_digest: str) -> str | None:
    """The digest of the revision that came with this Idempotency-Key, if one did."""
    if (key := course.pending and course.pending.idempotency) and key.key_digest == key_digest:
        return key.body_digest
    query = select(versions.c.body_digest).filter_by(course=course.id, key_digest=key_digest)
    with database.read() as connection:
        found: str | None = connection.scalar(query)
    return found
