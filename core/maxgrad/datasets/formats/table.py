"""One row an image, with a column of labels or one 0/1 column a class."""

from dataclasses import replace

from maxgrad.datasets.formats.label_file import CLASS_LIST, LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.per_image.class_lists import ClassList
from maxgrad.datasets.formats.reading import NotLabels, Reading, Unrelated
from maxgrad.datasets.formats.tables.plan import plan_for
from maxgrad.datasets.formats.tables.rows import numbered
from maxgrad.datasets.paths import split_mentioned
from maxgrad.datasets.text import quoted


def read(file: LabelFile, image_column: str | None = None) -> Reading:
    """A workbook may have sheets of notes beside its sheets of labels."""
    plans, faults = [], list[NotLabels]()
    for table in file.tables:
        try:
            plans.append(plan_for(table, file, image_column))
        except NotLabels as fault:
            faults.append(fault)
    if not plans:
        faults.append(
            Unrelated(f"{quoted(file.name)} holds no table. Give it a row for each image.")
        )
        raise min(faults, key=lambda fault: isinstance(fault, Unrelated))
    first, *others = [plan for plan in plans if not plan.labels.is_guess] or plans
    rows = []
    for plan in (first, *others):
        split = split_mentioned(plan.table.sheet) if others else None
        own = plan.label_rows()
        rows += [replace(row, split=row.split or split) for row in own] if split else own
    reading = first.reading(rows, file)
    for key, value in file.document.items():
        names = numbered(value) if CLASS_LIST.match(key) or key == "labels" else {}
        codes = {code for row in rows if isinstance(row.labels, tuple) for code in row.labels}
        if not codes.isdisjoint(names) and not file.spec.class_names:
            ClassList(file.name, names).check_numbering(codes)
            reading.names = names
    is_alike = all(plan.reading([], file).column == reading.column for plan in others)
    return reading if is_alike or file.spec.label_column else replace(reading, column=None)


LAYOUT = OneFile("table", lambda file: bool(file.tables), read, has_columns=True, is_generic=True)
