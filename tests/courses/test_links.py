"""Shared links: who gets in, as whom, and how many."""

import time

import pytest

from rigs.service import problem_of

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

    assert len(tokens) == len(school.read(course, "learners")["learners"]) == 1
    school.change(course, "x", new_link=True)
    problem_of(school.http.post(path, json={"learner": "x"}, headers=once), 403, "wrong_token")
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
    ana, ben = school.join(link), school.join(link)
    ana.answer(), ben.answer()

    problem_of(school.http.post(f"{link}/sessions"), 403, "link_full")
    assert school.http.get(f"{link}/course").status_code == 200
    flood = school.http.get(f"{link}/course")

    problem_of(flood, 429, "rate_limited")
    assert "Retry-After" in flood.headers
    assert school.http.get(f"{other}/course").status_code == 200
    assert ana.answer()["feedback"]["correct"]
    elsewhere = {"REMOTE_ADDR": "127.0.0.2"}
    assert school.http.get(f"{link}/course", environ_base=elsewhere).status_code == 200


def test_a_join_that_never_answers_holds_no_place_and_is_forgotten(school):
    course = school.publish()
    link = school.link(course, max_learners=2)
    idle = [school.join(link) for _ in range(5)]
    school.enrol(course, "invited")

    for _ in range(2):
        school.join(link).answer()

    problem_of(idle[0].send(1, "a"), 403, "link_full")
    assert school.read(course, "links")["links"][0]["learners"] == 2
    school.courses.enrolment.forget_idle_joins(time.time() + 8 * 24 * 3600)
    roster = school.read(course, "learners")["learners"]
    assert [it["status"] for it in roster] == ["invited", "started", "started"]


@on_sqlite
def test_a_thousand_idle_joins_leave_room_for_a_class_behind_the_same_address(school):
    course = school.publish()
    link = school.link(course)
    for _ in range(1000):
        school.http.post(f"{link}/sessions")

    for _ in range(200):
        assert school.http.get(link).status_code == school.http.get(f"{link}/course").status_code
        assert school.join(link).send(1, "a").status_code == 200


@on_sqlite
def test_a_return_code_leads_back_even_on_a_revoked_link_until_the_link_is_replaced(school):
    course = school.publish()
    link = school.link(course, cohort="night", language="en-GB")
    ana = school.join(link, learner="ana")
    ana.answer()
    school.owner.delete(f"/courses/{course['id']}/links/{link.rpartition('/')[2]}")
    typed = {"code": ana.opened["return_code"].lower().replace("-", " ")}

    back = school.http.post(f"{link}/return", json=typed).json

    assert (back["id"], back["step"]["number"], back["language"]) == (ana.opened["id"], 2, "en")
    assert school.change(course, "ana", new_link=True)["cohort"] == "night"
    for code in (typed, {"code": "-"}):
        problem_of(school.http.post(f"{link}/return", json=code), 404, "unknown_code")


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
