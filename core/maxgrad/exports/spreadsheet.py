"""`csv`: the teaching set as a table that a spreadsheet opens without running anything."""

import csv
import io
import re

from maxgrad.bundle import Bundle

COLUMNS = ("rank", "id", "label", "uri", "score", "confused_with", "counter_example")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def write(bundle: Bundle) -> bytes:
    table = io.StringIO()
    csv.writer(table).writerow(COLUMNS)
    # Text is always quoted, so that no locale's separator starts a new cell inside it.
    rows = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    for item in bundle.result.teaching_set:
        counter_example = item.counter_example.id if item.counter_example else ""
        names = map(inert, (item.id, item.label, item.uri))
        explanation = map(inert, (item.confused_with or "", counter_example))
        rows.writerow((item.rank, *names, item.score, *explanation))
    return table.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after this mark


def inert(cell: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running the text as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell
