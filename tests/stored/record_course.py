"""Writes a sample of the courses' database: python -m tests.stored.record_course FOLDER

Run it once for each new schema version, and never change a sample that a release wrote.
"""

import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.courses.school import School, wrong
from tests.processes import RedisServer


def record(target):
    with tempfile.TemporaryDirectory() as temporary, RedisServer(Path(temporary, "redis")) as redis:
        school = School(Path(temporary), redis.url)
        course = school.publish(
            bank={"classes": ("a", "b"), "lesson": 2, "practice": 1, "exam": 1},
            exam={"size": 2},
            guide={"title": "草"},
            callback_url="http://127.0.0.1:1/hook",
            study={"arms": [{"name": "x"}, {"name": "y"}], "completion_code": "C0DE"},
        )
        link = school.link(course)
        redis.kill()  # so that the finished session's callback waits in the database
        school.join(link, prolific={"pid": "finished"}).finish()
        halfway = school.start(course, "halfway", name="Łucja").go_to("exam", wrong)
        facts = {
            "course": course["id"],
            "link": link,
            "halfway": halfway.opened,
            "trials": school.table(course, "trials"),
        }
        folder = Path("store", "courses", course["id"])
        bank = folder / "bank-1"
        shutil.copytree(school.settings.home / bank, target / bank)
        (target / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
        with closing(sqlite3.connect(school.courses.database.file)) as connection:
            (target / "courses.sql").write_text("\n".join(connection.iterdump()) + "\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
