"""Millions of faults cost as little to refuse as a hundred. `make bench-service` has the times."""

import json

import pytest

from maxgrad_service import bodies
from rigs.service import DEMO, problem_of

MANY = 200_000
ITEM = {"uri": "https://images.example/a.png", "label": "a"}
UNKNOWN = {f"f{number}": 0 for number in range(MANY)}


@pytest.fixture
def unparsed(rig, monkeypatch):
    monkeypatch.setattr(bodies, "parse_json", lambda *_: pytest.fail("it was parsed whole"))
    return rig


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        ({**DEMO, "metadata": [{}] * MANY}, "invalid_request", "'metadata' is over 16 KB"),
        ({**DEMO, **UNKNOWN}, "unknown_field", "'f0'"),
        ({**DEMO, "teacher": UNKNOWN}, "unknown_field", "'teacher.f0'"),
        ({**DEMO, "notes": [0] * MANY}, "invalid_request", "'notes'"),
        ({"dataset": {"items": [{}] * MANY}}, "invalid_request", "'dataset.items.0."),
        ({"dataset": {"items": [ITEM] * 9 + [{**ITEM, "x": 0}] * MANY}}, "unknown_field", ".9.x"),
        ({"dataset": {"items": [{"uri": "", "label": ""}] * MANY}}, "invalid_request", "0.uri"),
        ({"dataset": {"exclude": [None] * MANY}}, "invalid_request", "'dataset.exclude.0'"),
        ([0] * MANY, "invalid_request", "the body"),
    ],
)
def test_a_body_with_very_many_faults_is_refused_unparsed(unparsed, body, code, named):
    response = unparsed.http.post("/teach", data=json.dumps(body), content_type="application/json")

    assert named in problem_of(response, 422, code)


def test_ten_million_values_are_refused_unread(unparsed):
    body = b'{"metadata": [' + b"{}," * 10**7 + b"{}]}"

    response = unparsed.http.post("/teach", data=body, content_type="application/json")

    assert "values" in problem_of(response, 422, "invalid_request")


@pytest.mark.parametrize("end", [b"NaN]}", b'"\xff"]}', b"", b"[" * 5000])
def test_a_long_body_that_is_not_json_is_refused_unparsed(unparsed, end):
    body = b'{"dataset": {"exclude": [' + b'"a",' * 20_000 + end

    response = unparsed.http.post("/teach", data=body, content_type="application/json")

    problem_of(response, 400, "invalid_json")


def test_a_long_sound_body_is_accepted_and_one_slip_in_it_gets_the_usual_help(rig):
    ids = [f"a/{number}.png" for number in range(20_000)]
    body = {
        "dataset": {**DEMO["dataset"], "exclude": ids, "relabel": dict.fromkeys(ids[:200], "b")},
        "teacher": {"method": "maxgrad", "training": {"epochs": 1}, "budget": None},
        "metadata": [0] * 8000,
    }
    job_id = rig.submit(body)
    revised = rig.http.post(
        f"/jobs/{job_id}/revise", json={"fields": {"dataset": {"exclude": ids}}}
    )
    slip = rig.http.post("/teach", json={**body, "holdot": 0.1})

    assert revised.status_code == 202
    assert "Did you mean 'holdout'?" in problem_of(slip, 422, "unknown_field")
