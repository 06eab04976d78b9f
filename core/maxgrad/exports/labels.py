"""`labels`: every image of the dataset with its corrected label, to give as `dataset.labels`."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from typing import IO

from maxgrad.bundle import Bundle, no_review, read_labels
from maxgrad.exports.spreadsheet import inert


def write(bundle: Bundle, file: IO[bytes]) -> None:
    if (entries := read_labels(bundle)) is None:
        raise no_review("the dataset's labels")
    columns = ["id", "label"]
    columns += [name for name in ("split", "group") if any(getattr(it, name) for it in entries)]
    write_table(file, columns, ([getattr(it, name) or "" for name in columns] for it in entries))


def write_table(
    file: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[str | float]]
) -> None:
    text = codecs.getwriter("utf-8-sig")(file)  # Excel reads UTF-8 only after this mark
    csv.writer(text).writerow(columns)
    # Text is always quoted, so that no locale's separator starts a new cell inside it.
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerows([_as_text(it) if isinstance(it, str) else it for it in row] for row in rows)


def _as_text(cell: str) -> str:
    """The reader takes one apostrophe off `'=x`, so a cell that really starts so gets another."""
    bare = cell.lstrip("'")
    return cell if inert(bare) == bare else f"'{cell}"
