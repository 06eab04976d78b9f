"""A seeded random lesson: the baseline that every result is compared with."""

from collections.abc import Sequence
from random import Random

from maxgrad.contract.teachers import RandomTeacher
from maxgrad.teaching.classes import rows_by_class
from maxgrad.teaching.records import Lesson, Pick
from maxgrad.teaching.teachers import TeachingTask


def draw_rows(
    groups: Sequence[list[int]], count: int, chance: Random, taught: Sequence[int] = ()
) -> list[int]:
    """Draw `count` rows, with the groups taking turns. Reorders the groups.

    `taught` is how many turns each group has had already. A smaller count draws a prefix.
    """
    turns = list(taught) or [0] * len(groups)
    left = [len(rows) for rows in groups]
    drawn: list[int] = []
    while len(drawn) < count:
        fewest = min(turn for turn, size in zip(turns, left, strict=True) if size)
        due = [group for group, size in enumerate(left) if size and turns[group] == fewest]
        chance.shuffle(due)
        for group in due[: count - len(drawn)]:
            rows, at = groups[group], chance.randrange(left[group])
            turns[group] += 1
            left[group] -= 1
            drawn.append(rows[at])
            rows[at], rows[left[group]] = rows[left[group]], rows[at]
    return drawn


def teach(spec: RandomTeacher, task: TeachingTask) -> Lesson:
    pool, budget, required = task.pool, task.budget, task.required
    given = set(required)
    groups = [rows.tolist() for rows in rows_by_class(pool)] if spec.balance else [range(len(pool))]
    free = [[row for row in rows if row not in given] for rows in groups]
    taught = [len(rows) - len(rest) for rows, rest in zip(groups, free, strict=True)]
    lesson, again = list(required), Random(f"again {spec.seed}")
    for row in draw_rows(free, budget - len(required), Random(spec.seed), taught):
        is_open = task.candidates(lesson)
        lesson.append(row if is_open[row] else int(again.choice(is_open.nonzero()[:, 0].tolist())))
        task.progress.update("selecting", len(lesson), budget)
    return Lesson(tuple(Pick(row, None) for row in lesson))
