"""Cells that hold several labels, as `rust|mildew` and `scab rust` do."""

from collections.abc import Collection

from maxgrad.contract.tasks import Task


def separator_in(cells: Collection[str], task: Task) -> str:
    """Empty if each of these distinct cells is one label, as `red fox` and `Smith, John` are."""
    for separator in "|;, ":
        split = [parts_of(cell, separator) for cell in cells]
        several = [parts for parts in split if len(parts) > 1]
        alone = {parts[0] for parts in split if len(parts) == 1}
        if 2 * sum(map(alone.issuperset, several)) > len(several):
            return separator
        # Labels that never stand alone still make more combinations than there are of them.
        uses = {part for parts in split for part in parts}
        combine = len(uses) + (task == "name") <= len(cells) and len(set(map(len, split))) > 1
        is_plain = separator in "|;"
        if several and (combine and is_plain if task == "name" else combine or is_plain):
            return separator
    return ""


def parts_of(cell: str, separator: str) -> list[str]:
    parts = dict.fromkeys(filter(None, map(str.strip, cell.split(separator)))) if separator else {}
    return list(parts) if len(parts) > 1 else [cell]
