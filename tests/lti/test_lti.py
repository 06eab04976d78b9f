"""A real service as the tool of a platform that is built on another library."""

import json
import os
import subprocess
import time
from datetime import datetime
from pathlib import Path

import httpx
import jwt
import pytest
from lxml import html

from rigs.processes import eventually, run_service, running
from tests.lti.lms import TOOL, key_pair, running_lms

MARKUP = "<img src=x onerror=alert(1)>"
CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
OPEN_EDX = Path(__file__).resolve().parents[2] / ".venv-open-edx" / "bin" / "python"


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


@pytest.fixture(scope="module")
def shared_lms(owner):
    with running_lms() as platform:
        connect(platform, owner)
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


def test_a_removed_platform_launches_no_more_until_it_is_back_with_its_learners(owner, lms, course):
    before = session_of(launch(lms, course=course))
    owner.delete(f"/lti/platforms/{lms.id}").raise_for_status()
    response = httpx.get(lms.activity(course=course), follow_redirects=True)

    assert response.json()["code"] == "unknown_platform"
    assert connect(lms, owner) == lms.id
    assert session_of(launch(lms, course=course)) == before


def test_an_edited_platform_keeps_its_learners_and_classes(owner, lms, course):
    before, path = session_of(launch(lms, course=course)), f"/lti/platforms/{lms.id}"
    changes = {"name": "New", "deployment_ids": ["deployment-2"], "login_url": None}
    changed = owner.patch(path, json=changes).json()
    launch(lms, course=course, deployment="deployment-2", user="b")
    page = launch(lms, course=course, deployment="deployment-2", user="c", role="Instructor")

    assert (changed["name"], changed["login_url"]) == ("New", lms.details["login_url"])
    assert session_of(launch(lms, course=course, deployment="deployment-2")) == before
    assert len(html.fromstring(page.text).findall(".//tbody/tr")) == 2
    assert launch(lms, course=course).json()["code"] == "launch_refused"
    assert (
        owner.patch(path, json={"keys_url": "http://127.0.0.2"}).json()["code"] == "forbidden_host"
    )


def test_two_deployments_in_use_share_no_class(owner, lms, course):
    owner.patch(f"/lti/platforms/{lms.id}", json={"deployment_ids": ["deployment-1", "other"]})
    launch(lms, course=course)
    page = launch(lms, course=course, deployment="other", role="Instructor")

    assert "0 started" in page.text


def test_canvas_registers_from_a_schools_own_host_and_is_given_placements(owner):
    url = owner.post("/lti/registration-links").json()["url"]
    with running_lms() as lms:
        lms.configuration = {"issuer": "https://another.example"}
        assert httpx.get(f"{url}?{lms.registration_query()}").status_code == 502
        issuer = "https://canvas.instructure.com"
        lms.configuration = {"issuer": issuer, "authorization_server": "canvas.instructure.com"}
        httpx.get(f"{url}?{lms.registration_query()}", timeout=60).raise_for_status()

    first = lms.registered[TOOL]["messages"][0]
    assert first["type"] == "LtiDeepLinkingRequest"
    assert first["placements"] == ["ContentArea", f"{issuer}/lti/assignment_selection"]
    listed = owner.get("/lti/platforms").json()["platforms"]
    assert [it["token_audience"] for it in listed if it["issuer"] == issuer] == [None]


def test_the_audience_given_at_registration_is_used(owner, course):
    url, audience = owner.post("/lti/registration-links").json()["url"], "https://api.example/token"
    with running_lms() as lms:
        lms.configuration = {"authorization_server": audience}
        httpx.get(f"{url}?{lms.registration_query()}", timeout=60).raise_for_status()
        take(owner, session_of(launch(lms, course=course)), wrong=0)

        assert eventually(lambda: lms.audiences)[0] == audience


def test_a_score_that_is_older_than_the_platforms_is_not_sent_again(owner, lms, course):
    lms.refusal = {"errors": {"message": "Provided timestamp before last updated timestamp"}}
    session = session_of(launch(lms, course=course))
    take(owner, session, wrong=2)
    take(owner, owner.post(f"/sessions/{session}/next", json={"kind": "exam"}).json()["id"], 0)

    assert eventually(lambda: lms.scores)[0]["scoreGiven"] == 100


def test_a_revoked_pass_leaves_the_gradebook_and_comes_back(owner, lms, course):
    session = session_of(launch(lms, course=course))
    take(owner, session, wrong=0)
    path = f"/courses/{course}/learners/{owner.get(f'/sessions/{session}').json()['learner']}"
    for reason in ("Someone else sat the exam.", None):
        owner.patch(path, json={"revoke": reason}).raise_for_status()
    eventually(lambda: len(lms.scores) == 3)

    assert [it["scoreGiven"] for it in lms.scores] == [100, 0, 100]
    seconds = [int(datetime.fromisoformat(it["timestamp"]).timestamp()) for it in lms.scores]
    assert seconds[0] < seconds[1] < seconds[2], "Moodle refuses a second score in one second"


def test_where_a_launch_names_no_page_the_issuers_subdomains_may_frame(owner, lms, course):
    url = launch(lms, course=course).headers["Location"]
    owner.patch(f"/lti/platforms/{lms.id}", json={"issuer": "https://courses.example"})

    assert "https://*.courses.example" in httpx.get(url).headers["Content-Security-Policy"]


def test_the_page_that_the_launch_names_may_frame_the_learner(lms, course):
    def framing(return_url):
        claims = {CLAIM + "launch_presentation": {"return_url": return_url}}
        page = httpx.get(launch(lms, course=course, claims=claims).headers["Location"])
        policy = page.headers["Content-Security-Policy"]
        return policy.partition("frame-ancestors ")[2].partition(";")[0].split()

    assert framing("https://school.example/courses/1") == [lms.url, "https://school.example"]
    assert framing("https://a.example; script-src *") == framing(None) == [lms.url]


@pytest.mark.parametrize(
    ("roles", "opens"),
    [
        (["membership#Learner", "membership/Instructor#TeachingAssistant"], "session"),
        (["membership#Learner", "membership#Instructor"], "session"),
        (["membership/Learner#GuestLearner", "institution/person#Administrator"], "session"),
        (["institution/person#Student"], "session"),
        ([], "session"),
        (["membership/Instructor#TeachingAssistant", "institution/person#Student"], "roster"),
        (["membership#Mentor", "institution/person#Student"], "nothing"),
        (["institution/person#Administrator", "institution/person#Student"], "nothing"),
    ],
)
def test_only_learners_are_enrolled_and_none_gets_the_roster(shared_lms, course, roles, opens):
    claims = {CLAIM + "roles": [f"http://purl.imsglobal.org/vocab/lis/v2/{it}" for it in roles]}
    response = launch(shared_lms, course=course, claims=claims)

    assert {
        "session": response.status_code == 303,
        "roster": "started" in response.text,
        "nothing": "nothing is recorded" in response.text,
    }[opens]


def test_several_audiences_and_a_clock_that_differs_are_taken_within_reason(shared_lms, course):
    def status(**claims):
        return launch(shared_lms, course=course, claims=claims).status_code

    now = int(time.time())
    assert status(aud=["other", "client-1"], azp="client-1") == 303
    assert status(aud=["other"], azp="client-1") == 403
    assert status(aud=["client-1", "other"], azp="other") == 404
    assert status(nbf=now + 120, iat=now + 120) == status(exp=now - 5) == 303
    assert status(nbf=now + 3600) == status(exp=None) == 403


@pytest.mark.parametrize(("given", "shown"), [(None, None), ("Ana", "Ana")])
def test_a_missing_name_is_left_out(owner, shared_lms, course, given, shown):
    claims = {"name": None, "given_name": given, "family_name": None}
    session = session_of(launch(shared_lms, course=course, user=f"named-{given}", claims=claims))

    assert owner.get(f"/sessions/{session}").json()["name"] == shown


def test_open_edx_chooses_a_course_launches_it_and_takes_the_grade(owner, course, tmp_path):
    if not OPEN_EDX.exists():
        (pytest.fail if os.getenv("CI") == "true" else pytest.skip)("make .venv-open-edx/.ready")
    tool, log = owner.get("/lti/platforms").json()["tool"], tmp_path / "log"
    command = [OPEN_EDX, Path(__file__).with_name("open_edx_site.py"), *tool.values()]
    with running(command, log, {}, stdout=subprocess.PIPE) as process:
        details = json.loads(process.stdout.readline() or pytest.fail(log.read_text()))
        owner.post("/lti/platforms", json=details).raise_for_status()

        def submit(browser, page):
            assert page.is_success, page.text + log.read_text()
            form = html.fromstring(page.text).forms[0]
            return browser.post(form.action, data=dict(form.fields))

        def visit(**query):
            with httpx.Client(base_url=details["issuer"], timeout=60) as browser:
                return submit(
                    browser, browser.get("/activity", params=query, follow_redirects=True)
                )

        saved = submit(httpx, visit(user="t", role="instructor", choose=1))
        assert saved.is_success, log.read_text()
        take(owner, session_of(visit(user="a", role="student", name="Ana")), wrong=1)
        assert session_of(visit(user="b", role="Community TA"))
        assert "Ana" in visit(user="t", role="staff").text
        assert eventually(lambda: httpx.get(f"{details['issuer']}/gradebook").json()) == {"a": 75}
