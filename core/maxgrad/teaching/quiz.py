"""The test that follows a lesson."""

from collections.abc import Sequence
from random import Random

from maxgrad.teaching.classes import rows_by_class
from maxgrad.teaching.records import Examples, SuspectRow
from maxgrad.teaching.teachers.random import draw_rows


def draw_quiz(
    held_out: Examples, size: int, seed: int, suspects: Sequence[SuspectRow] = ()
) -> list[int]:
    """Up to `size` held-out rows: class-balanced, free of suspects, and shuffled."""
    doubted = {suspect.index for suspect in suspects if suspect.held_out}
    groups = [
        [row for row in rows.tolist() if row not in doubted] for rows in rows_by_class(held_out)
    ]
    chance = Random(f"quiz {seed}")
    quiz = draw_rows(groups, min(size, len(held_out) - len(doubted)), chance)
    # Drawn class by class in rounds, the last answers of each round could be deduced.
    chance.shuffle(quiz)
    return quiz
