"""A course's links, as their owner sends and reads them."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from maxgrad.contract.base import Input, Notice, Output
from maxgrad.contract.course_session import Language, TidyText

LinkRole = Literal["learner", "viewer"]


class LinkRequest(Input):
    """The body of POST /courses/<id>/links, which may be left out."""

    max_learners: int = Field(1000, ge=1, le=1_000_000)
    """How many people may learn through this link. A first answer takes a place."""
    role: LinkRole = "learner"
    """A `viewer` link shows results, and no answers, and changes nothing."""
    cohort: TidyText | None = None
    """The cohort that its learners join, or the only one that its viewer sees."""
    language: Language | None = None
    """A tag such as `es` or `pt-BR`. Default: the learner's browser chooses."""


class Link(Output):
    id: str
    url: str
    role: LinkRole = "learner"
    cohort: str | None = None
    language: str | None = None
    created_at: datetime
    learners: int
    """How many have come by it and answered."""
    max_learners: int
    requests_per_minute: int
    warnings: list[Notice]
    """`local_only` where other machines cannot open it, with how to change that safely."""


class LinkList(Output):
    """Oldest first, without the revoked ones."""

    links: list[Link]
