"""A real service as the tool of a platform that is built on another library."""

import httpx
import jwt
import pytest
from lxml import html

from tests.lti.lms import key_pair, running_lms
from tests.processes import eventually, run_service

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    env = {
        "MAXGRAD_FETCH_HOSTS": "127.0.0.1,localhost",
        "MAXGRAD_API_KEYS": "ours:key1,theirs:key2",
    }
    with run_service(tmp_path_factory.mktemp("tool"), env) as service:
        yield service


def with_key(service, key):
    return httpx.Client(
        base_url=service.url, headers={"Authorization": f"Bearer {key}"}, timeout=90
    )


@pytest.fixture(scope="module")
def owner(tool):
    with with_key(tool, "key1") as client:
        yield client


def finished(client, path, body):
    url = client.post(path, json=body).raise_for_status().headers["Location"]
    return eventually(
        lambda: (
            (it := client.get(url).json())["status"] not in ("queued", "running", "preparing")
            and it
        )
    )["id"]


@pytest.fixture(scope="module")
def course(owner):
    dataset = {"uri": "demo:moths", "sample": 20}
    job = finished(owner, "/teach", {"dataset": dataset, "teacher": {"budget": 4}})
    rules = {"job": job, "tutor": "fixed", "exam": {"size": 4}, "guide": {"title": MARKUP}}
    return finished(owner, "/courses", rules)


def connect(lms, owner):
    lms.add_tool(**owner.get("/lti/platforms").json()["tool"])
    return owner.post("/lti/platforms", json=lms.details).raise_for_status().json()["id"]


@pytest.fixture
def lms(owner):
    with running_lms() as platform:
        platform.id = connect(platform, owner)
        yield platform


def signed_form(browser, lms, **visit):
    form = html.fromstring(browser.get(lms.activity(**visit), follow_redirects=True).text).forms[0]
    return form.action, dict(form.fields)


def launch(lms, **visit):
    with httpx.Client(timeout=60) as browser:
        action, fields = signed_form(browser, lms, **visit)
        return browser.post(action, data=fields)


def session_of(response):
    assert response.status_code == 303, response.text
    return httpx.URL(response.headers["Location"]).path.removeprefix("/learn/")


def take(owner, session_id, wrong):
    """Answers to the end, with `wrong` mistakes in the exam."""
    session = owner.get(f"/sessions/{session_id}").json()
    while step := session["step"]:
        answer = step["id"].partition("/")[0]
        if session["phase"] == "exam" and wrong:
            answer, wrong = next(it for it in session["classes"] if it != answer), wrong - 1
        body = {"step": step["number"], "answer": answer}
        session = owner.post(f"/sessions/{session_id}/answers", json=body).json()["session"]


def test_a_platform_registers_itself_once_by_an_owners_link(owner, course):
    url = owner.post("/lti/registration-links").json()["url"]
    with running_lms() as lms:
        query = lms.registration_query()
        opened_by_hand = httpx.get(url)
        with_wrong_token = httpx.get(f"{url}?{query}x")
        first, second = (httpx.get(f"{url}?{query}", timeout=60) for _ in range(2))

        assert (opened_by_hand.status_code, with_wrong_token.status_code) == (422, 502)
        assert (first.status_code, second.json()["code"]) == (200, "unknown_link")
        listed = [
            it for it in owner.get("/lti/platforms").json()["platforms"] if it["issuer"] == lms.url
        ]
        assert lms.details.items() <= listed[0].items()
        assert session_of(launch(lms, course=course))


def test_a_platforms_addresses_must_pass_the_guard(owner, lms):
    unlisted = lms.url.replace("127.0.0.1", "127.0.0.2")
    by_hand = owner.post("/lti/platforms", json={**lms.details, "keys_url": unlisted})
    url = owner.post("/lti/registration-links").json()["url"]
    by_link = httpx.get(url, params={"openid_configuration": unlisted})

    assert by_hand.json()["code"] == by_link.json()["code"] == "forbidden_host"


def test_an_instructor_chooses_one_of_the_owners_courses(lms, course):
    page = html.fromstring(launch(lms, role="Instructor").text)
    [form] = page.forms
    httpx.post(form.action, data=dict(form.fields)).raise_for_status()

    assert form.findtext("button") == MARKUP
    [item] = lms.chosen
    assert (item["title"], item["custom"]) == (MARKUP, {"course": course})
    assert item["lineItem"] == {"scoreMaximum": 100}
    assert launch(lms, role="Learner").json()["code"] == "launch_refused"


def test_another_owners_platform_reaches_none_of_these_courses(tool, course, lms):
    with running_lms() as other, with_key(tool, "key2") as stranger:
        connect(other, stranger)

        assert not html.fromstring(launch(other, role="Instructor").text).forms
        assert launch(other, course=course).json()["code"] == "unknown_course"
        assert stranger.post("/lti/platforms", json=lms.details).json()["code"] == "platform_exists"
        assert stranger.delete(f"/lti/platforms/{lms.id}").status_code == 404


def test_each_learner_comes_back_to_a_session_of_their_own(lms, course):
    first, again, other = (session_of(launch(lms, course=course, user=it)) for it in "aab")
    policy = httpx.get(launch(lms, course=course).headers["Location"]).headers

    assert first == again != other
    assert f"frame-ancestors {lms.url}" in policy["Content-Security-Policy"]


def test_the_best_score_reaches_the_gradebook_through_an_outage(owner, lms, course):
    lms.outages = 1
    session = session_of(launch(lms, course=course))
    take(owner, session, wrong=1)
    [score] = eventually(lambda: lms.scores)
    retest = owner.post(f"/sessions/{session}/next", json={"kind": "exam"}).json()["id"]
    take(owner, retest, wrong=3)
    eventually(lambda: len(lms.scores) == 2)

    assert (score["column"], score["userId"], lms.outages) == ("class-a", "learner-1", 0)
    assert [(it["scoreGiven"], it["scoreMaximum"]) for it in lms.scores] == [(75, 100)] * 2


def test_an_instructor_sees_their_own_class_alone(owner, lms, course):
    take(owner, session_of(launch(lms, course=course, user="a", name=MARKUP)), wrong=0)
    launch(lms, course=course, user="b", name="Learner 2", context="class-b")
    page = html.fromstring(launch(lms, course=course, user="c", role="Instructor").text)

    rows = [[cell.text for cell in row[:3]] for row in page.iterfind(".//tbody/tr")]
    assert rows == [[MARKUP, "Passed", "4 of 4"]]


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(lms, course):
    with httpx.Client(timeout=60) as browser:
        action, fields = signed_form(browser, lms, course=course)
        elsewhere = httpx.post(action, data=fields)
        first, replayed = (browser.post(action, data=fields) for _ in range(2))

    assert [it.status_code for it in (elsewhere, first, replayed)] == [403, 303, 403]


def test_an_expired_or_wrongly_signed_launch_is_refused(lms, course):
    expired = launch(lms, course=course, lifetime=-120)
    other_deployment = launch(lms, course=course, deployment="deployment-2")
    with httpx.Client(timeout=60) as browser:
        action, fields = signed_form(browser, lms, course=course)
        claims = jwt.decode(fields["id_token"], options={"verify_signature": False})
        header = jwt.get_unverified_header(fields["id_token"])
        token = jwt.encode(claims, key_pair()[0], headers=header)
        forged = browser.post(action, data={**fields, "id_token": token})

    for response, cause in (
        (expired, "expired"),
        (other_deployment, "deployment"),
        (forged, "Signature"),
    ):
        assert response.json()["code"] == "launch_refused"
        assert cause in response.json()["detail"]


def test_a_removed_platform_launches_no_more(owner, lms, course):
    owner.delete(f"/lti/platforms/{lms.id}").raise_for_status()
    response = httpx.get(lms.activity(course=course), follow_redirects=True)

    assert response.json()["code"] == "unknown_platform"
