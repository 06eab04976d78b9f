"""As many images as the job's, drawn afresh for each session: the paper's control."""

from random import Random

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Question, ask
from maxgrad.courses.tutors.fixed import lesson_length
from maxgrad.courses.tutors.practice import Practice, Tutor


def next_question(bank: Bank, practice: Practice) -> Question | None:
    if len(practice.answers) >= lesson_length(bank, practice):
        return None
    images = [image for of_class in bank.contents.random_sample for image in of_class]
    images += bank.contents.empty_practice
    shown_now = {answer.image for answer in practice.answers}
    shown_before = {answer.image for answer in practice.earlier}
    open_now = [image for image in images if image not in shown_now] or images
    unseen = [image for image in open_now if image not in shown_before]
    return ask(bank, Random(f"{practice.seed} {len(practice.answers)}").choice(unseen or open_now))


RANDOM = Tutor(1, next_question, lesson_length)
