"""Roboflow's `_classes.csv`: `filename`, then one 0/1 column a class, whatever it is called."""

from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import Reading, Unrelated
from maxgrad.datasets.formats.tables.columns import flag_columns, flag_of, named_column
from maxgrad.datasets.formats.tables.label_columns import ONE_HOT, LabelColumns
from maxgrad.datasets.formats.tables.plan import Plan
from maxgrad.datasets.paths import base_of


def recognises(file: LabelFile) -> bool:
    tables = file.tables if base_of(file.name) == "_classes.csv" else []
    return any(flag_of(cell) is not None for t in tables for row in t.sample for cell in row[1:2])


def read(file: LabelFile) -> Reading:
    for table in file.tables:
        image = named_column(table, file.spec.image_column or "filename", "image_column")
        classes = flag_columns(table, (at for at in range(len(table.columns)) if at != image))
        plan = Plan(table, image, LabelColumns(classes, one_hot=True))
        return Reading(
            plan.label_rows(),
            column=ONE_HOT if file.spec.label_column == ONE_HOT else None,
        )
    raise Unrelated("Roboflow's '_classes.csv' is a table, and this file is none.")


LAYOUT = OneFile("roboflow", recognises, read, has_columns=True)
