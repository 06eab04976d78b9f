"""A full disk, noticed early: a Redis that cannot append to its log exits."""

import errno
import shutil
from pathlib import Path

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

RESERVE_BYTES = 256 * 10**6  # room for Redis to go on, and to rewrite its log


def usable_bytes(folder: Path, reserve: int = RESERVE_BYTES) -> int | None:
    """The free space beyond the reserve, which may be negative. None if it is not known."""
    try:
        usage = shutil.disk_usage(folder)
    except OSError:
        return None
    # A small volume keeps a smaller reserve. Some network volumes report no size.
    return usage.free - min(reserve, usage.total // 20) if usage.total else None


def is_nearly_full(folder: Path, reserve: int = RESERVE_BYTES) -> bool:
    return (usable_bytes(folder, reserve) or 0) < 0


def no_space() -> MaxgradError:
    detail = "The service's disk is full. Delete old jobs and uploads, or have the operator add "
    return MaxgradError(Code.DISK_FULL, detail + "space, then send the request again.")


def disk_full(error: BaseException) -> MaxgradError | None:
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return no_space() if is_full else None
