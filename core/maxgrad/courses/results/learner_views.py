"""A course's learners, as its owner or a viewer sees them."""

import json
import time
from collections import Counter

from maxgrad.contract.course_roster import FinishedExam, Learner, LearnerDetail
from maxgrad.contract.course_session import Confusion, Prolific
from maxgrad.courses.bank import Bank
from maxgrad.courses.history import History
from maxgrad.courses.learning.session_view import SessionView
from maxgrad.settings import Settings


def learner_view(history: History, origin: str | None) -> Learner:
    """A viewer has no `origin`: they get no link, and nothing that the owner's programs stored."""
    learner, sessions, now = history.learner, history.sessions, time.time()
    stands, is_owner = history.standing(now), origin is not None
    return Learner(
        learner=learner.id,
        name=learner.name,
        verified=not learner.came_by_link,
        typed_id=learner.typed_id if learner.typed_id != learner.id else None,
        status=stands.status,
        certificate=history.certificate(now),
        pass_in_doubt=stands.is_in_doubt,
        answers=sum(len(session.answers) for session in sessions),
        result=history.standing_result(now),
        attempts=len(history.attempts),
        attempts_left=history.attempts_left(now),
        extra_attempts=learner.extra_attempts,
        mastery=history.mastery(),
        work=history.work,
        url=None if origin is None else history.personal_url(origin),
        started_at=learner.started_at,
        last_answer_at=max(
            (it.answers[-1].answered_at for it in sessions if it.answers), default=None
        ),
        cohort=learner.cohort,
        arm=history.course.teaching(learner.arm).arm,
        metadata=json.loads(learner.metadata) if learner.metadata and is_owner else None,
        prolific=Prolific.model_validate_json(learner.prolific) if learner.prolific else None,
        consented_at=learner.consented_at,
    )


def learner_detail(history: History, origin: str | None, settings: Settings) -> LearnerDetail:
    bank, now = history.bank, time.time()
    given = history.answers()
    return LearnerDetail(
        **vars(learner_view(history, origin)),
        exams=[
            FinishedExam(finished_at=session.finished_at, result=result)
            for session in history.sessions
            if (result := history.result(session))
        ],
        sessions=[
            SessionView(history, session, settings, now, is_owner=True).opened(origin)
            for session in history.sessions
            if origin is not None
        ],
        confusions=confusions(
            bank, Counter(pair for it in given for pair in it.marking.confusions)
        ),
    )


def confusions(bank: Bank, pairs: Counter[tuple[int, int]]) -> list[Confusion]:
    """From counts of (right class, answer), commonest first."""
    return [
        Confusion(label=bank.classes[label], answer=bank.classes[answer], count=count)
        for (label, answer), count in sorted(pairs.items(), key=lambda it: (-it[1], it[0]))
    ]
