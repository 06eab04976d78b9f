"""The dataset's split, corrected for near-identical pictures and for a revision that keeps it."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from maxgrad.contract.base import Notice
from maxgrad.contract.request import KEPT_DIGEST_LENGTH, KeptLesson, TeachRequest, kept_by
from maxgrad.datasets import Dataset, Item, Partition, split_dataset
from maxgrad.datasets.text import quoted
from maxgrad.pipeline.kept import KeptFinder

LEAST_HELD_OUT_SHARE = 0.75
"""If twins would leave less of the held-out set than this, the split is drawn again."""


class _Side(IntEnum):
    """Which side an image is on, and why. Among related images, the first of these decides."""

    TAUGHT = 0
    KEPT_IN_POOL = 1
    KEPT_IN_QUIZ = 2
    KEPT_HELD_OUT = 3
    POOL = 4
    HELD_OUT = 5


_HELD_OUT = {_Side.KEPT_IN_QUIZ, _Side.KEPT_HELD_OUT, _Side.HELD_OUT}


def draw_partition(
    request: TeachRequest, dataset: Dataset, twins: Sequence[Sequence[int]]
) -> Partition:
    """`twins` are sets of indices into the items. A held-out image has no twin on either side."""
    items = dataset.items
    drawn = split_dataset(dataset, request.holdout, request.split_seed, request.teacher.include)
    sides = _sides(drawn, range(len(items)))
    held_out = len(drawn.held_out)
    if held_out - len(_on_the_wrong_side(sides, twins)) < LEAST_HELD_OUT_SHARE * held_out:
        sides = _draw_by_picture(request, dataset, twins, sides)
    if kept := kept_by(request):
        sides = _with_kept_sides(sides, kept, items)
    for index in _on_the_wrong_side(sides, twins):
        del sides[index]
    return Partition(
        pool=sorted(index for index, side in sides.items() if side not in _HELD_OUT),
        held_out=sorted(index for index, side in sides.items() if side in _HELD_OUT),
        required=drawn.required,
        warnings=(*drawn.warnings, *_twin_warnings(items, twins)),
    )


def _sides(drawn: Partition, indices: Sequence[int]) -> dict[int, _Side]:
    by_side = {_Side.POOL: drawn.pool, _Side.HELD_OUT: drawn.held_out, _Side.TAUGHT: drawn.required}
    return {indices[at]: side for side, positions in by_side.items() for at in positions}


def _on_the_wrong_side(sides: dict[int, _Side], twins: Sequence[Sequence[int]]) -> list[int]:
    """Twins may share the pool, where a teacher takes one. A held-out image must have none."""
    wrong: list[int] = []
    for indices in twins:
        first, *rest = sorted(filter(sides.__contains__, indices), key=sides.__getitem__) or [-1]
        wrong += [index for index in rest if {sides[first], sides[index]} & _HELD_OUT]
    return wrong


def _draw_by_picture(
    request: TeachRequest, dataset: Dataset, twins: Sequence[Sequence[int]], drawn: dict[int, _Side]
) -> dict[int, _Side]:
    """Split one image of each set of twins, a training one if it can. The others follow it."""
    items = dataset.items

    def rank(index: int) -> tuple[bool, bool]:
        return drawn[index] != _Side.TAUGHT, items[index].split in ("validation", "test")

    leaders: dict[int, int] = {}
    for indices in twins:
        ranked = sorted(filter(drawn.__contains__, indices), key=rank)
        leaders |= {index: ranked[0] for index in ranked[1:] if drawn[index] != _Side.TAUGHT}
    indices = sorted(drawn.keys() - leaders.keys())
    distinct = replace(dataset, items=tuple(items[index] for index in indices))
    again = split_dataset(distinct, request.holdout, request.split_seed, request.teacher.include)
    sides = _sides(again, indices)
    tested = {items[index].group for index, side in sides.items() if side in _HELD_OUT} - {None}
    for index, leader in leaders.items():
        if sides.get(leader, _Side.HELD_OUT) not in _HELD_OUT and items[index].group not in tested:
            sides[index] = _Side.POOL
    return sides


def _with_kept_sides(
    drawn: dict[int, _Side], kept: KeptLesson, items: Sequence[Item]
) -> dict[int, _Side]:
    """The parent's images stay on their sides, and a new image follows its group."""
    earlier = dict.fromkeys(kept.pool, _Side.KEPT_IN_POOL)
    earlier |= dict.fromkeys(kept.held_out, _Side.KEPT_HELD_OUT)
    sides, finder = dict(drawn), KeptFinder(items)
    found = [
        *(
            (index, earlier.get(item.digest[:KEPT_DIGEST_LENGTH]))
            for index, item in enumerate(items)
        ),
        *((finder.find(image), _Side.KEPT_IN_QUIZ) for image in kept.quiz),
        *((finder.find(slot.counter_example), _Side.KEPT_IN_POOL) for slot in kept.slots),
        *((finder.find(slot), _Side.TAUGHT) for slot in kept.slots),
    ]
    for index, side in found:
        if index is not None and side is not None:
            sides[index] = min(side, sides.get(index, side))
    firsts: dict[str, _Side] = {}
    for index, side in sides.items():
        if group := items[index].group:
            firsts[group] = min(side, firsts.get(group, side))
    for index, side in sides.items():
        first = firsts.get(items[index].group or "", side)
        if (first in _HELD_OUT) != (side in _HELD_OUT):
            sides[index] = _Side.HELD_OUT if first in _HELD_OUT else _Side.POOL
    return sides


def _twin_warnings(items: Sequence[Item], twins: Sequence[Sequence[int]]) -> list[Notice]:
    if not twins:
        return []
    one, other = (quoted(items[index].id) for index in twins[0][:2])
    detail = (
        f"{sum(map(len, twins)):,} images are nearly identical to another, or a flipped or "
        f"turned copy of it, such as {one} and {other}. A lesson and its quiz show each picture "
        "only once."
    )
    return [Notice(code="near_duplicates", detail=detail)]
