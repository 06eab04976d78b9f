"""What picks a learner's next image: one tutor a module, and one line in `TUTORS`."""

from collections.abc import Mapping

from maxgrad.courses.tutors.adaptive import ADAPTIVE
from maxgrad.courses.tutors.comparison import compare_image, is_look_alike
from maxgrad.courses.tutors.fixed import FIXED
from maxgrad.courses.tutors.practice import Practice, Tutor
from maxgrad.courses.tutors.random import RANDOM

__all__ = [
    "TUTORS",
    "Practice",
    "Tutor",
    "compare_image",
    "is_look_alike",
]

TUTORS: Mapping[str, Tutor] = {"adaptive": ADAPTIVE, "fixed": FIXED, "random": RANDOM}
