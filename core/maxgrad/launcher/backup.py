"""One tar file with all that a one-machine service has stored, and putting it back.

store/…        as in the store
database/…     a snapshot of the SQLite file
redis/…        the embedded Redis's append-only files
backup.json    last, so that a file which was cut short is noticed
"""

import json
import os
import shutil
import sqlite3
import tarfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.launcher.stack import locked_home
from maxgrad.settings import Settings
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store
from maxgrad.support.disk import disk_full
from maxgrad.support.stored_format import StoredFormat

FORMAT = StoredFormat("this backup", 1)
_LAST_FILE = "backup.json"
_DATABASE = "courses.sqlite"
_STAGING = ".restoring"


def back_up(settings: Settings, target: Path) -> None:
    """The service may go on running."""
    folders = _folders(settings)
    if not any(folder.exists() for folder in folders.values()):
        detail = f"There is nothing to back up in {settings.home}. Check MAXGRAD_HOME."
        raise MaxgradError(Code.BAD_SETTING, detail)
    if target.resolve().is_relative_to(folders["store"].resolve()):
        raise MaxgradError(Code.BAD_BACKUP, "Put the backup outside the store, which it copies.")
    partial, snapshot = (target.with_name(f".{target.name}.{it}") for it in ("partial", "sqlite"))
    try:
        for path in (partial, snapshot):  # they hold learners' names and the service's secrets
            path.unlink(missing_ok=True)
            path.touch(0o600)
        with partial.open("wb") as file:
            with tarfile.open(fileobj=file, mode="w") as tar:
                # The store comes before and after, for files that are deleted or added meanwhile.
                copied = _add_store(tar, folders["store"], set())
                _add_database(tar, folders["database"], snapshot)
                if "redis" in folders:
                    _add_redis(tar, folders["redis"])
                _add_store(tar, folders["store"], copied)
                summary = json.dumps(FORMAT.stamp({"parts": list(folders)})).encode()
                _add(tar, _LAST_FILE, BytesIO(summary), len(summary))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        detail = f"The backup to {target} failed: {error}. Nothing was written there."
        raise MaxgradError(Code.BAD_BACKUP, detail) from None
    finally:
        partial.unlink(missing_ok=True)
        snapshot.unlink(missing_ok=True)


def restore(settings: Settings, source: Path) -> list[Path]:
    """Returns the folders that now hold what was there before. Nothing is deleted."""
    folders = _folders(settings)
    with locked_home(settings.home), ExitStack() as cleanup:
        _check_unused(folders["database"] / _DATABASE)
        for folder in folders.values():
            shutil.rmtree(folder / _STAGING, ignore_errors=True)
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            cleanup.callback(shutil.rmtree, folder / _STAGING, ignore_errors=True)
        _unpack(source, folders)
        os.sync()
        aside = time.strftime(".before-restore-%Y%m%d-%H%M%S-") + str(os.getpid())
        for folder in folders.values():
            _move_contents(folder, folder / aside)
            _move_contents(folder / _STAGING, folder)
        os.sync()
    return [folder / aside for folder in folders.values() if (folder / aside).exists()]


def _folders(settings: Settings) -> dict[str, Path]:
    store, database = Store(settings.store_url).folder, Database(settings).file
    if store is None or database is None or database.name != _DATABASE:
        detail = (
            "This command is for one machine, with the default database and a store in a folder. "
            "For PostgreSQL use pg_dump, and for S3 the bucket's own backups."
        )
        raise MaxgradError(Code.BAD_SETTING, detail)
    folders = {"store": store, "database": database.parent}
    return folders if settings.redis_url else folders | {"redis": settings.home / "redis"}


def _files(folder: Path) -> Iterator[Path]:
    """Hidden ones are half written, or were set aside."""
    with suppress(FileNotFoundError):
        for path in sorted(folder.iterdir()):
            if not path.name.startswith("."):
                yield from _files(path) if path.is_dir() else [path]


def _add(tar: tarfile.TarFile, name: str, file: IO[bytes], size: int | None = None) -> None:
    member = tarfile.TarInfo(name)
    member.size = os.fstat(file.fileno()).st_size if size is None else size
    member.mode, member.mtime = 0o600, int(time.time())
    tar.addfile(member, file)


def _add_store(
    tar: tarfile.TarFile, folder: Path, copied: set[tuple[Path, int]]
) -> set[tuple[Path, int]]:
    for path in _files(folder):
        with suppress(FileNotFoundError), path.open("rb") as file:
            if (version := (path, os.fstat(file.fileno()).st_mtime_ns)) not in copied:
                _add(tar, f"store/{path.relative_to(folder)}", file)
                copied.add(version)
    return copied


def _add_database(tar: tarfile.TarFile, folder: Path, snapshot: Path) -> None:
    if not (folder / _DATABASE).exists():
        return
    with closing(sqlite3.connect(folder / _DATABASE, timeout=20)) as connection:
        # SQLite's own backup starts again after each write, so under load it never ends.
        connection.execute("VACUUM INTO ?", [str(snapshot)])
    for name, path in ((_DATABASE, snapshot), ("courses.id", folder / "courses.id")):
        with suppress(FileNotFoundError), path.open("rb") as file:
            _add(tar, f"database/{name}", file)


def _add_redis(tar: tarfile.TarFile, folder: Path) -> None:
    """Redis drops a last command that is cut off, so a copy of its growing log is sound."""

    def listed() -> list[tuple[Path, int]]:
        logs = (path for path in _files(folder) if path.name.startswith("appendonly"))
        return [(path, path.stat().st_ino) for path in logs]

    while True:  # until no rewrite of the log has replaced a file while they were being opened
        with ExitStack() as opened, suppress(FileNotFoundError):
            before = listed()
            files = {path: opened.enter_context(path.open("rb")) for path, _ in before}
            if listed() == before:
                for path, file in files.items():
                    _add(tar, f"redis/{path.relative_to(folder)}", file)
                return


def _check_unused(database: Path) -> None:
    if not database.exists():
        return
    try:
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:  # any other is a damaged file, which a restore is for
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            detail = f"A program is using {database}. Stop the service, and restore again."
            raise MaxgradError(Code.HOME_IN_USE, detail) from None


def _unpack(source: Path, folders: dict[str, Path]) -> None:
    try:
        with tarfile.open(source) as tar:
            summary = FORMAT.load(json.load(tar.extractfile(_LAST_FILE) or BytesIO()))
            if set(summary["parts"]) != set(folders):
                was = "not set" if "redis" in summary["parts"] else "set"
                detail = f"MAXGRAD_REDIS_URL was {was} for this backup. Restore it the same way."
                raise MaxgradError(Code.BAD_SETTING, detail)
            for member in (it for it in tar if it.name != _LAST_FILE):
                part, *steps = PurePosixPath(member.name).parts
                if ".." in steps or not steps or not member.isfile():
                    raise ValueError(member.name)
                path = folders[part].joinpath(_STAGING, *steps)
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as file:
                    shutil.copyfileobj(tar.extractfile(member) or BytesIO(), file)
    except OSError as error:
        raise disk_full(error) or error from None
    except (tarfile.TarError, EOFError, KeyError, TypeError, ValueError):
        detail = f"{source} is cut short, or is not from 'maxgrad backup'. Nothing was changed."
        raise MaxgradError(Code.BAD_BACKUP, detail) from None


def _move_contents(source: Path, target: Path) -> None:
    """Not the folder itself, which may be a mounted volume."""
    for path in list(source.glob("[!.]*")):
        target.mkdir(mode=0o700, exist_ok=True)
        path.rename(target / path.name)
