"""The SQL tables of checks. A change here needs a migration in `maxgrad.storage.migrations`."""

from sqlalchemy import BigInteger, Column, Double, ForeignKey, Index, Integer, Table, Text

from maxgrad.courses.tables import metadata

checks = Table(
    "checks",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
    Column("id", Text, nullable=False),
    Column("learner", Integer, ForeignKey("learners.number", ondelete="CASCADE"), nullable=False),
    Column("label", Integer, nullable=False),
    Column("answer", Integer),  # null if it was none of the course's classes
    Column("at", Double, nullable=False),
    Column("image", Integer),  # in the bank, whose label then outranks `label`
    Column("project", Text),  # this and `task` are Label Studio's
    Column("task", BigInteger),
    Index("ix_checks_by_id", "course", "id", unique=True),
    Index("ix_checks_in_order", "learner", "at"),
    Index("ix_checks_by_task", "course", "project", "task"),
    sqlite_autoincrement=True,
)

# When an exam last cleared a learner's slip. Earlier checks cannot flag them again.
recoveries = Table(
    "recoveries",
    metadata,
    Column("learner", Integer, ForeignKey("learners.number", ondelete="CASCADE"), primary_key=True),
    Column("at", Double, nullable=False),
)

watches = Table(
    "watches",
    metadata,
    Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("project", Text, primary_key=True),  # its URL
    Column("id", Text, nullable=False),
    Column("token", Text, nullable=False),
    Column("origin", Text, nullable=False),  # this service's, for a slipped learner's link
    Column("title", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("read_until", Double, nullable=False),  # tasks that changed later are still to be read
    Column("due_at", Double, nullable=False),
    Column("last_success_at", Double),
    Column("last_error", Text),  # a WatchError, as JSON
)

# They outlive a watch, so that a project which is watched again keeps its gold tasks.
gold_tasks = Table(
    "gold_tasks",
    metadata,
    Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("project", Text, primary_key=True),
    Column("task", BigInteger, primary_key=True),
    Column("image", Integer, nullable=False),
)
