"""Results and reports as text for a terminal."""

from collections.abc import Sequence

import click

from maxgrad.contract.base import Notice
from maxgrad.contract.dataset import DatasetReport
from maxgrad.contract.result import TeachResult

_MOST_LISTED = 5


def print_result(result: TeachResult) -> None:
    report = result.dataset
    _line(f"{len(result.teaching_set)} of {report.images:,} images, in teaching order:\n")
    labels = [item.label or "(none)" for item in result.teaching_set]
    width = max(map(len, labels))
    for item, label in zip(result.teaching_set, labels, strict=True):
        _line(f"{item.rank:>4}  {label:<{width}}  {item.id}")
    click.echo()
    if found := result.evaluation:
        _line(
            f"Simulated students score {found.accuracy:.1%} on {found.held_out:,} held-out images "
            f"after this set, and {found.random_accuracy:.1%} after random sets."
        )
    if result.suspects:
        _line("These labels are the likeliest to be wrong:")
    for suspect in result.suspects[:_MOST_LISTED]:
        _line(f"  {suspect.id} is labelled {suspect.label} and resembles {suspect.resembles}")
    _print_faults(report, result.warnings, _MOST_LISTED)


def print_report(report: DatasetReport, warnings: Sequence[Notice]) -> None:
    _line(f"Format: {report.format}")
    if report.label_files:
        column = f", column {report.label_column}" if report.label_column else ""
        _line(f"Labels: {', '.join(report.label_files)}{column}")
    if report.group_column:
        _line(f"Groups: column {report.group_column}")
    splits = ", ".join(f"{count:,} {name}" for name, count in report.splits.items())
    _line(f"Images: {report.images:,}" + (f" ({splits})" if splits else ""))
    _line(f"Classes: {len(report.classes):,}")
    for name, count in report.classes.items():
        total = f" (of {report.sample.total_classes[name]:,})" if report.sample else ""
        _line(f"{count:>10,}  {name}{total}")
    if report.empty_images:
        _line(f"{report.empty_images:>10,}  (nothing)")
    for group, names in report.class_groups.items():
        _line(f"Group {group}: {', '.join(names)}")
    for kind, (black, white) in report.scale.items():
        _line(f"Scale: {black:g} is black and {white:g} is white ({kind})")
    for choice in report.choices:
        _line(f"Another reading: {choice.label}")
    _print_faults(report, warnings, len(report.skipped.items))


def _print_faults(report: DatasetReport, warnings: Sequence[Notice], most: int) -> None:
    if skipped := report.skipped.count:
        reasons = ", ".join(f"{count:,} {code}" for code, count in report.skipped.by_code.items())
        _line(f"Skipped: {skipped:,} ({reasons})")
    for item in report.skipped.items[:most]:
        _line(f"  {item.id}: {item.detail}")
    for warning in warnings:
        _line(f"Warning: {warning.detail}")


def _line(text: str) -> None:
    """Names come from datasets, so a control character in one must not steer the terminal."""
    body = text.removesuffix("\n")
    shown = "".join(repr(c)[1:-1] if c < " " or "\x7f" <= c < "\xa0" else c for c in body)
    click.echo(shown + text[len(body) :])
