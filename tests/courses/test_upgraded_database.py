"""The database that release 0.2 wrote, on both engines, with a stranger's typed id in it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert, text

from maxgrad.storage import migrations
from rigs.school import Learner
from tests.stored.homes import restore

# A stranger typed 'u-19' and passed. The owner then started the real u-19, who failed.
_SHARED_ID = """
UPDATE sessions SET learner = 3, place = 1 WHERE learner = 2;
DELETE FROM learners WHERE number = 2;
UPDATE learners SET id = 'u-19', name = 'Real Name' WHERE number = 3;
"""


def copy_to_postgresql(file, url):
    source = create_engine(f"sqlite:///{file}")
    target = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    (schema := MetaData()).reflect(source)
    with source.connect() as old, target.begin() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", str(Path(migrations.__file__).parent))
        command.upgrade(config, "2")
        for table in schema.sorted_tables:
            if table.name != "alembic_version":
                for row in old.execute(table.select()).mappings():
                    new.execute(insert(table), dict(row))
        for table in ("courses", "learners", "sessions"):
            new.execute(text(f"SELECT setval('{table}_number_seq', 100)"))
    source.dispose(), target.dispose()


def test_a_stranger_is_parted_from_the_person_whose_id_they_had_typed(
    make_school, course_redis, database_url, tmp_path
):
    facts = restore("release-0.2", tmp_path, course_redis.client)
    file, course = tmp_path / "home/database/courses.sqlite", {"id": facts["course"]}
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(_SHARED_ID)
    if database_url:
        copy_to_postgresql(file, database_url)
    school = make_school()

    *others, stranger = school.read(course, "learners")["learners"]

    assert [it["status"] for it in others] == ["passed", "failed", "started", "started", "passed"]
    real = school.read(course, "learners/u-19")
    assert (real["verified"], real["status"], real["attempts"]) == (True, "failed", 1)
    assert (stranger["verified"], stranger["typed_id"], stranger["name"]) == (False, "u-19", None)
    theirs = Learner(school, facts["sessions"]["by_link"]).next(None).session
    assert (theirs["learner"], theirs["status"]) == (stranger["learner"], "passed")
    assert sum(it["count"] for it in school.read(course, "report")["histogram"][:1]) == 1
    assert Learner(school, facts["sessions"]["in_exam"]).next(None).finish().session["certificate"]
