"""Signed image URLs. Those for a learner name a step, such as `step-7`, and never a file."""

import hmac
import re
import time
from dataclasses import dataclass

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.records import AnswerRecord, SessionRecord
from maxgrad.courses.tutors import compare_image
from maxgrad.settings import Settings

LIFETIME_SECONDS = 24 * 3600

_NAME = re.compile(r"(step|heatmap|compare|example)-([1-9][0-9]{0,6})")


@dataclass(frozen=True)
class ImageUrls:
    course: CourseRecord
    settings: Settings
    now: float

    def in_session(self, session: SessionRecord, kind: str, number: int) -> str:
        return self._signed(f"/sessions/{session.id}/images/{kind}-{number}")

    def for_owner(self, bank: Bank, image: int) -> str:
        return self._signed(f"/courses/{self.course.id}/{bank.images[image].image_url}")

    def _signed(self, path: str) -> str:
        # Rounded up to the minute, so that reads close together hit the browser's cache.
        expires = int(self.now // 60 + 1) * 60 + LIFETIME_SECONDS
        signature = self.course.sign("image", f"{expires} {path}")
        return self.settings.link(f"{path}?expires={expires}&signature={signature}")


def verify(course: CourseRecord, path: str, expires: str, signature: str) -> None:
    remedy = "Read the session or the course again for a fresh URL, and use it whole."
    expected = course.sign("image", f"{expires} {path}")
    if not hmac.compare_digest(expected.encode(), signature.encode()):
        raise MaxgradError(Code.BAD_SIGNATURE, f"This URL's signature is wrong. {remedy}")
    if int(expires) < time.time():
        raise MaxgradError(Code.URL_EXPIRED, f"This URL is over a day old. {remedy}")


def session_picture(history: History, session: SessionRecord, name: str) -> str:
    """The bank's URL for a name, if the session has come far enough to show it."""
    match = _NAME.fullmatch(name)
    if match and (url := _picture(history, session, match[1], int(match[2]))):
        return url
    detail = "This session has no such image. Use an 'image_url' that it gave you."
    raise MaxgradError(Code.UNKNOWN_IMAGE, detail, 404)


def has_full_feedback(history: History) -> bool:
    return history.course.teaching(history.learner.arm).feedback == "full"


def example(history: History, label: int) -> int | None:
    """None in a study's label-only arm, where an example would be one more lesson."""
    if history.course.rules.study and not has_full_feedback(history):
        return None
    return next(iter(history.bank.contents.examples[label]), None)


def comparison(history: History, session: SessionRecord, answer: AnswerRecord) -> int | None:
    if answer.is_right:
        return None
    given = history.answers(before=session.place) + session.marked(history.bank)[: answer.step]
    return compare_image(history.bank, answer.image, answer.answer, given)


def _picture(history: History, session: SessionRecord, kind: str, number: int) -> str | None:
    images, image = history.bank.images, None
    answer = session.answers[number - 1] if number <= len(session.answers) else None
    if kind == "example" and number <= len(history.bank.classes):
        image = example(history, number - 1)
    elif kind == "step" and number <= len(session.answers) + 1:
        image = answer.image if answer else session.image
    elif answer and not answer.is_exam and has_full_feedback(history):
        if kind == "heatmap":
            return images[answer.image].heatmap_url
        image = comparison(history, session, answer) if kind == "compare" else None
    return None if image is None else images[image].image_url
