"""A course's learners, as its owner sees them."""

import time
from collections import Counter

from maxgrad.contract.course_roster import Learner, LearnerDetail
from maxgrad.contract.course_session import Confusion, Prolific
from maxgrad.courses.bank import Bank
from maxgrad.courses.history import History
from maxgrad.courses.learning.session_view import SessionView, personal_url
from maxgrad.settings import Settings


def learner_view(history: History, origin: str) -> Learner:
    learner, sessions = history.learner, history.sessions
    return Learner(
        learner=learner.id,
        name=learner.name,
        status=learner.status,
        answers=sum(len(session.answers) for session in sessions),
        result=history.standing_result(),
        attempts=sum(bool(session.exam) for session in sessions),
        mastery=history.mastery(),
        url=personal_url(origin, history.course, sessions[-1]),
        started_at=learner.started_at,
        last_answer_at=max(
            (it.answers[-1].answered_at for it in sessions if it.answers), default=None
        ),
        cohort=learner.cohort,
        arm=history.course.teaching(learner.arm).arm,
        prolific=Prolific.model_validate_json(learner.prolific) if learner.prolific else None,
        consented_at=learner.consented_at,
    )


def learner_detail(history: History, origin: str, settings: Settings) -> LearnerDetail:
    images, now = history.bank.images, time.time()
    given = (answer for session in history.sessions for answer in session.answers)
    pairs = Counter((images[answer.image].label, answer.answer) for answer in given)
    return LearnerDetail(
        **vars(learner_view(history, origin)),
        sessions=[
            SessionView(history, session, settings, now, is_owner=True).opened(origin)
            for session in history.sessions
        ],
        confusions=confusions(history.bank, pairs),
    )


def confusions(bank: Bank, pairs: Counter[tuple[int, int]]) -> list[Confusion]:
    """From counts of (right class, answer): the wrong ones, commonest first."""
    return [
        Confusion(label=bank.classes[label], answer=bank.classes[answer], count=count)
        for (label, answer), count in sorted(pairs.items(), key=lambda it: (-it[1], it[0]))
        if label != answer
    ]
