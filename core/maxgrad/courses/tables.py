"""The SQL tables. A change here needs a migration in `maxgrad.storage.migrations`.

Times are seconds since 1970. Images and classes are indices into the course's bank.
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
    Column("graded_version", Integer, nullable=False, default=1),  # every learner agrees with it
    Column("graded_revision", Integer, nullable=False, default=-1),  # when that was last checked
    Column("grading_until", Double, nullable=False, default=0),  # a process is regrading
    UniqueConstraint("owner", "key_digest"),
    sqlite_autoincrement=True,
)

links = Table(
    "links",
    metadata,
    Column("id", Text, primary_key=True),
    Column("course", Text, _part_of("courses.id"), nullable=False, index=True),
    Column("created_at", Double, nullable=False),
    Column("learners", Integer, nullable=False),  # those who have answered
    Column("max_learners", Integer, nullable=False),
    Column("is_revoked", Boolean, nullable=False),
    Column("role", Text, nullable=False),
    Column("cohort", Text),
    Column("language", Text),
)

learners = Table(
    "learners",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("course", Text, _part_of("courses.id"), nullable=False),
    Column("id", Text, nullable=False),
    Column("id_key", Text, nullable=False),  # the same for every spelling of the id
    Column("name", Text),
    Column("cohort", Text),
    Column("arm", Integer),  # an index into the study's arms
    Column("metadata", Text),  # JSON
    Column("return_url", Text),
    Column("language", Text),
    Column("consented_at", Double),
    Column("started_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("token_version", Integer, nullable=False, default=0),  # raising it ends their links
    # These five are about coming by a shared link.
    Column("came_by_link", Boolean, nullable=False, default=False),
    Column("link", Text),
    Column("typed_id", Text),
    Column("return_code", Text, index=True),
    Column("prolific", Text),  # JSON
    # The owner's decisions, and what checks on real work have found.
    Column("extra_attempts", Integer, nullable=False, default=0),
    Column("revoked", Text),  # the reason
    Column("revoked_at", Double),
    Column("revoked_before", Double),  # what `revoked_at` goes back to, if this one is undone
    Column("renewed_at", Double),  # their attempts start afresh from here
    Column("refresher", Text),  # JSON: [label, answer] pairs, for as long as they have slipped
    # These four follow from the sessions, and are here to filter and count by.
    Column("status", Text, nullable=False, default="invited"),
    Column("score", Double),
    Column("expires_at", Double, index=True),  # of a pass, until its end has been announced
    Column("is_in_doubt", Boolean, nullable=False, default=False),
    UniqueConstraint("course", "id"),
    Index("ix_learners_in_order", "course", "number"),
    Index("ix_learners_by_key", "course", "id_key"),
    sqlite_autoincrement=True,
)

sessions = Table(
    "sessions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("learner", Integer, _part_of("learners.number"), nullable=False, index=True),
    Column("is_first", Boolean, nullable=False),  # the learner had answered nothing before it
    Column("kind", Text, nullable=False),
    Column("tutor", Text, nullable=False),
    Column("tutor_version", Integer, nullable=False),
    Column("body_digest", Text),  # of the request, if it had an Idempotency-Key
    Column("started_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("question", Text),  # the one that awaits an answer
    Column("more", Integer),  # the step after which the learner last chose to practise on
    Column("exam", Text),  # an ExamPlan, as JSON
    Column("version", Integer),  # of the course: under which the exam was planned, or decided
    Column("verdict", Text),
    Column("marks_digest", Integer),  # of the markings on which the verdict rests
    Column("finished_at", Double),
    sqlite_autoincrement=True,
)

# Never altered. Whether one is right follows from the course's bank as it is now.
answers = Table(
    "answers",
    metadata,
    Column("session", Integer, _part_of("sessions.number"), primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("question", Text, nullable=False),  # as `questions.question_text` writes it
    Column("choice", Text, nullable=False),  # JSON
    Column("is_exam", Boolean, nullable=False),
    Column("milliseconds", Integer),
    Column("answered_at", Double, nullable=False),
    sqlite_with_rowid=False,
)

# Whom each version of a course affected.
regrades = Table(
    "regrades",
    metadata,
    Column("learner", Integer, _part_of("learners.number"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("outcome", Text, primary_key=True),  # a field of `Regraded`
)
