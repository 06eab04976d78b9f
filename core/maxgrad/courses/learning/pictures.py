"""Signed image URLs. Those for a learner name a step, such as `step-7`, and never a file."""

import re
from dataclasses import dataclass

from maxgrad.contract.codes import Code
from maxgrad.contract.course_session import Phase
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.questions import PairQuestion, parse_question
from maxgrad.courses.records import SessionRecord
from maxgrad.courses.tutors import compare_image
from maxgrad.settings import Settings
from maxgrad.support.signed_urls import UrlSigner

_NAME = re.compile(r"([a-z]+)-([1-9][0-9]{0,6})(?:-([1-9][0-9]?))?")


@dataclass(frozen=True)
class ImageUrls:
    course: CourseRecord
    settings: Settings
    now: float

    def in_session(self, session: SessionRecord, name: str, image: int) -> str:
        path = f"/sessions/{session.id}/images/{name}"
        return self._signed(path) + url_ending(self.course, session, name, image)

    def for_owner(self, bank: Bank, image: int) -> str:
        return self._signed(f"/courses/{self.course.id}/{bank.images[image].image_url}")

    def _signed(self, path: str) -> str:
        return self.settings.link(UrlSigner(self.course.secret).sign(path, self.now))


def url_ending(course: CourseRecord, session: SessionRecord, name: str, image: int) -> str:
    """It changes when a step gets another image, so that no browser shows the old one."""
    return "&v=" + course.sign("picture", f"{session.id} {name} {image}")[:8]


def verify(course: CourseRecord, path: str, expires: str, signature: str) -> None:
    UrlSigner(course.secret).verify(path, expires, signature)


def session_picture(history: History, session: SessionRecord, name: str) -> str:
    """The bank's URL for a name, if the session has come far enough to show it."""
    if match := _NAME.fullmatch(name):
        kind, number = match[1], int(match[2])
        index = _image(history, session, kind, number, int(match[3] or 1))
        if index is not None and not (image := history.bank.images[index]).is_struck:
            others = {"heatmap": image.heatmap_url, "photo": image.photo_url}
            if url := others.get(kind, image.image_url):
                return url
    detail = "This session has no such image. Read it again, and use an 'image_url' that it gives."
    raise MaxgradError(Code.UNKNOWN_IMAGE, detail, 404)


def has_full_feedback(history: History) -> bool:
    return history.course.teaching(history.learner.arm).feedback == "full"


def is_guide_closed(history: History, session: SessionRecord) -> bool:
    """To an earlier session's token too."""
    return Phase.EXAM in (session.phase, history.current.phase)


def has_examples(history: History) -> bool:
    """Not in a study's label-only arm, where an example would be one more lesson."""
    return not history.course.rules.study or has_full_feedback(history)


def comparison(history: History, session: SessionRecord, step: int) -> tuple[int, int] | None:
    """The class that the learner took the step's image for, and an image of that class."""
    answer = session.answers[step - 1].marked(history.bank)
    if not answer.marking.confusions:
        return None
    chosen = answer.marking.confusions[0][1]
    given = history.answers(before=session) + session.after(step).practice_answers(history.bank)
    image = compare_image(history.bank, answer.image, chosen, given)
    return None if image is None else (chosen, image)


def _image(
    history: History, session: SessionRecord, kind: str, number: int, which: int
) -> int | None:
    if kind == "example":  # `number` is a class's
        examples = history.bank.contents.examples[number - 1 : number]
        # The last feedback of practice still shows the guide that was read before it.
        is_examined = history.current.phase is Phase.EXAM and history.current.has_exam_answers
        is_open = has_examples(history) and not is_examined
        return next(iter(examples[0][which - 1 :]), None) if examples and is_open else None
    asked = [*(answer.question for answer in session.answers), session.question][number - 1 :]
    if not asked or asked[0] is None:
        return None
    question = parse_question(asked[0])
    if kind in ("step", "photo"):
        return question.image
    if kind == "pair" and isinstance(question, PairQuestion):
        return question.other
    has_feedback = len(asked) > 1 and not session.answers[number - 1].is_exam
    if has_feedback and has_full_feedback(history):
        if kind == "heatmap":
            return question.image
        if kind == "compare" and (compared := comparison(history, session, number)):
            return compared[1]
    return None
