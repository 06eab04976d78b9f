"""The job's teaching set, in order, for everyone."""

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Question, ask
from maxgrad.courses.tutors.practice import Practice, Tutor


def lesson_length(bank: Bank, practice: Practice) -> int:
    return len(bank.contents.lessons[practice.job])


def next_question(bank: Bank, practice: Practice) -> Question | None:
    lesson, done = bank.contents.lessons[practice.job], len(practice.answers)
    return ask(bank, lesson[done]) if done < len(lesson) else None


FIXED = Tutor(1, next_question, lesson_length)
