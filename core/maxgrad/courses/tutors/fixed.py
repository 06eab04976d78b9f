"""The job's teaching set, in order, for everyone."""

from maxgrad.courses.bank import Bank
from maxgrad.courses.tutors.practice import Practice, Tutor


def lesson_length(bank: Bank, practice: Practice) -> int:
    return len(bank.contents.lessons[practice.job])


def next_image(bank: Bank, practice: Practice) -> int | None:
    lesson, done = bank.contents.lessons[practice.job], len(practice.trials)
    return lesson[done] if done < len(lesson) else None


FIXED = Tutor(1, next_image, lesson_length)
