"""What ZIP and TAR archives have in common: they are copied out under limits."""

from pathlib import Path
from typing import IO

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.text import quoted
from maxgrad.datasets.workspace import Workspace

CHUNK_BYTES = 1 << 20


def copy_out(member: IO[bytes], size: int, work: Workspace) -> Path:
    """Write at most `size` bytes to a scratch file."""
    path = work.new_file()
    with path.open("wb") as file:
        while size > 0 and (chunk := member.read(min(size, CHUNK_BYTES))):
            file.write(chunk)
            size -= len(chunk)
            work.progress.check()
    return path


def damaged(shown: str) -> MaxgradError:
    return MaxgradError(
        Code.BAD_ARCHIVE,
        f"The archive {quoted(shown)} is damaged or cut short, or is not a ZIP or TAR. "
        "Download or pack it again.",
    )
