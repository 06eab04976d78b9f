"""The stored samples are SQLite's, so their rows are copied into PostgreSQL's old schema."""

import csv
import io
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, text

from maxgrad.storage import migrations
from rigs.school import Learner
from tests.courses.post import waiting
from tests.stored.homes import assert_holds, restore


def copy_rows(file, url):
    source = create_engine(f"sqlite:///{file}")
    target = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with source.connect() as old, target.begin() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", str(Path(migrations.__file__).parent))
        command.upgrade(config, old.scalar(text("SELECT version_num FROM alembic_version")))
        tables = MetaData()
        tables.reflect(new, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := old.execute(table.select()).mappings().all():
                new.execute(table.insert(), rows)
                if "number" in table.c:
                    last = max(row["number"] for row in rows)
                    new.execute(text(f"SELECT setval('{table.name}_number_seq', {last})"))
    source.dispose()
    target.dispose()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_stored_course_is_migrated_whole(make_school, database_url, course_redis, tmp_path):
    facts = restore("release-0.2", tmp_path, course_redis.client)
    copy_rows(tmp_path / "home" / "database" / "courses.sqlite", database_url)
    school, course = make_school(), {"id": facts["course"]}

    trials = list(csv.DictReader(io.StringIO(facts["trials"].removeprefix("\ufeff"))))
    assert_holds(school.table(course, "trials"), trials)
    statuses = {it["learner"]: it["status"] for it in school.read(course, "learners")["learners"]}
    assert (len(statuses), statuses["passed"], statuses["failed"]) == (6, "passed", "failed")
    assert len(waiting(school)) == 5
    in_exam = Learner(school, facts["sessions"]["in_exam"])
    in_exam.session = in_exam.read()
    assert in_exam.finish().session["result"]["passed"]
    assert school.join(f"/learn/{facts['link']}", name="Late").answer()
