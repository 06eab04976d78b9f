"""The SQL tables. A change here needs a migration in `maxgrad.storage.migrations`.

Times are seconds since 1970. Images and classes are places in the course's bank.
"""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()


def _part_of(parent: str) -> ForeignKey:
    return ForeignKey(parent, ondelete="CASCADE")


courses = Table(
    "courses",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("owner", Text, nullable=False),
    Column("job", Text, nullable=False),
    Column("key_digest", Text),  # of the Idempotency-Key
    Column("revision", Integer, nullable=False),  # rises with each change of `record`
    Column("record", Text, nullable=False),  # a CourseRecord, as JSON
    Column("enrolled", Integer, nullable=False),  # learners so far, erased ones included
    UniqueConstraint("owner", "key_digest"),
    sqlite_autoincrement=True,
)

links = Table(
    "links",
    metadata,
    Column("id", Text, primary_key=True),
    Column("course", Text, _part_of("courses.id"), nullable=False, index=True),
    Column("created_at", Double, nullable=False),
    Column("learners", Integer, nullable=False),
    Column("max_learners", Integer, nullable=False),
    Column("is_revoked", Boolean, nullable=False),
)

learners = Table(
    "learners",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("course", Text, _part_of("courses.id"), nullable=False),
    Column("id", Text, nullable=False),
    Column("name", Text),
    Column("cohort", Text),
    Column("arm", Integer),  # a place in the study's arms
    Column("came_by_link", Boolean, nullable=False),
    Column("prolific", Text),  # JSON
    Column("consented_at", Double),
    Column("started_at", Double, nullable=False),
    Column("status", Text, nullable=False),  # this and `score` follow from the answers
    Column("score", Double),
    UniqueConstraint("course", "id"),
    Index("ix_learners_in_order", "course", "number"),
    sqlite_autoincrement=True,
)

sessions = Table(
    "sessions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("learner", Integer, _part_of("learners.number"), nullable=False, index=True),
    Column("place", Integer, nullable=False),  # among the learner's sessions, from 0
    Column("chain", Text, nullable=False),  # the id of the session whose token led to this one
    Column("kind", Text, nullable=False),
    Column("tutor", Text, nullable=False),
    Column("tutor_version", Integer, nullable=False),
    Column("body_digest", Text),  # of the request, if it had an Idempotency-Key
    Column("started_at", Double, nullable=False),
    Column("first_image", Integer),
    Column("exam", Text),  # JSON: its images, once it has begun
    Column("exam_started_at", Double),
    Column("finished_at", Double),
    sqlite_autoincrement=True,
)

answers = Table(
    "answers",
    metadata,
    Column("session", Integer, _part_of("sessions.number"), primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("image", Integer, nullable=False),
    Column("answer", Integer, nullable=False),
    Column("is_right", Boolean, nullable=False),
    Column("is_exam", Boolean, nullable=False),
    Column("milliseconds", Integer),
    Column("answered_at", Double, nullable=False),
    Column("next_image", Integer),  # null after the last answer
    sqlite_with_rowid=False,
)

# Folders `courses/<id>` in the store that belong to no course, and when to remove them.
removals = Table(
    "removals",
    metadata,
    Column("course", Text, primary_key=True),
    Column("due_at", Double, nullable=False),
)
