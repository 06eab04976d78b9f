"""A course's CSV files, made a learner at a time: a row a learner, or a row an answer."""

import codecs
import csv
import io
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from maxgrad.contract.work import Work
from maxgrad.courses.bank import Bank
from maxgrad.courses.history import History
from maxgrad.courses.results.learner_views import learner_view
from maxgrad.exports.spreadsheet import inert

Row = tuple[str | float | None, ...]

_CHUNK_CHARACTERS = 64 * 1024


class Spreadsheet(NamedTuple):
    columns: str
    rows: Callable[[History], Iterable[Row]]


def _learner_rows(history: History) -> Iterator[Row]:
    learner = learner_view(history, origin="")
    result, prolific, certificate = learner.result, learner.prolific, learner.certificate
    yield (
        *_who(history),
        learner.status,
        learner.answers,
        learner.attempts,
        *(
            (_rounded_down(result.score), result.right, result.asked, *result.interval)
            if result
            else (None,) * 5
        ),
        inert("; ".join(learner.mastery.mastered)),
        inert("; ".join(f"{it.label} as {it.answer}" for it in learner.mastery.confused)),
        _time(history.learner.started_at),
        _date(learner.last_answer_at),
        _time(history.learner.consented_at),
        inert(prolific.study_id or "") if prolific else "",
        inert(prolific.session_id or "") if prolific else "",
        int(learner.verified),
        _date(certificate.passed_at if certificate else None),
        _date(certificate.expires_at if certificate else None),
        result.version if result else None,
        inert(certificate.revoked or "") if certificate else "",
        int(learner.pass_in_doubt),
        *(_work_cells(learner.work) if learner.work else (None,) * 7),
    )


def _work_cells(work: Work) -> Row:
    confused = inert("; ".join(f"{it.label} as {it.answer}" for it in work.confused))
    return work.right, work.asked, *work.interval, work.trend, confused, int(work.slipped)


def _trial_rows(history: History) -> Iterator[Row]:
    who, bank = _who(history), history.bank
    for session in history.sessions:
        for record in session.answers:
            answer = record.marked(bank)
            label, chosen = _listed(bank, answer.question.truth(bank)), _listed(bank, answer.claims)
            yield (
                *who,
                session.id,
                session.tutor,
                session.tutor_version,
                record.step,
                "exam" if answer.is_exam else "practice",
                *map(inert, (bank.images[answer.image].id, label, chosen)),
                int(answer.marking.is_right),
                record.milliseconds,
                _time(answer.at),
                answer.question.kind,
                int(answer.marking.is_unsure),
                int(answer.question.is_void(bank)),
            )


SPREADSHEETS: Mapping[str, Spreadsheet] = {
    "learners": Spreadsheet(
        "learner name cohort arm status answers attempts score right asked interval_low "
        "interval_high mastered confused started_at last_answer_at consented_at "
        "prolific_study_id prolific_session_id verified passed_at expires_at version revoked "
        "pass_in_doubt work_right work_asked work_low work_high work_trend work_confused slipped",
        _learner_rows,
    ),
    "trials": Spreadsheet(
        "learner name cohort arm session tutor tutor_version step phase image label answer "
        "correct milliseconds answered_at question not_sure struck",
        _trial_rows,
    ),
}


def write_csv(sheet: Spreadsheet, histories: Iterable[History]) -> Iterator[bytes]:
    text = io.StringIO()
    text.write(codecs.BOM_UTF8.decode())  # Excel reads UTF-8 only after this mark
    csv.writer(text).writerow(sheet.columns.split())
    # Text is always quoted, so that no locale's separator starts a new cell inside it.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for history in histories:
        rows.writerows(sheet.rows(history))
        if text.tell() >= _CHUNK_CHARACTERS:
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode()


def _who(history: History) -> Row:
    learner = history.learner
    arm = history.course.teaching(learner.arm).arm
    return tuple(inert(cell or "") for cell in (learner.id, learner.name, learner.cohort, arm))


def _time(seconds: float | None) -> str:
    return (
        datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds") if seconds else ""
    )


def _date(moment: datetime | None) -> str:
    return _time(moment.timestamp() if moment else None)


def _listed(bank: Bank, labels: Iterable[int]) -> str:
    return "; ".join(bank.classes[label] for label in labels)


def _rounded_down(score: float) -> float:
    """Never up to a mark that it missed."""
    return math.floor(round(score * 10_000, 6)) / 10_000
