"""The SQL tables of upkeep. A change here needs a migration in `maxgrad.storage.migrations`."""

from sqlalchemy import Column, Double, Table, Text

from maxgrad.courses.tables import metadata

# Folders `courses/<id>` in the store that belong to no course, and when to remove them.
removals = Table(
    "removals",
    metadata,
    Column("course", Text, primary_key=True),
    Column("due_at", Double, nullable=False),
)

# Secrets that the service made itself, because no setting gave them.
secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
