"""A course's CSV files, made a learner at a time: a row a learner, or a row an answer."""

import codecs
import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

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
    result, prolific = learner.result, learner.prolific
    yield (
        *_who(history),
        learner.status,
        learner.answers,
        learner.attempts,
        *(
            (round(result.score, 4), result.right, result.asked, *result.interval)
            if result
            else (None,) * 5
        ),
        inert("; ".join(learner.mastery.mastered)),
        inert("; ".join(f"{it.label} as {it.answer}" for it in learner.mastery.confused)),
        _time(history.learner.started_at),
        _time(learner.last_answer_at.timestamp() if learner.last_answer_at else None),
        _time(history.learner.consented_at),
        inert(prolific.study_id or "") if prolific else "",
        inert(prolific.session_id or "") if prolific else "",
    )


def _trial_rows(history: History) -> Iterator[Row]:
    who, bank = _who(history), history.bank
    for session in history.sessions:
        for answer in session.answers:
            image = bank.images[answer.image]
            yield (
                *who,
                session.id,
                session.tutor,
                session.tutor_version,
                answer.step,
                "exam" if answer.is_exam else "practice",
                *map(inert, (image.id, bank.classes[image.label], bank.classes[answer.answer])),
                int(answer.is_right),
                answer.milliseconds,
                _time(answer.answered_at),
            )


SPREADSHEETS: Mapping[str, Spreadsheet] = {
    "learners": Spreadsheet(
        "learner name cohort arm status answers attempts score right asked interval_low "
        "interval_high mastered confused started_at last_answer_at consented_at "
        "prolific_study_id prolific_session_id",
        _learner_rows,
    ),
    "trials": Spreadsheet(
        "learner name cohort arm session tutor tutor_version step phase image label answer "
        "correct milliseconds answered_at",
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
