"""A file that holds space back, and gives it up when something else has filled the disk.

Even deleting needs room: SQLite and Redis both write to a log first.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from maxgrad.support.disk import is_nearly_full, no_space

_BYTES = 32 * 2**20
_PIECES = 4  # whatever fills the disk may take the first ones too


def tend_ballast(home: Path) -> None:
    """Call often. Several processes may."""
    with suppress(OSError), (home / "ballast").open("ab") as file:
        usage, size = shutil.disk_usage(home), file.tell()
        piece = min(_BYTES, usage.total // 20) // _PIECES
        if usage.free < piece // 4:
            file.truncate(max(size - piece, 0))
        elif size < _PIECES * piece and usage.free > 2 * _PIECES * piece:
            file.write(os.urandom(piece))  # a file system may compress zeros to nothing


def check_room(home: Path) -> None:
    """Before a write that adds data. What the ballast gave up is for reading and deleting."""
    if is_nearly_full(home, _BYTES):
        raise no_space()
