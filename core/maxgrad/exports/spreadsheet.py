"""`csv`: the teaching set as a table that a spreadsheet opens without running anything."""

import csv
import io
import json
import re
from typing import IO

from maxgrad.bundle import Bundle
from maxgrad.contract.guide import Guide
from maxgrad.contract.result import TeachingItem

COLUMNS = ("rank", "id", "label", "uri", "score", "confused_with", "counter_example")
GUIDE_COLUMNS = ("image_note", "class_note", "title", "introduction", "marks")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def write(bundle: Bundle, file: IO[bytes]) -> None:
    guide = bundle.result.guide
    table = io.StringIO()
    csv.writer(table).writerow(COLUMNS + GUIDE_COLUMNS if guide else COLUMNS)
    # Text is always quoted, so that no locale's separator starts a new cell inside it.
    rows = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    for item in bundle.result.teaching_set:
        counter_example = item.counter_example.id if item.counter_example else ""
        names = map(inert, (item.id, item.label, item.uri))
        explanation = map(inert, (item.confused_with or "", counter_example))
        notes = map(inert, _notes(guide, item) if guide else [])
        rows.writerow((item.rank, *names, item.score, *explanation, *notes))
    file.write(table.getvalue().encode("utf-8-sig"))  # Excel reads UTF-8 only after this mark


def _notes(guide: Guide, item: TeachingItem) -> list[str]:
    """The title and the introduction stand once, in the first row."""
    opening = (guide.title, guide.introduction) if item.rank == 1 else (None, None)
    class_notes = filter(None, map(guide.classes.get, item.labels or [item.label]))
    marks = [mark.model_dump() for mark in guide.marks.get(item.id, [])]
    as_json = json.dumps(marks, ensure_ascii=False) if marks else None
    cells = (guide.images.get(item.id), "\n".join(class_notes), *opening, as_json)
    return [cell or "" for cell in cells]


def inert(cell: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running the text as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell
