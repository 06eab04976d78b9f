"""The `Client`'s methods for running a course, over HTTP."""

from datetime import UTC, datetime

import pytest

from maxgrad import Client
from maxgrad.client import RequestRefused
from rigs.school import wrong
from tests.browser.classroom import serving
from tests.work.studio import PERSONAL, running_studio

pytestmark = pytest.mark.parametrize("database_url", [None])


@pytest.fixture
def client(school):
    with serving(school.app) as port, Client(f"http://127.0.0.1:{port}", "ours") as client:
        yield client


def test_learners_are_enrolled_changed_and_filtered(school, client):
    course = school.publish()["id"]
    ana, _ = client.enrol(course, [{"learner": "ana/1", "cohort": "night"}, "ben"])
    since = datetime.now(UTC)

    changed = client.change_learner(course, "ana/1", cohort=None, extra_attempts=2, new_link=True)

    assert (changed.cohort, changed.attempts_left) == (None, 5)
    assert changed.url != ana.url
    assert [it.learner for it in client.learners(course, changed_since=since)] == ["ana/1"]


def test_a_session_takes_consent_and_moves_on(school, client):
    study = {"arms": [{"name": "one"}, {"name": "two", "tutor": "random"}], "consent": "May we?"}
    invited = client.start_session(school.publish(study=study)["id"], "ana")
    practising = client.start_session(school.publish()["id"], "ana")

    assert (invited.consent, client.give_consent(invited.id).consent) == ("May we?", None)
    assert client.change_phase(practising.id, "exam").phase == "exam"


def test_a_revision_is_previewed_and_a_pending_one_canceled(school, client):
    course = school.publish({"classes": ("red", "blue")}, exam={"size": 3})
    ana = school.start(course, kind="exam").finish(wrong)
    as_answered = {id: wrong(id.split("/")[0], course["classes"]) for id in ana.asked}

    assert client.preview_revision(course["id"], relabel=as_answered).passed.count == 1
    assert client.revise_course(course["id"], job=school.finished_job(), wait=False).pending
    canceled = client.cancel_revision(course["id"])
    assert (canceled.pending, canceled.version) == (None, 1)


def test_an_undelivered_message_is_listed_and_discarded(school, client):
    course = school.publish(exam={"size": 3}, callback_url="http://127.0.0.1:9/never-sent")
    for learner in ("ana", "ben"):
        school.start(course, learner, kind="exam").finish()

    client.discard_message(course["id"], next(client.undelivered_messages(course["id"])).id)

    assert [it.learner for it in client.undelivered_messages(course["id"])] == ["ben"]


def test_checks_come_from_a_file_and_a_watch_is_stopped(school, client, tmp_path):
    course = school.publish()["id"]
    (file := tmp_path / "ana.csv").write_text("image,label\na/1.png,a\nb/1.png,c\n")

    assert client.add_checks_from_file(course, "ana", client.upload(file)).saved == 2
    with running_studio(["a", "b", "c"]) as studio:
        client.stop_watch(course, client.watch(course, studio.url, PERSONAL).id)
    assert client.watches(course) == []


def test_a_platform_is_added_changed_and_removed(client):
    urls = {f"{it}_url": f"https://lms.example/{it}" for it in ("login", "token", "keys")}
    added = client.add_platform(issuer="https://lms.example", client_id="7", name="Old", **urls)

    assert client.change_platform(added.id, name=None).name is None
    assert [it.id for it in client.platforms().platforms] == [added.id]
    client.remove_platform(added.id)
    with pytest.raises(RequestRefused):
        client.change_platform(added.id, name="Gone")
    assert "/lti/" in client.create_registration_link().url
