"""The database's schema, by Alembic. Version N is made by `versions/vN_*.py`."""

import threading
from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

_HERE = Path(__file__).parent
_ADVISORY_LOCK = int.from_bytes(b"maxgrad")
_ALEMBIC = threading.Lock()  # it keeps the running migration in module globals

SCHEMA_VERSION = len(list(_HERE.glob("versions/v*.py")))


def is_current(connection: Connection) -> bool:
    """Raises if a newer release has migrated the database."""
    found = 0
    if inspect(connection).has_table("alembic_version"):
        found = int(connection.scalar(text("SELECT version_num FROM alembic_version")) or 0)
    if found > SCHEMA_VERSION:
        detail = (
            f"The courses' database has version {found}, from a newer release; this one knows "
            f"version {SCHEMA_VERSION}. Upgrade the API. Nothing was changed."
        )
        raise MaxgradError(Code.NEWER_FORMAT, detail)
    return found == SCHEMA_VERSION


def upgrade(connection: Connection) -> None:
    """Inside the caller's transaction, so that it happens whole or not at all."""
    from alembic import command  # only now: most starts have nothing to migrate
    from alembic.config import Config

    if connection.dialect.name == "postgresql":  # other machines may be starting too
        connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    with _ALEMBIC:
        command.upgrade(config, "head")
