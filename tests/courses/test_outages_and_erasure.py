"""Callbacks that outlast Redis, erasure that leaves nothing, and databases that are not usable."""

import json
import logging
import sqlite3
from contextlib import closing, suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.tables import metadata
from maxgrad.courses.upkeep import erasure
from maxgrad.courses.upkeep.shared_database import DATABASES
from maxgrad.storage import database
from rigs.processes import eventually
from rigs.service import DEMO, problem_of
from tests.courses.post import waiting

HOOK = "http://127.0.0.1:1/hook"  # never called: no worker runs here
on_sqlite = pytest.mark.parametrize("database_url", [None])


def test_each_finished_session_is_one_callback_with_the_courses_metadata(school):
    course = school.publish(callback_url=HOOK, metadata={"project": 7})
    ana = school.start(course).finish()
    ana.send(12, ana.asked[-1][0])

    [message] = waiting(school)

    body = json.loads(message.body)
    assert (body["course"], body["learner"], body["status"]) == (course["id"], "ana", "passed")
    assert (body["result"], body["metadata"]) == (ana.session["result"], {"project": 7})


def test_sessions_go_on_without_redis_and_their_callbacks_are_kept(make_school, redis_server):
    before = make_school(redis_url=redis_server.url)
    course = before.publish(callback_url=HOOK)
    link = before.link(course)
    redis_server.kill()

    during = make_school(redis_url=redis_server.url)
    ana = during.join(link, learner="ana")
    assert during.http.get(ana.session["step"]["image_url"]).status_code == 200
    assert ana.finish().session["result"]["passed"]
    assert json.loads(waiting(during)[0].body)["learner"] == "ana"
    assert during.owner.delete(f"/courses/{course['id']}/learners/ana").status_code == 204


def test_erasing_a_learner_leaves_nothing_of_them(make_school, redis_server, tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "maxgrad_service")
    school = make_school(redis_url=redis_server.url)
    course = school.publish(callback_url=HOOK)
    school.start(course, "kept-id").answer()
    gone = school.start(course, "erased-id", name="Erased Name").finish()

    def files_holding(*words):
        found = set()
        for path in tmp_path.rglob("*"):
            with suppress(OSError):  # a folder, a socket, or a log that Redis has just replaced
                found |= {path.name for word in words if word.encode() in path.read_bytes()}
        return found

    assert files_holding("erased-id") or not school.courses.database.file

    assert school.owner.delete(f"/courses/{course['id']}/learners/erased-id").status_code == 204

    eventually(lambda: not files_holding("erased-id", "Erased Name", gone.opened["id"]), 60)
    assert "erased-id" not in str([vars(record) for record in caplog.records])
    problem_of(gone.http.get(gone.path), 404, "unknown_session")
    with school.courses.database.read() as connection:
        names = ("learners", "sessions", "answers", "course_messages")
        counts = [connection.scalar(select(func.count()).select_from(text(it))) for it in names]
    assert counts == [1, 1, 1, 0]


@on_sqlite
def test_erasing_does_not_wait_for_another_programs_read_and_ends_after_it(
    make_school, monkeypatch
):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 3600)  # so that any wait hangs this test
    school = make_school()
    course, file = school.publish(), school.courses.database.file
    ana = school.start(course)
    school.start(course, "erased-id").finish()

    with closing(sqlite3.connect(file)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM learners")
        assert school.owner.delete(f"/courses/{course['id']}/learners/erased-id").status_code == 204
        school.courses.do_chores()
        ana.answer()
        assert b"erased-id" in file.with_name(f"{file.name}-wal").read_bytes()
    school.courses.do_chores()

    assert not any(b"erased-id" in path.read_bytes() for path in file.parent.iterdir())


def test_a_course_with_more_learners_than_one_batch_is_deleted_whole(school, monkeypatch):
    monkeypatch.setattr(erasure, "_BATCH", 2)
    kept, gone = school.publish(), school.publish()
    for course, learner in [(kept, "ana"), *((gone, name) for name in "abcde")]:
        school.start(course, learner).answer()

    assert school.owner.delete(f"/courses/{gone['id']}").status_code == 204

    with school.courses.database.read() as connection:
        assert connection.scalars(text("SELECT id FROM learners")).all() == ["ana"]


def test_the_migrations_make_the_tables_that_the_code_expects(school):
    with school.courses.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_newer_schema_is_refused_and_jobs_go_on(make_school):
    with make_school().courses.database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    school = make_school()

    assert "999" in problem_of(school.owner.get("/courses"), 503, "newer_format")
    assert school.owner.post("/teach", json=DEMO).status_code == 202


@on_sqlite
def test_two_machines_with_a_sqlite_each_refuse_courses_and_run_jobs(make_school, tmp_path):
    one, other = make_school(tmp_path / "one"), make_school(tmp_path / "other")
    assert one.owner.get("/courses").status_code == 200

    for school in (other, one):
        refused = school.owner.post("/courses", json={"job": "any"})
        assert "MAXGRAD_DATABASE_URL" in problem_of(refused, 503, "database_not_shared")
        assert school.owner.post("/teach", json=DEMO).status_code == 202

    redis = one.backend.redis
    redis.zadd(DATABASES, dict.fromkeys(redis.zrange(DATABASES, 0, -1), 1))  # both have lapsed
    one.courses.do_chores()
    assert one.owner.get("/courses").status_code == 200


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_two_machines_on_one_postgresql_serve_the_same_session(make_school, tmp_path):
    store = str(tmp_path / "store")
    one, other = (make_school(tmp_path / name, store=store) for name in ("one", "other"))
    ana = one.start(one.publish())
    ana.answer()

    assert other.owner.get(ana.path).json["step"]["number"] == 2


@on_sqlite
def test_a_database_that_is_away_or_misnamed_is_explained(make_school, postgres, caplog):
    missing = postgres.url().replace("maxgrad@", "maxgrad:hush@") + "-missing"
    school = make_school(database_url=missing)

    problem_of(school.owner.get("/courses"), 503, "database_unavailable")

    assert "does not exist" in caplog.text
    assert "hush" not in caplog.text
    assert school.owner.post("/teach", json=DEMO).status_code == 202
    with pytest.raises(MaxgradError, match="MAXGRAD_DATABASE_URL must look like"):
        make_school(database_url="db.example:5432")
