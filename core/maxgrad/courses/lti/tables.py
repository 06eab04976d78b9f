"""The SQL tables of LTI. A change here needs a migration in `maxgrad.storage.migrations`."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Text, UniqueConstraint

from maxgrad.courses.tables import metadata

platforms = Table(
    "lti_platforms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("issuer", Text, nullable=False),
    Column("client_id", Text, nullable=False),
    Column("record", Text, nullable=False),  # a Platform, as JSON
    Column("former_deployments", Text, nullable=False),  # JSON: the ids that were taken out
    Column("is_removed", Boolean, nullable=False),  # kept, so that its learners can come back
    UniqueConstraint("issuer", "client_id"),
)

# Who a learner is on their platform, and where their score goes.
users = Table(
    "lti_users",
    metadata,
    Column("learner", Integer, ForeignKey("learners.number", ondelete="CASCADE"), primary_key=True),
    Column("platform", Text, ForeignKey("lti_platforms.id", ondelete="CASCADE"), nullable=False),
    Column("user_id", Text, nullable=False),
    Column("line_item", Text),  # the URL of a gradebook's column
    Column("return_url", Text),  # a page of the platform, as their last launch named it
)
