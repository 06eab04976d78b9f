"""One answer for each image, where several annotators gave theirs."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace

from maxgrad.contract.tasks import Task
from maxgrad.datasets.formats.reading import UNLABELLED, LabelRow, Labels, SkipReason

_TIE = SkipReason("tie", "Its annotators disagree, and none of their answers has more votes.")


def by_majority(votes: Iterable[tuple[Hashable, LabelRow]], task: Task) -> list[LabelRow]:
    """Each row comes with its voter. A voter's rows for one image are one answer."""
    firsts: dict[Hashable, LabelRow] = {}
    answers: dict[Hashable, dict[Hashable, set[str]]] = {}
    for voter, row in votes:
        firsts.setdefault(key := (row.reference, row.split, row.box), row)
        if not isinstance(row.labels, SkipReason):
            answers.setdefault(key, {}).setdefault(voter, set()).update(row.labels)
    return [
        replace(row, labels=winner(list(answers[name].values()), task)) if name in answers else row
        for name, row in firsts.items()
    ]


def winner(answers: list[set[str]], task: Task) -> Labels:
    """Under `name` the commonest answer wins. Otherwise there is a vote on each class."""
    if task == "name":
        top = Counter(tuple(sorted(answer)) for answer in answers if answer).most_common(2)
        return _TIE if top[1:] and top[0][1] == top[1][1] else top[0][0] if top else UNLABELLED
    half, counts = len(answers) / 2, Counter(label for answer in answers for label in answer)
    present = tuple(sorted(label for label, count in counts.items() if count > half))
    is_open = half in counts.values() or not (present or answers.count(set()) > half)
    return _TIE if is_open else present
