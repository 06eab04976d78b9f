"""The SQL tables of authoring. A change here needs a migration in `maxgrad.storage.migrations`."""

from sqlalchemy import Column, Double, ForeignKey, Integer, Table, Text, UniqueConstraint

from maxgrad.courses.tables import metadata

# One row for each revision, so none for version 1.
versions = Table(
    "course_versions",
    metadata,
    Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("created_at", Double, nullable=False),
    Column("changes", Text, nullable=False),  # JSON, as is `before`
    Column("before", Text, nullable=False),
    Column("job", Text, index=True),  # whose lesson it took, if any
    Column("key_digest", Text),  # of the Idempotency-Key
    Column("body_digest", Text),
    UniqueConstraint("course", "key_digest"),
)

# Courses for which a worker prepares a bank or draws heat maps.
waiting = Table(
    "waiting_courses",
    metadata,
    Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
)
