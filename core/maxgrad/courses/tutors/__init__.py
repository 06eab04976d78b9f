"""What picks a learner's next question: one tutor a module, and one line in `TUTORS`. Pure."""

from collections.abc import Mapping

from maxgrad.courses.tutors.adaptive import ADAPTIVE
from maxgrad.courses.tutors.comparison import compare_image, is_look_alike
from maxgrad.courses.tutors.difficulties import Difficulties
from maxgrad.courses.tutors.fixed import FIXED
from maxgrad.courses.tutors.introductions import Introduction, introductions
from maxgrad.courses.tutors.practice import Practice, Tutor
from maxgrad.courses.tutors.random import RANDOM
from maxgrad.courses.tutors.readiness import Readiness, readiness
from maxgrad.courses.tutors.stages import classes_met, current_group

__all__ = [
    "TUTORS",
    "Difficulties",
    "Introduction",
    "Practice",
    "Readiness",
    "Tutor",
    "classes_met",
    "compare_image",
    "current_group",
    "introductions",
    "is_look_alike",
    "readiness",
]

TUTORS: Mapping[str, Tutor] = {"adaptive": ADAPTIVE, "fixed": FIXED, "random": RANDOM}
