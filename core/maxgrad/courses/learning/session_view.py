"""A session as its learner sees it. Whatever a token can read is made here."""

from dataclasses import dataclass
from typing import Any

from maxgrad.contract.course_session import (
    AnswerReply,
    GuideClass,
    OpenedSession,
    Phase,
    Session,
    SessionGuide,
    SessionProgress,
)
from maxgrad.contract.course_step import Comparison, Feedback, ReviewedAnswer, Step
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.learning import pictures
from maxgrad.courses.learning.enrolment import next_kinds
from maxgrad.courses.learning.next_question import longest_practice
from maxgrad.courses.records import AnswerRecord, SessionRecord
from maxgrad.courses.tutors import is_look_alike
from maxgrad.settings import Settings


def personal_url(origin: str, course: CourseRecord, session: SessionRecord) -> str:
    """The token is in the fragment, which browsers send to no server and no log."""
    return f"{origin}/learn/{session.id}#token={course.token(session.id)}"


@dataclass(frozen=True)
class SessionView:
    history: History
    record: SessionRecord
    settings: Settings
    now: float
    is_owner: bool = False

    def session(self) -> Session:
        return Session(**self._fields())

    def opened(self, origin: str) -> OpenedSession:
        """`origin` is where the learner reaches the service, such as https://teach.example."""
        course = self.history.course
        url = personal_url(origin, course, self.record)
        return OpenedSession(**self._fields(), token=course.token(self.record.id), url=url)

    def reply(self) -> AnswerReply:
        """To the session's latest answer."""
        answer = self.record.answers[-1]
        feedback = None if answer.is_exam else self._feedback(answer)
        return AnswerReply(feedback=feedback, session=self.session())

    def guide(self) -> SessionGuide:
        guide, classes = self.history.course.guide, []
        if self.record.phase is not Phase.EXAM:
            for label, name in enumerate(self.history.bank.classes):
                has_example = pictures.example(self.history, label) is not None
                url = self._url("example", label + 1) if has_example else None
                classes.append(GuideClass(label=name, note=guide.classes.get(name), image_url=url))
        return SessionGuide(title=guide.title, introduction=guide.introduction, classes=classes)

    def _fields(self) -> dict[str, Any]:
        course, learner, record = self.history.course, self.history.learner, self.record
        return {
            "id": record.id,
            "course": course.id,
            "learner": learner.id,
            "name": learner.name,
            "title": course.guide.title,
            "kind": record.kind,
            "phase": record.phase,
            "classes": course.classes,
            "step": self._step(),
            "progress": self._progress(),
            "result": self.history.result(record),
            "pass_mark": course.rules.exam.pass_mark,
            "class_pass_mark": course.rules.exam.class_pass_mark,
            "started_at": record.started_at,
            "arm": course.teaching(learner.arm).arm if self.is_owner else None,
            **(self._ending() if record.phase is Phase.FINISHED else {}),
        }

    def _step(self) -> Step | None:
        if (image := self.record.image) is None:
            return None
        number = len(self.record.answers) + 1
        image_id = self.history.bank.images[image].id if self.is_owner else None
        return Step(number=number, image_url=self._url("step", number), id=image_id)

    def _progress(self) -> SessionProgress:
        record = self.record
        done, total, exam_size = len(record.answers), len(record.answers), len(record.exam)
        if record.phase is Phase.EXAM:
            done, total = len(record.exam_answers), exam_size
        elif record.phase is Phase.PRACTICE:
            total = longest_practice(self.history, record)
            exam_size = (self.history.course.questions or 0) if record.kind == "full" else 0
        return SessionProgress(done=done, total=total, exam_size=exam_size)

    def _ending(self) -> dict[str, Any]:
        history, rules = self.history, self.history.course.rules
        attempts_left = history.attempts_left(self.now)
        may_review = not (
            attempts_left or rules.study or any(it.phase is Phase.EXAM for it in history.sessions)
        )
        return {
            "finished_at": self.record.finished_at,
            "mastery": history.mastery(hide_exams=not (may_review or self.is_owner)),
            "attempts_left": attempts_left,
            "next": next_kinds(history, self.now),
            "review": self._review() if may_review and self.record.exam else None,
            "completion_code": rules.study.completion_code
            if rules.study and self.record.exam
            else None,
            "return_url": rules.return_url,
        }

    def _review(self) -> list[ReviewedAnswer]:
        bank = self.history.bank
        return [
            ReviewedAnswer(
                image_url=self._url("step", answer.step),
                label=bank.classes[bank.images[answer.image].label],
                answer=bank.classes[answer.answer],
            )
            for answer in self.record.exam_answers
        ]

    def _feedback(self, answer: AnswerRecord) -> Feedback:
        bank, guide = self.history.bank, self.history.course.guide
        image, chosen = bank.images[answer.image], bank.classes[answer.answer]
        label = bank.classes[image.label]
        note = heatmap_url = compare = None
        if pictures.has_full_feedback(self.history):
            note = guide.images.get(image.id) or guide.classes.get(label)
            heatmap_url = image.heatmap_url and self._url("heatmap", answer.step)
            if pictures.comparison(self.history, self.record, answer) is not None:
                compare = Comparison(
                    label=chosen,
                    image_url=self._url("compare", answer.step),
                    note=guide.classes.get(chosen),
                    look_alike=is_look_alike(bank, answer.image, answer.answer),
                )
        return Feedback(
            correct=answer.is_right,
            label=label,
            note=note,
            heatmap_url=heatmap_url,
            compare=compare,
        )

    def _url(self, kind: str, number: int) -> str:
        urls = pictures.ImageUrls(self.history.course, self.settings, self.now)
        return urls.in_session(self.record, kind, number)
