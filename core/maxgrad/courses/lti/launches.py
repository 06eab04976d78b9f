"""What a verified launch leads to: a learner's session, or an instructor's class."""

import hashlib
import json
from dataclasses import dataclass

from sqlalchemy import delete, insert, select

from maxgrad.contract.codes import Code
from maxgrad.contract.course_session import SessionRequest
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.lti import Platform
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.enrolment import Opened
from maxgrad.courses.lti.roles import Role
from maxgrad.courses.lti.tables import users
from maxgrad.courses.tables import learners
from maxgrad.courses.wiring import Courses

COURSE_PARAMETER = "course"


@dataclass(frozen=True)
class Launch:
    owner: str
    platform: Platform
    former_deployments: list[str]
    user_id: str | None
    name: str | None
    role: Role
    deployment: str
    context: str | None
    """The platform's id of the class."""
    context_title: str | None
    activity: str | None
    """The platform's id of the link that was followed."""
    course_id: str | None
    line_item: str | None
    """Where scores go, if the platform takes them."""
    return_url: str | None


def launched_course(courses: Courses, launch: Launch) -> CourseRecord:
    if launch.course_id is None:
        detail = (
            "This activity names no course. An instructor must edit it and choose one with "
            f"'Select content', or give it the custom parameter {COURSE_PARAMETER}=<its id>."
        )
        raise MaxgradError(Code.UNKNOWN_COURSE, detail)
    course = courses.catalog.find(launch.course_id, launch.owner)
    if course.rules.study:
        detail = "This course is a study, which people join by its own link. Choose another."
        raise MaxgradError(Code.LAUNCH_REFUSED, detail)
    return course


def open_session(courses: Courses, launch: Launch) -> Opened:
    """The learner's latest session, or their first."""
    if not launch.user_id:
        detail = "The platform did not say who you are. Sign in there, and open the course again."
        raise MaxgradError(Code.LAUNCH_REFUSED, detail)
    course = launched_course(courses, launch)
    # Each activity has its own column in the gradebook, and so its own attempts.
    parts = (launch.context, launch.activity, launch.user_id)
    request = SessionRequest(
        learner=_id_in_use(courses, course, launch, "id", *parts),
        name=launch.name,
        cohort=cohort_of(courses, course, launch),
        resume=True,
    )
    opened = courses.enrolment.start(course, request)
    number = opened.history.learner.number
    with courses.database.write() as connection:
        # The lock keeps two launches, or a launch and an erasure, apart.
        if connection.scalar(select(learners.c.number).filter_by(number=number).with_for_update()):
            connection.execute(delete(users).filter_by(learner=number))
            row = {name: getattr(launch, name) for name in ("user_id", "line_item", "return_url")}
            connection.execute(
                insert(users).values(learner=number, platform=launch.platform.id, **row)
            )
    return opened


def cohort_of(courses: Courses, course: CourseRecord, launch: Launch) -> str:
    return _id_in_use(courses, course, launch, "cohort", launch.context or launch.activity)


def _id_in_use(
    courses: Courses, course: CourseRecord, launch: Launch, column: str, *parts: str | None
) -> str:
    """The id under this deployment, unless the roster knows it under a former one."""
    ids = []
    for deployment in (launch.deployment, *launch.former_deployments):
        # With the platform's random id in it, nobody can claim it first on a shared link.
        text = json.dumps([launch.platform.id, deployment, *parts])
        ids.append(f"lti-{hashlib.sha256(text.encode()).hexdigest()[:20]}")
    query = (
        select(learners.c[column]).filter_by(course=course.id).where(learners.c[column].in_(ids))
    )
    with courses.database.read() as connection:
        return connection.scalar(query.order_by(learners.c.number).limit(1)) or ids[0]
