"""Local working folders that go away even when their process is killed."""

import fcntl
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_folder(home: Path) -> Iterator[Path]:
    """A folder that is locked while in use. `remove_abandoned` takes it afterwards."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    name = secrets.token_hex(8)
    hidden = home.resolve() / "scratch" / f".{name}"  # no sweep may see it before it is locked
    hidden.mkdir(parents=True)
    descriptor = os.open(hidden, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield hidden.rename(hidden.with_name(name))
    finally:
        os.close(descriptor)


@contextmanager
def temporary_folder(home: Path) -> Iterator[Path]:
    """For a process that tidies up after itself. The system's own is often small, or in memory."""
    try:
        with scratch_folder(home) as folder:
            yield folder
    finally:
        remove_abandoned(home)


def remove_abandoned(home: Path) -> None:
    for folder in (home / "scratch").glob("[!.]*"):
        try:
            descriptor = os.open(folder, os.O_RDONLY)
        except FileNotFoundError:  # another worker took it first
            continue
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder, ignore_errors=True)
        except BlockingIOError:
            pass
        finally:
            os.close(descriptor)
