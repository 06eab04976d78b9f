"""A session as its learner sees it. Whatever a token can read is made here and in `step_view`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from maxgrad.contract.course_session import (
    AnswerReply,
    GuideClass,
    OpenedSession,
    Phase,
    Readiness,
    Session,
    SessionGuide,
    SessionProgress,
)
from maxgrad.courses import tutors
from maxgrad.courses.grading.exam_plan import ExamPlan, rules_as_plan
from maxgrad.courses.grading.exam_sizes import exam_length
from maxgrad.courses.grading.open_exam import OpenExam
from maxgrad.courses.history import History
from maxgrad.courses.learning import next_question, pictures
from maxgrad.courses.learning.answering import consent_due
from maxgrad.courses.learning.enrolment import next_kinds
from maxgrad.courses.learning.step_view import StepView, boxes_of
from maxgrad.courses.records import SessionRecord
from maxgrad.settings import Settings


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
        course, learner, id = self.history.course, self.history.learner, self.record.id
        token, url = learner.token(course, id), learner.url(course, id, origin)
        return OpenedSession(**self._fields(), token=token, url=url)

    def reply(self) -> AnswerReply:
        """To the session's latest answer."""
        feedback = None if self.record.has_exam_answers else self._steps.feedback()
        return AnswerReply(feedback=feedback, session=self.session())

    def guide(self) -> SessionGuide:
        history, guide, classes = self.history, self.history.course.guide, []
        if not pictures.is_guide_closed(history, self.record):
            for label, name in enumerate(history.bank.classes):
                examples = history.bank.contents.examples[label]
                has_example = examples and pictures.has_examples(history)
                url = self._steps.example_url(label, examples[0]) if has_example else None
                boxes = boxes_of(history.bank, label, examples[0]) if has_example else []
                note = guide.classes.get(name)
                classes.append(GuideClass(label=name, note=note, image_url=url, boxes=boxes))
        return SessionGuide(title=guide.title, introduction=guide.introduction, classes=classes)

    @cached_property
    def _steps(self) -> StepView:
        urls = pictures.ImageUrls(self.history.course, self.settings, self.now)
        return StepView(self.history, self.record, urls)

    @cached_property
    def _practice(self) -> tutors.Practice:
        return next_question.practice_of(self.history, self.record)

    @cached_property
    def _plan(self) -> ExamPlan:
        if self.record.exam:
            return self.record.plan
        return rules_as_plan(self.history.bank, self.history.course.rules.exam)

    def _fields(self) -> dict[str, Any]:
        history, record, now = self.history, self.record, self.now
        course, learner, names = history.course, history.learner, history.bank.classes
        groups = history.bank.contents.groups
        practice = self._practice if record.phase is Phase.PRACTICE else None
        return {
            "id": record.id,
            "course": course.id,
            "learner": learner.id,
            "name": learner.name,
            "title": course.guide.title,
            "language": learner.language,
            "is_study": bool(course.rules.study),
            "consent": consent_due(history),
            "kind": record.kind,
            "phase": record.phase,
            "task": history.bank.contents.task,
            "classes": names,
            "groups": {group: [names[label] for label in its] for group, its in groups.items()},
            "step": self._steps.step(practice, self.is_owner),
            "progress": self._progress(),
            "readiness": self._readiness(),
            "choices": next_question.choices(history, record, now),
            "result": history.result(record),
            "pass_mark": self._plan.pass_mark,
            "class_pass_mark": self._plan.class_pass_mark,
            "critical": [names[label] for label in sorted(self._plan.critical)],
            "status": history.standing(now).status,
            "certificate": history.certificate(now),
            "verified": not learner.came_by_link,
            "slipped": learner.refresher is not None,
            "return_code": learner.return_code,
            "attempts_left": history.attempts_left(now),
            "started_at": record.started_at,
            "arm": course.teaching(learner.arm).arm if self.is_owner else None,
            **(self._ending() if record.phase is Phase.FINISHED else {}),
        }

    def _progress(self) -> SessionProgress:
        record, bank = self.record, self.history.bank
        done = total = len(record.answers)
        met = 0
        fewest, most = self._exam_length()
        if record.phase is Phase.EXAM:
            done = len(record.exam_answers(bank))
            total = most = max(most, done + 1)
        elif record.phase is Phase.PRACTICE:
            total = next_question.longest_practice(self.history, record, self._practice)
            met = tutors.classes_met(bank, self._practice)
        return SessionProgress(
            done=done, total=total, exam_size=most, exam_fewest=fewest, classes_met=met
        )

    def _exam_length(self) -> tuple[int, int]:
        history, record, bank = self.history, self.record, self.history.bank
        if record.exam and (images := record.plan.images) is not None:
            size = sum(not bank.images[image].is_struck for image in images)
            return size, size
        if record.exam:
            exam = OpenExam(bank, record.plan)
            return exam.fewest, exam.most
        if record.phase is Phase.PRACTICE and next_question.has_exam(history, record, self.now):
            length = exam_length(bank, history.course.rules.exam)
            return length.fewest, length.most
        return 0, 0

    def _readiness(self) -> Readiness | None:
        record, bank = self.record, self.history.bank
        if self.history.course.rules.study or record.has_exam_answers:
            return None
        found = tutors.readiness(bank, self._practice)
        return Readiness(ready=found.is_ready, weak=[bank.classes[label] for label in found.weak])

    def _ending(self) -> dict[str, Any]:
        history, rules = self.history, self.history.course.rules
        may_review = rules.exam.review and not (
            history.attempts_left(self.now)
            or rules.study
            or pictures.is_guide_closed(history, self.record)
        )
        has_result = self.record.verdict is not None
        return {
            "finished_at": self.record.finished_at,
            "mastery": history.mastery(hide_exams=not (may_review or self.is_owner)),
            "next": next_kinds(history, self.now),
            "review": self._steps.review() if may_review and has_result else None,
            "completion_code": rules.study.completion_code if rules.study and has_result else None,
            "return_url": history.learner.return_url or rules.return_url,
        }
