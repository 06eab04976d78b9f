"""Answers that can be marked again, and a learner's standing."""

import json
import re
import secrets
import unicodedata
from collections import defaultdict
from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, false, text

revision = "3"
down_revision = "2"

_NEW_COLUMNS: dict[str, list[tuple[str, Any, Any]]] = {
    "courses": [
        ("graded_revision", Integer, "-1"),
        ("graded_version", Integer, "0"),
        ("grading_until", Double, "0"),
    ],
    "links": [("role", Text, "learner"), ("cohort", Text, None), ("language", Text, None)],
    "learners": [
        ("id_key", Text, ""),
        ("changed_at", Double, "0"),
        ("is_in_doubt", Boolean, false()),
        *((name, Integer, "0") for name in ("token_version", "extra_attempts")),
        *((name, Double, None) for name in ("revoked_at", "revoked_before")),
        *((name, Double, None) for name in ("renewed_at", "expires_at")),
        *((name, Text, None) for name in ("metadata", "return_url", "language", "link")),
        *((name, Text, None) for name in ("typed_id", "return_code", "revoked", "refresher")),
    ],
    "sessions": [
        ("is_first", Boolean, false()),
        ("changed_at", Double, "0"),
        *((name, Text, None) for name in ("question", "verdict")),
        *((name, Integer, None) for name in ("more", "version", "marks_digest")),
    ],
}

_ANSWERS = """
INSERT INTO new_answers
SELECT session, step, 'name ' || image, CAST(answer AS TEXT), is_exam, milliseconds, answered_at
FROM answers
"""
_SESSIONS = """
UPDATE sessions SET
    is_first = (place = 0),
    changed_at = COALESCE(
        (SELECT MAX(answered_at) FROM answers WHERE session = number), started_at
    ),
    question = 'name ' || CASE WHEN finished_at IS NULL THEN COALESCE(
        (SELECT next_image FROM answers WHERE session = number ORDER BY step DESC LIMIT 1),
        first_image
    ) END
"""
_EXAMS = """
SELECT sessions.number, sessions.exam, sessions.finished_at, course, status, score,
    (SELECT COUNT(*) FROM answers WHERE session = sessions.number AND is_exam AND is_right) AS hits
FROM sessions JOIN learners ON learners.number = learner WHERE sessions.exam IS NOT NULL
"""
_VOUCHED_FOR = """
SELECT learner, number FROM sessions AS later
WHERE learner IN (SELECT number FROM learners WHERE typed_id IS NOT NULL)
    AND chain != (SELECT id FROM sessions WHERE learner = later.learner AND place = 0)
"""
_STATUS = """
UPDATE learners SET status = CASE
    WHEN number IN (SELECT learner FROM sessions WHERE verdict = 'passed') THEN 'passed'
    WHEN number IN (SELECT learner FROM sessions WHERE verdict = 'failed') THEN 'failed'
    WHEN number IN (SELECT learner FROM sessions JOIN new_answers ON session = sessions.number)
        THEN 'started'
    ELSE 'invited'
END
"""


def upgrade() -> None:
    for table, columns in _NEW_COLUMNS.items():
        for name, kind, default in columns:
            op.add_column(
                table, Column(name, kind, nullable=default is None, server_default=default)
            )
    _create_tables()
    _run(_ANSWERS)
    _run(_SESSIONS)
    _store_verdicts()
    _run("UPDATE learners SET typed_id = id WHERE came_by_link AND id NOT LIKE 'guest-%'")
    _part_strangers_from_the_enrolled()
    _run(_STATUS)
    _run("UPDATE learners SET score = NULL WHERE status IN ('invited', 'started')")
    for number, id in _run("SELECT number, id FROM learners"):
        keyed = "UPDATE learners SET id_key = :key, changed_at = started_at WHERE number = :number"
        _run(keyed, key=_key(id), number=number)
    op.drop_table("answers")
    op.rename_table("new_answers", "answers")
    for column in ("place", "chain", "first_image", "exam_started_at"):
        op.drop_column("sessions", column)


def _create_tables() -> None:
    op.create_index("ix_learners_by_key", "learners", ["course", "id_key"])
    op.create_index("ix_learners_return_code", "learners", ["return_code"])
    op.create_index("ix_learners_expires_at", "learners", ["expires_at"])
    session = ForeignKey("sessions.number", ondelete="CASCADE")
    op.create_table(
        "new_answers",
        Column("session", Integer, session, primary_key=True),
        Column("step", Integer, primary_key=True),
        Column("question", Text, nullable=False),
        Column("choice", Text, nullable=False),
        Column("is_exam", Boolean, nullable=False),
        Column("milliseconds", Integer),
        Column("answered_at", Double, nullable=False),
        sqlite_with_rowid=False,
    )
    learner = ForeignKey("learners.number", ondelete="CASCADE")
    op.create_table(
        "regrades",
        Column("learner", Integer, learner, primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("outcome", Text, primary_key=True),
    )


def _store_verdicts() -> None:
    """A class's own mark needs the bank, so under one only the exam that stands is known to pass.

    With no `marks_digest`, each verdict is checked against the bank when it is next read.
    """
    records = _run("SELECT id, record FROM courses")
    rules = {id: json.loads(record)["rules"]["exam"] for id, record in records}
    for exam in _run(_EXAMS):
        marks = {name: rules[exam.course][name] for name in ("pass_mark", "class_pass_mark")}
        images = json.loads(exam.exam)
        score = exam.hits / len(images)
        is_enough = score == exam.score if marks["class_pass_mark"] else score >= marks["pass_mark"]
        verdict = "passed" if exam.status == "passed" and is_enough else "failed"
        _run(
            "UPDATE sessions SET exam = :plan, verdict = :verdict, version = 1 WHERE number = :n",
            plan=json.dumps({**marks, "images": images}),
            verdict=None if exam.finished_at is None else verdict,
            n=exam.number,
        )


def _part_strangers_from_the_enrolled() -> None:
    """Where someone typed an id that the owner then used, the two shared a learner.

    The owner's person keeps it. What began on the shared link goes to a new, nameless guest.
    """
    vouched_for = defaultdict(list)
    for learner, session in _run(_VOUCHED_FOR):
        vouched_for[learner].append(session)
    for learner, kept in vouched_for.items():
        copied = "course, arm, came_by_link, typed_id, prolific, consented_at, started_at, status"
        [(guest,)] = _run(
            f"INSERT INTO learners (id, {copied}) SELECT :id, {copied} FROM learners "
            "WHERE number = :learner RETURNING number",
            id=f"guest-{secrets.token_hex(6)}",
            learner=learner,
        )
        _run(
            f"UPDATE sessions SET learner = {guest} WHERE learner = {learner} "
            f"AND number NOT IN ({', '.join(map(str, kept))})"
        )
        _run(f"UPDATE learners SET came_by_link = FALSE, typed_id = NULL WHERE number = {learner}")


def _key(id: str) -> str:
    tidy = unicodedata.normalize("NFC", id).strip().strip("\u200b\u200e\u200f\u2060\ufeff").strip()
    return tidy.lower() if re.fullmatch(r"[^@\s]+@[^@\s]+", tidy) else tidy


def _run(sql: str, **values: object) -> list[Any]:
    result = op.get_bind().execute(text(sql), values)
    return list(result) if result.returns_rows else []
