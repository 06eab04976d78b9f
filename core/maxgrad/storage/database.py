"""The SQL database of courses: a SQLite file by default, or PostgreSQL."""

import fcntl
import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Insert, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import Settings
from maxgrad.storage.migrations import is_current, upgrade
from maxgrad.support.disk import is_nearly_full, no_space

log = logging.getLogger(__name__)

_CONNECTIONS = 8  # for each API process; PostgreSQL allows 100 in all by default
_WAIT_SECONDS = 20  # for a free connection, and for SQLite's one writer
_SCRUB_MILLISECONDS = 50  # every writer waits meanwhile
_SQLITE_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # a commit survives a power cut
    "foreign_keys = ON",
    "secure_delete = ON",  # deleted rows are overwritten with zeros
)


class Database:
    """It connects and migrates on first use, so that jobs run whether or not it is there."""

    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        """None for PostgreSQL."""
        self._engine = _sqlite_engine(url) if self.file else _postgresql_engine(url)
        self._is_open = False
        self._opening = threading.Lock()
        # SQLite's waiting writers sleep and poll, which is far slower than queueing here.
        self._turn: AbstractContextManager[Any] = threading.Lock() if self.file else nullcontext()

    @property
    def exists(self) -> bool:
        return self.file is None or self.file.exists()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """All its queries see the same moment."""
        with _explained(self.file), self._open().connect() as connection:
            if self.file:
                _begin(connection, "BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, which is durable once the block ends. Do not nest `read` in it."""
        with _explained(self.file), self._transaction(self._open()) as connection:
            yield connection

    def scrub(self) -> None:
        """After deleting rows: empty SQLite's log, which still holds their old pages.

        It cannot while another program reads. A note is then left for `finish_scrubbing`.
        """
        if not self.file:
            return
        with _explained(self.file), self._turn, self._open().connect() as connection:
            connection.detach()  # it is closed afterwards, with its short patience
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_SCRUB_MILLISECONDS}")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                self.file.with_suffix(".unscrubbed").touch()

    def finish_scrubbing(self) -> None:
        if self.file and (note := self.file.with_suffix(".unscrubbed")).exists():
            note.unlink(missing_ok=True)
            self.scrub()

    def close(self) -> None:
        self._engine.dispose()

    def _open(self) -> Engine:
        if not self._is_open:
            with self._opening, _alone(self.file):
                with self._engine.connect() as connection:
                    is_up_to_date = is_current(connection)
                if not is_up_to_date:
                    self._migrate()
                self._is_open = True
        return self._engine

    def _migrate(self) -> None:
        with self._engine.begin() as connection:
            if self.file:
                connection.detach()  # it is closed afterwards, with this setting
                # SQLite alters a table by copying and dropping it, which would delete its children.
                _begin(connection, "PRAGMA foreign_keys = OFF")
                _begin(connection, "BEGIN IMMEDIATE")
            upgrade(connection)

    @contextmanager
    def _transaction(self, engine: Engine) -> Iterator[Connection]:
        with self._turn, engine.begin() as connection:
            if self.file:
                _begin(connection, "BEGIN IMMEDIATE")
            yield connection


def insert_new(connection: Connection, table: Table) -> Insert:
    """An INSERT that skips a row whose key or unique column is taken."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    return postgresql.insert(table).on_conflict_do_nothing()


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.home / "database" / "courses.sqlite"))
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (exc.ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and Path(url.database or "").is_absolute():
        return url
    detail = "MAXGRAD_DATABASE_URL must look like postgresql://user:password@host:5432/maxgrad."
    raise MaxgradError(Code.BAD_SETTING, detail)


def _engine(url: URL, **options: Any) -> Engine:
    return create_engine(
        url,
        pool_size=_CONNECTIONS,
        max_overflow=0,
        pool_timeout=_WAIT_SECONDS,
        hide_parameters=True,  # learners' names stay out of the log
        **options,
    )


def _sqlite_engine(url: URL) -> Engine:
    # With no isolation level the driver begins no transaction, so `_begin` chooses the kind.
    engine = _engine(url, connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql_engine(url: URL) -> Engine:
    limits = {"connect_timeout": "3", "tcp_user_timeout": "10000", "client_encoding": "utf8"}
    try:
        return _engine(
            url.set(query={**limits, **url.query}),
            pool_pre_ping=True,
            # Behind PgBouncer, the next transaction may be on a connection that lacks them.
            connect_args={"prepare_threshold": None},
        )
    except ImportError:
        detail = (
            "MAXGRAD_DATABASE_URL names PostgreSQL, which needs: pip install 'maxgrad[postgres]'"
        )
        raise MaxgradError(Code.BAD_SETTING, detail) from None


def _begin(connection: Connection, statement: str) -> None:
    connection.connection.cursor().execute(statement)


@contextmanager
def _alone(file: Path | None) -> Iterator[None]:
    """SQLite fails, rather than waits, when two processes turn on its log at once."""
    if file is None:
        yield
        return
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with file.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _is_disk_full(file: Path | None) -> bool:
    """SQLite reports some of these as I/O errors."""
    return file is not None and is_nearly_full(file.parent, reserve=1 << 20)


@contextmanager
def _explained(file: Path | None) -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, exc.DataError):
        raise
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError) as error:
        cause = str(getattr(error, "orig", error))
        log.warning("the database failed: %s", cause)
        if "disk is full" in cause or "No space left" in cause or _is_disk_full(file):
            raise no_space() from None
        detail = (
            "The courses' database is not answering. Saved answers are kept; retry shortly. "
            "If it lasts, the operator finds the cause in the log."
        )
        raise MaxgradError(Code.DATABASE_UNAVAILABLE, detail) from None
