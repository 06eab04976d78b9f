"""The job's teaching set, in order, for everyone."""

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Question, ask
from maxgrad.courses.tutors.practice import Practice, Tutor


def lesson_length(bank: Bank, practice: Practice) -> int:
    return len(bank.contents.lessons[practice.job])


def next_question(bank: Bank, practice: Practice) -> Question | None:
    # A later version may change the lesson under a session, so its place is not a count.
    shown = {answer.image for answer in practice.answers}
    left = [image for image in bank.contents.lessons[practice.job] if image not in shown]
    return ask(bank, left[0]) if left else None


FIXED = Tutor(1, next_question, lesson_length)
