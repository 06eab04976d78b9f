"""Shared links: who gets in, as whom, and how many."""

import pytest

from tests.service.rig import problem_of

on_sqlite = pytest.mark.parametrize("database_url", [None])


def test_typing_someones_name_or_id_never_opens_their_session(school):
    course = school.publish()
    link, invited = school.link(course), school.start(course, "u-1", name="Ana")

    namesakes = [school.join(link, name="Ana") for _ in range(2)]

    assert len({it.session["learner"] for it in (invited, *namesakes)}) == 3
    problem_of(school.http.post(f"{link}/sessions", json={"learner": "u-1"}), 409, "learner_exists")
    assert "id" not in namesakes[0].session["step"]


def test_whoever_took_an_id_on_the_link_first_never_reaches_the_owners_session_for_it(school):
    course = school.publish()
    impostor = school.join(school.link(course), learner="u-1")

    real = school.start(course, "u-1", resume=True)

    assert impostor.next(None).path == impostor.path != real.path


def test_a_start_that_is_repeated_after_a_lost_reply_makes_one_learner(school):
    course = school.publish()
    path, once = f"{school.link(course)}/sessions", {"Idempotency-Key": "a long and random key"}

    tokens = {
        school.http.post(path, json={"learner": "x"}, headers=once).json["token"] for _ in "ab"
    }

    assert len(tokens) == school.read(course, "links")["links"][0]["learners"] == 1
    problem_of(school.http.post(path, headers={"Idempotency-Key": "1"}), 422, "invalid_request")


def test_a_revoked_link_starts_nothing_and_its_sessions_go_on(school):
    course = school.publish()
    link = school.link(course)
    ana = school.join(link, name="Ana")

    revoked = school.owner.delete(f"/courses/{course['id']}/links/{link.rpartition('/')[2]}")

    assert revoked.status_code == 204
    assert school.read(course, "links") == {"links": []}
    problem_of(school.http.get(link), 410, "link_revoked")
    problem_of(school.http.post(f"{link}/sessions"), 410, "link_revoked")
    in_a_browser = school.http.get(link, headers={"Accept": "text/html"})
    assert (in_a_browser.status_code, in_a_browser.mimetype) == (410, "text/html")
    assert ana.answer()["feedback"]["correct"]


def test_a_link_has_limits_on_learners_and_on_requests(make_school):
    school = make_school(link_requests_per_minute=4)
    course = school.publish()
    link, other = school.link(course, max_learners=2), school.link(course)
    ana, _ = school.join(link), school.join(link)

    problem_of(school.http.post(f"{link}/sessions"), 403, "link_full")
    assert school.http.get(f"{link}/course").status_code == 200
    flood = school.http.get(f"{link}/course")

    problem_of(flood, 429, "rate_limited")
    assert "Retry-After" in flood.headers
    assert school.http.get(f"{other}/course").status_code == 200
    assert ana.answer()["feedback"]["correct"]


@on_sqlite
def test_a_link_says_when_only_this_machine_can_open_it(make_school):
    local = make_school()
    path = f"/courses/{local.publish()['id']}/links"

    link = local.owner.post(path).json
    public = make_school(public_url="https://teach.example/x/").owner.post(path).json

    assert link["url"] == f"http://localhost/learn/{link['id']}"
    assert [warning["code"] for warning in link["warnings"]] == ["local_only"]
    assert (public["url"], public["warnings"]) == (
        f"https://teach.example/x/learn/{public['id']}",
        [],
    )


@on_sqlite
def test_only_listed_origins_may_frame_the_learners_page(make_school):
    school, framed = make_school(), make_school(frame_ancestors=["https://lms.example"])
    course = school.publish()

    for url in (school.link(course), school.start(course).opened["url"]):
        assert "frame-ancestors 'none'" in school.http.get(url).headers["Content-Security-Policy"]
        policy = framed.http.get(url).headers["Content-Security-Policy"]
        assert policy.endswith("frame-ancestors https://lms.example")
    assert framed.http.get("/").headers["Content-Security-Policy"].endswith("'none'")
