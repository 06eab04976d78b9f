import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from werkzeug.http import parse_options_header

from maxgrad_service import exporting
from rigs.processes import eventually
from rigs.service import DEMO, key, problem_of

ASYNC = {"Prefer": "respond-async"}


@pytest.fixture
def builders(monkeypatch):
    """The processes that have been started to build exports."""
    started, popen = [], subprocess.Popen

    def noting(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", noting)
    yield started
    for process in started:
        process.kill()


@pytest.fixture
def endless_builds(monkeypatch):
    command = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
    monkeypatch.setattr(exporting, "python_module", lambda _: command)


def test_an_export_is_built_once_for_all_processes_and_goes_with_its_job(make_rig, builders):
    rigs = [make_rig(), make_rig()]
    job_id = rigs[0].succeed(rigs[0].submit())

    def fetch(number):
        return rigs[number % 2].app.test_client().get(f"/jobs/{job_id}/export?format=csv")

    with ThreadPoolExecutor(6) as threads:
        responses = list(threads.map(fetch, range(8)))

    assert len(builders) == 1
    assert {(each.status_code, each.content_length) for each in responses} == {
        (200, len(responses[0].data))
    }
    rigs[0].http.delete(f"/jobs/{job_id}")
    assert rigs[0].stored_files() == []


def test_respond_async_gets_a_202_to_poll_and_then_the_file(rig):
    url = f"/jobs/{rig.succeed(rig.submit())}/export?format=csv"

    first = rig.http.get(url, headers=ASYNC)

    assert (first.status_code, first.headers["Location"]) == (202, url)
    assert first.headers["Preference-Applied"] == "respond-async"
    eventually(lambda: rig.http.get(url, headers=ASYNC).status_code == 200)
    assert "red/1.png" in rig.http.get(url, headers=ASYNC).text


def test_a_few_are_built_at_a_time_and_one_key_leaves_a_place(make_rig, builders, endless_builds):
    rig = make_rig(api_keys=["lms:a", "shop:b"])
    jobs = [(rig.succeed(rig.submit(headers=key(secret))), secret) for secret in "aaaabb"]

    for asked, running in ((jobs[:4], 2), (jobs[4:], 3)):
        for job_id, secret in asked:
            prefer = {"Prefer": "respond-async, wait=1"} if job_id == asked[-1][0] else ASYNC
            rig.http.get(f"/jobs/{job_id}/export?format=csv", headers=prefer | key(secret))
        eventually(lambda running=running: len(builders) >= running)
        assert len(builders) == running

    for job_id, secret in jobs:
        rig.http.delete(f"/jobs/{job_id}", headers=key(secret))
    eventually(lambda: all(process.poll() is not None for process in builders))


def test_deleting_the_job_stops_its_build_and_the_waiting_caller_gets_a_404(
    rig, builders, endless_builds
):
    job_id = rig.succeed(rig.submit())
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(rig.app.test_client().get, f"/jobs/{job_id}/export?format=csv")
        eventually(lambda: builders)
        rig.http.delete(f"/jobs/{job_id}")

        problem_of(waiting.result(), 404, "unknown_job")
    assert rig.stored_files() == []


def test_a_failed_build_says_why_and_is_tried_again(rig):
    url = f"/jobs/{rig.succeed(rig.submit())}/export?format=zip"
    [picture] = (path for path in rig.stored_files() if path.suffix == ".png")
    hidden = picture.rename(rig.folder / "hidden")

    problem_of(rig.http.get(url), 410, "files_missing")
    hidden.rename(picture)
    assert rig.http.get(url).status_code == 200


def test_a_download_goes_by_its_title_and_a_revisions_differs(rig):
    first = rig.succeed(rig.submit({**DEMO, "guide": {"title": '../Ćmy "a"\r\nX: 草'}}))
    second = rig.succeed(rig.http.post(f"/jobs/{first}/revise", json={}).json["id"])

    def name(job_id):
        header = rig.http.get(f"/jobs/{job_id}/export?format=csv").headers["Content-Disposition"]
        assert header.isascii()
        return parse_options_header(header)[1]["filename"]

    assert name(first) == "Ćmy a X 草-teaching-set.csv"
    assert name(second) == f"Ćmy a X 草-{second[:6]}-teaching-set.csv"


def test_each_language_of_an_export_is_a_file_of_its_own(make_rig):
    rig = make_rig()
    url = f"/jobs/{rig.succeed(rig.submit())}/export?format=moodle"

    waiting = rig.http.get(f"{url}&language=fr-CA", headers=ASYNC)

    assert "De quelle classe" in rig.http.get(waiting.location).text
    assert "Which class is this?" in rig.http.get(url).text
    assert "must be one of" in rig.http.get(f"{url}&language=../fr").json["detail"]
