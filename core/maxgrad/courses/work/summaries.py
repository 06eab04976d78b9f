"""Each learner's recent checks, marked by the bank as it is now."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from maxgrad.contract.course_session import Confusion
from maxgrad.contract.work import Work
from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.scores import wilson_interval
from maxgrad.courses.history import History
from maxgrad.courses.work import rule
from maxgrad.courses.work.tables import checks


class Marked(NamedTuple):
    label: int
    answer: int | None
    at: float

    @property
    def is_right(self) -> bool:
        return self.answer == self.label


def recent_checks(
    connection: Connection, bank: Bank, learners: Collection[int], until: float = math.inf
) -> dict[int, list[Marked]]:
    """By learner's number, oldest first: as many as the rule and the trend read."""
    void = [n for n, it in enumerate(bank.images) if it.is_struck or len(it.labels) != 1]
    newest_first = (checks.c.at.desc(), checks.c.number.desc())
    age = func.row_number().over(partition_by=checks.c.learner, order_by=newest_first).label("age")
    theirs = (
        select(*checks.c["learner", "label", "answer", "at", "image"], age)
        .where(checks.c.learner.in_(learners), func.coalesce(checks.c.image, -1).not_in(void))
        .where(checks.c.at <= until)
        .subquery()
    )
    query = select(theirs).where(theirs.c.age <= 2 * rule.RECENT).order_by(theirs.c.age.desc())
    found = defaultdict(list)
    for learner, label, answer, at, image, _ in connection.execute(query):
        found[learner].append(
            Marked(label if image is None else bank.images[image].label, answer, at)
        )
    return found


def confusions(marked: Sequence[Marked]) -> list[tuple[tuple[int, int], int]]:
    """(label, answer) and its count among the recent checks, commonest first."""
    recent = marked[-rule.RECENT :]
    wrong = [(it.label, it.answer) for it in recent if it.answer is not None and not it.is_right]
    return Counter(wrong).most_common()


def with_work(connection: Connection, histories: Sequence[History]) -> list[History]:
    """These learners of one course, each with `work` if they have any."""
    if not histories:
        return []
    recent = recent_checks(connection, histories[0].bank, [it.learner.number for it in histories])
    return [
        replace(it, work=summary(it, marked))
        if (marked := recent[it.learner.number]) or it.learner.refresher is not None
        else it
        for it in histories
    ]


def summary(history: History, marked: Sequence[Marked]) -> Work:
    marks = [check.is_right for check in marked]
    right, asked = sum(marks[-rule.RECENT :]), len(marks[-rule.RECENT :])
    return Work(
        right=right,
        asked=asked,
        interval=wilson_interval(right, asked),
        trend=rule.trend(marks),
        confused=[
            Confusion(
                label=history.bank.classes[label], answer=history.bank.classes[answer], count=count
            )
            for (label, answer), count in confusions(marked)
        ],
        slipped=history.learner.refresher is not None,
        last_check_at=marked[-1].at if marked else None,
    )
