"""Questions that set a class against what it is not: a pair, and an image without the class."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import PairQuestion, Question, ask
from maxgrad.courses.tutors.images import image_without, next_image
from maxgrad.courses.tutors.practice import Practice

CONFUSIONS_FOR_A_PAIR = 2
"""In either direction, since the two classes were last set side by side."""
CONFUSION_LASTS = 60
"""An older one than this many answers no longer counts towards a pair."""
PRESENT_FOR_EACH_ABSENT = 3
FALSE_ALARM_LASTS = 8
"""For this many answers, half of the class's questions are images without it."""
EMPTY_PHOTO_EVERY = 8
SHOWINGS_OF_AN_EMPTY_PHOTO = 2


def pair_about(
    bank: Bank, practice: Practice, label: int, in_play: Sequence[int], chance: Random
) -> Question | None:
    """The class beside the one that it keeps being confused with, if there is one."""
    counts: Counter[frozenset[int]] = Counter()
    for answer in practice.latest(CONFUSION_LASTS):
        if isinstance(answer.question, PairQuestion):
            del counts[frozenset(answer.question.classes(bank))]
        counts.update(map(frozenset, answer.marking.confusions))
    known = practice.knowledge(bank)
    standing = {frozenset((it.label, it.answer)) for it in known.mastery.confused}
    due = [
        pair
        for pair, count in counts.most_common()
        if count >= CONFUSIONS_FOR_A_PAIR and pair in standing
    ]
    due += _unpaired_focus(bank, practice)
    pair = next((pair for pair in due if label in pair and pair.issubset(in_play)), None)
    if pair is None:
        return None
    # Either is as likely to be the one that is asked, whichever of them was drawn.
    return PairQuestion(*(next_image(bank, practice, it) for it in chance.sample(sorted(pair), 2)))


def _unpaired_focus(bank: Bank, practice: Practice) -> list[frozenset[int]]:
    if not practice.focus:
        return []
    questions = (answer.question for answer in practice.answers)
    paired = [it.classes(bank) for it in questions if isinstance(it, PairQuestion)]
    return [frozenset(pair) for pair in practice.focus if sorted(pair) not in paired]


def empty_photo(bank: Bank, practice: Practice) -> Question | None:
    """One in each run of eight questions, at a place that the learner cannot foresee."""
    shown = practice.knowledge(bank).shown
    image = min(bank.contents.empty_practice, key=shown.__getitem__, default=None)
    if image is None or shown[image] >= SHOWINGS_OF_AN_EMPTY_PHOTO:
        return None
    run, step = divmod(len(practice.answers), EMPTY_PHOTO_EVERY)
    is_due = step == Random(f"{practice.seed} empty {run}").randrange(EMPTY_PHOTO_EVERY)
    return ask(bank, image) if is_due else None


def absence_of(
    bank: Bank, practice: Practice, label: int, in_play: Sequence[int], chance: Random
) -> Question | None:
    """An image without the class, if it is in nearly all, or was just claimed and not there."""
    known = practice.knowledge(bank)
    present = known.asked[label]
    is_too_common = present >= PRESENT_FOR_EACH_ABSENT * (known.shown.total() - present + 1)
    latest = practice.answers[-FALSE_ALARM_LASTS:]
    was_claimed = any(label in answer.marking.false_alarms for answer in latest)
    if not (is_too_common or (was_claimed and chance.random() < 0.5)):
        return None
    image = image_without(bank, practice, label, in_play)
    return None if image is None else ask(bank, image)
