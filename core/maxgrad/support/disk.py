"""A full disk, noticed early: a Redis that cannot append to its log exits."""

import errno
import shutil
from pathlib import Path

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

RESERVE_BYTES = 256 * 10**6  # room for Redis to go on, and to rewrite its log


def is_nearly_full(folder: Path, reserve: int = RESERVE_BYTES) -> bool:
    try:
        usage = shutil.disk_usage(folder)
    except OSError:
        return False
    # A small volume stays usable, and so does a network one that reports no size.
    return usage.free < min(reserve, usage.total // 20)


def no_space() -> MaxgradError:
    detail = "The service's disk is full. Delete old jobs and uploads, or have the operator add "
    return MaxgradError(Code.DISK_FULL, detail + "space, then send the request again.")


def disk_full(error: BaseException) -> MaxgradError | None:
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return no_space() if is_full else None
