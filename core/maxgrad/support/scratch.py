"""Local working folders that go away even when their process is killed."""

import fcntl
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.support.disk import disk_full


@contextmanager
def scratch_folder(home: Path) -> Iterator[Path]:
    """A folder that is locked while in use. `remove_abandoned` takes it afterwards."""
    name = secrets.token_hex(8)
    with ExitStack() as cleanup:
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            hidden = home.resolve() / "scratch" / f".{name}"  # no sweep may see it unlocked
            hidden.mkdir(parents=True)
            descriptor = os.open(hidden, os.O_RDONLY)
            cleanup.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            folder = hidden.rename(hidden.with_name(name))
        except OSError as error:
            detail = f"Cannot write under MAXGRAD_HOME ({error.strerror}). Set it to a "
            unwritable = MaxgradError(Code.HOME_UNWRITABLE, detail + "writable folder.")
            raise disk_full(error) or unwritable from None
        yield folder


def check_home(home: Path) -> None:
    with scratch_folder(home):
        pass


@contextmanager
def temporary_folder(home: Path) -> Iterator[Path]:
    """For a process that tidies up after itself. The system's own is often small, or in memory."""
    try:
        with scratch_folder(home) as folder:
            yield folder
    finally:
        with suppress(OSError):  # an unusable home has been explained already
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
