"""Roboflow's `_classes.csv`: `filename`, then one 0/1 column a class, whatever it is called."""

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import ParsedLabels
from maxgrad.datasets.formats.table import TablePlan, plan_tables
from maxgrad.datasets.formats.tables.columns import (
    flag_columns,
    flag_of,
    named_column,
)
from maxgrad.datasets.formats.tables.label_columns import LabelColumns
from maxgrad.datasets.formats.tables.rows import Table
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.paths import base_of


def recognises(file: LabelFile) -> bool:
    return base_of(file.name) == "_classes.csv" and any(
        flag_of(cell) is not None
        for table in file.tables
        for row in table.sample
        for cell in row[1:2]
    )


def read(file: LabelFile, spec: DatasetSpec, finder: Finder) -> ParsedLabels:
    def plan_for(table: Table) -> TablePlan:
        image = named_column(table, spec.image_column or "filename", "image_column", file)
        classes = flag_columns(table, (at for at in range(len(table.columns)) if at != image))
        return TablePlan(table, image, LabelColumns(classes, one_hot=True))

    return ParsedLabels(
        [row for plan in plan_tables(file, plan_for) for row in plan.label_rows(file)]
    )
