"""MaxGrad's idea with the person as the student: teach where their loss is steepest.

The gradient of a learner's log loss on a class is their chance of a mistake there. The classes in
play are ranked by that need, and the next one is drawn from the top of the ranking.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from random import Random

from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.mastery import RUN_AFTER_A_MISTAKE, RUN_WITHOUT_MISTAKES
from maxgrad.courses.questions import Answer, Question, ask
from maxgrad.courses.tutors.contrasts import absence_of, empty_photo, pair_about
from maxgrad.courses.tutors.difficulties import shown_in
from maxgrad.courses.tutors.images import next_image, teachable
from maxgrad.courses.tutors.introductions import focus_classes
from maxgrad.courses.tutors.practice import Practice, Tutor
from maxgrad.courses.tutors.readiness import chance_by_class, readiness
from maxgrad.courses.tutors.stages import current_stage, stages, unfinished

# What a class's need is made of. Each image of it that was just shown takes 1 away.
NEED_OF_A_MISTAKE = 5.0
NEED_OF_A_CONFUSION = 8.0
NEED_IF_NEW = 3.0
NEED_IF_UNFINISHED = 8.0
RECENT = 60
"""Older answers have faded too far to count as just shown, or as a recent mistake."""
IMAGE_FADE = 0.96
MISTAKE_FADE = 0.9
OLD_MISTAKE = 0.1
"""A lone mistake that has faded to this weight, after 22 answers, counts half."""

LARGEST_LEAD = 0.085
"""A class's chance of coming next is at most this above an even share: the order tells little."""
LEAD_IF_CONFUSED = 0.097
"""Among five classes or more, for each of a pair that makes most of the mistakes."""

SHORTEST_PRACTICE = 10
"""Also in a later session: a refresher must test what a month has left."""
SHORT_ROUND = 20
"""The most images in a refresher, and after a learner has chosen to practise on."""
EXPERTS_PRACTICE = 20
"""In a course of one stage, every class has come up twice by then."""
CLASSES_IN_REVIEW = 5


def longest(bank: Bank, practice: Practice) -> int:
    if practice.more is not None:
        return practice.more + SHORT_ROUND
    return min(SHORT_ROUND, practice.max_practice) if practice.focus else practice.max_practice


def next_question(bank: Bank, practice: Practice) -> Question | None:
    done = len(practice.answers)
    if done >= longest(bank, practice) or not teachable(bank, practice.job):
        return None
    if done >= (practice.more or 0) + SHORTEST_PRACTICE and _has_learned(bank, practice):
        return None
    if question := empty_photo(bank, practice):
        return question

    chance = Random(f"{practice.seed} {done}")
    in_play, confused = _in_play(bank, practice), _confusion_shares(practice.latest(RECENT))
    label = _draw(_need(bank, practice, in_play, confused), confused, chance)
    contrast = pair_about if bank.contents.task == "name" else absence_of
    question = contrast(bank, practice, label, in_play, chance)
    return question or ask(bank, next_image(bank, practice, label))


def _has_learned(bank: Bank, practice: Practice) -> bool:
    if not practice.focus:
        return current_stage(bank, practice) is None and readiness(bank, practice).is_ready
    runs = dict.fromkeys(focus_classes(practice), 0)
    for answer in practice.answers:
        found, missed, false_alarms, *_ = answer.marking
        runs.update({label: runs[label] + 1 for label in found if label in runs})
        runs.update({label: 0 for label in missed + false_alarms if label in runs})
    return min(runs.values()) >= RUN_AFTER_A_MISTAKE


def _in_play(bank: Bank, practice: Practice) -> list[int]:
    """The current stage's classes. After the last stage: the weak ones, and their look-alikes."""
    classes, known = teachable(bank, practice.job), practice.knowledge(bank)
    if focus := [label for label in focus_classes(practice) if label in classes]:
        return focus
    if len(stages(bank)) == 1:
        return _overdue(classes, known.asked) or classes
    if stage := current_stage(bank, practice):
        return [label for label in stage.classes if label in classes]
    right = chance_by_class(bank, practice)
    taken_for = {pair.label: pair.answer for pair in reversed(known.mastery.confused)}
    ranked = [*readiness(bank, practice).weak, *sorted(classes, key=right.__getitem__)]
    wanted = dict.fromkeys(it for label in ranked for it in (label, taken_for.get(label)))
    return list(islice((it for it in wanted if it in classes), CLASSES_IN_REVIEW))


def _overdue(classes: Sequence[int], asked: Sequence[int]) -> list[int]:
    """Those that the draw has passed over for so long that they would keep an expert waiting."""
    missing = {label: max(RUN_WITHOUT_MISTAKES - asked[label], 0) for label in classes}
    if sum(asked) + sum(missing.values()) != EXPERTS_PRACTICE:
        return []
    return [label for label in classes if missing[label]]


def _need(
    bank: Bank, practice: Practice, classes: Sequence[int], confused: Mapping[int, float]
) -> dict[int, float]:
    known, right = practice.knowledge(bank), chance_by_class(bank, practice)
    waiting = unfinished(bank, practice, classes) if len(stages(bank)) > 1 else []
    need = {
        label: NEED_OF_A_MISTAKE * (1 - float(right[label]))
        + NEED_OF_A_CONFUSION * confused.get(label, 0) ** 4
        + NEED_IF_NEW * (not known.asked[label])
        + NEED_IF_UNFINISHED * (label in waiting)
        for label in classes
    }
    # A class that is seen too much is answered too often.
    for age, answer in enumerate(reversed(practice.answers[-RECENT:])):
        for label in (it for image in shown_in(answer) for it in bank.images[image].labels):
            if label in need:
                need[label] -= IMAGE_FADE**age
    return need


def _confusion_shares(answers: Sequence[Answer]) -> dict[int, float]:
    """For each class in a confusion: the share of recent confusions that its worst pair makes."""
    pairs: defaultdict[frozenset[int], float] = defaultdict(float)
    for age, answer in enumerate(reversed(answers)):
        for pair in answer.marking.confusions:
            pairs[frozenset(pair)] += MISTAKE_FADE**age
    total = sum(pairs.values()) + OLD_MISTAKE
    worst_last = sorted(pairs, key=pairs.__getitem__)
    return {label: pairs[pair] / total for pair in worst_last for label in pair}


def _draw(need: Mapping[int, float], confused: Mapping[int, float], chance: Random) -> int:
    """The neediest class gets the largest chance allowed, then the next, until none is left."""
    ranked = sorted(need, key=lambda label: (-need[label], chance.random()))
    left = chance.random()
    for label in ranked:
        is_favoured = len(need) >= 5 and confused.get(label, 0) > 0.5
        left -= 1 / len(need) + (LEAD_IF_CONFUSED if is_favoured else LARGEST_LEAD)
        if left < 0:
            break
    return label


ADAPTIVE = Tutor(2, next_question, longest)
