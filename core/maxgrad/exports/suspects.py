"""`suspects`: every image whose label may be wrong, likeliest first."""

from typing import IO

from maxgrad.bundle import Bundle, read_suspects
from maxgrad.exports.labels import write_table

COLUMNS = ("id", "label", "resembles", "score", "uri", "digest")


def write(bundle: Bundle, file: IO[bytes]) -> None:
    rows = ([getattr(it, name) or "" for name in COLUMNS] for it in read_suspects(bundle))
    write_table(file, COLUMNS, rows)
