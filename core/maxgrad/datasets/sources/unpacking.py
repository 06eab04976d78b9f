"""What ZIP and TAR archives have in common: they are copied out under limits."""

from pathlib import Path
from typing import IO

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.names import quoted
from maxgrad.datasets.workspace import Workspace

CHUNK_BYTES = 1 << 20

# Photos hardly compress, so past a generous start, a large ratio means a bomb.
_FREE_BYTES = 256 * 10**6
_LARGEST_RATIO = 200


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > _FREE_BYTES and unpacked > _LARGEST_RATIO * packed:
        raise MaxgradError(
            "limit_exceeded",
            f"The archive unpacks to more than {_LARGEST_RATIO} times its size, which is the limit "
            "after the first 256 MB. If it is a real dataset, pack it without compression.",
            413,
        )


def copy_out(member: IO[bytes], size: int, work: Workspace) -> Path:
    """Write at most `size` bytes to a scratch file."""
    path = work.new_file()
    with path.open("wb") as file:
        while size > 0 and (chunk := member.read(min(size, CHUNK_BYTES))):
            file.write(chunk)
            size -= len(chunk)
            work.pulse()
    return path


def damaged(shown: str) -> MaxgradError:
    return MaxgradError(
        "bad_archive",
        f"The archive {quoted(shown)} is damaged or cut short. Download or pack it again.",
    )
