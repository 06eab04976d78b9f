from pathlib import Path

import pytest

from maxgrad.launcher import backup
from maxgrad.settings import Settings
from rigs.school import Learner, School
from tests.courses.post import waiting
from tests.stored.homes import restore


@pytest.mark.parametrize("sample", ["courses-v1"])
def test_a_course_that_an_earlier_release_stored_goes_on(sample, redis_server, tmp_path):
    facts = restore(sample, tmp_path, redis_server.client)
    school, course = School(tmp_path, redis_server.url), {"id": facts["course"]}

    for stored, served in zip(facts["trials"], school.table(course, "trials"), strict=True):
        assert stored.items() <= served.items()
    halfway = Learner(school, facts["halfway"])
    halfway.session = halfway.read()
    assert (halfway.session["title"], halfway.session["phase"]) == ("草", "exam")
    assert halfway.finish().session["completion_code"] == "C0DE"
    assert (
        school.http.get(school.join(facts["link"]).session["step"]["image_url"]).status_code == 200
    )
    school.courses.do_chores()
    assert len(waiting(school)) == 2


def test_a_stored_backup_is_restored(redis_server, tmp_path):
    """It is a backup of `courses-v1`, compressed afterwards."""
    settings = Settings(home=tmp_path / "home", redis_url=redis_server.url)

    backup.restore(settings, Path(__file__).with_name("backup-v1.tar.gz"))

    school = School(tmp_path, redis_server.url)
    [course] = school.owner.get("/courses").json["courses"]
    assert school.http.get(school.start(course).session["step"]["image_url"]).status_code == 200
