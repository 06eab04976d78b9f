"""What a launch's roles make of its user."""

import re
from collections.abc import Sequence
from enum import Enum, auto

# A role in the class is written as `…/membership#Instructor`, as a sub-role such as
# `…/membership/Instructor#TeachingAssistant`, or by its bare name.
_IN_THE_CLASS = re.compile(r"(?:.*/lis/v2/membership[#/])?(\w+)(?:#\w+)?")
_TEACHING = {"instructor", "teachingassistant", "contentdeveloper", "administrator"}
_ADMINISTERING = {"administrator", "sysadmin", "accountadmin"}
_NOT_LEARNING = {"mentor", "observer", "instructor", "faculty", "staff", "manager", "officer"}


class Role(Enum):
    LEARNER = auto()
    """Takes the course."""
    INSTRUCTOR = auto()
    """Chooses a course, and sees the class's roster."""
    ADMINISTRATOR = auto()
    """Of the institution, with no part in this class. Chooses a course."""
    OBSERVER = auto()


def role_of(roles: Sequence[str]) -> Role:
    """A role in the class outranks those in the institution, and a learner's outranks all."""
    in_class = {found[1].lower() for role in roles if (found := _IN_THE_CLASS.fullmatch(role))}
    if "learner" in in_class:
        return Role.LEARNER
    if in_class & _TEACHING:
        return Role.INSTRUCTOR
    names = in_class or {role.rpartition("#")[2].lower() for role in roles}
    if names & _ADMINISTERING:
        return Role.ADMINISTRATOR
    return Role.OBSERVER if names & _NOT_LEARNING else Role.LEARNER
