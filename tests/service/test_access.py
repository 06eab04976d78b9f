import time

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad_service import signing
from rigs.service import DEMO, key, problem_of

KEYS = ["north:n-old", "north:n:new", "south:s"]
WITHOUT_KEYS = ("pages", "health", "learn", "lti")  # a link or a signed launch stands in for one
NORTH, SOUTH = key("n-old"), key("s")


@pytest.fixture
def keyed(make_rig):
    return make_rig(api_keys=KEYS)


def image_url(rig, headers=None):
    job = rig.job(rig.succeed(rig.submit(headers=headers)), headers)
    return job["result"]["teaching_set"][0]["image_url"]


@pytest.mark.parametrize(
    "headers",
    [{}, key("wrong"), key(""), key("north:n-old"), key("é"), {"Authorization": "Basic s"}],
)
def test_every_route_with_callers_data_needs_a_key(keyed, headers):
    guarded = [
        (method, rule.rule)
        for rule in keyed.app.url_map.iter_rules()
        for method in rule.methods - {"OPTIONS", "HEAD"}
        if rule.endpoint.partition(".")[0] not in WITHOUT_KEYS
    ]
    assert len(guarded) >= 10
    for method, route in guarded:
        response = keyed.http.open(route, method=method, headers=headers)
        problem_of(response, 401, "unauthorized")
        assert response.headers["WWW-Authenticate"] == "Bearer"


def test_a_name_owns_its_jobs_under_each_of_its_secrets(keyed):
    job_id = keyed.submit(headers=NORTH)
    assert keyed.job(job_id, key("n:new"))["id"] == job_id


def test_another_owners_job_does_not_exist(keyed):
    unsigned = image_url(keyed, NORTH).partition("?")[0]
    job = unsigned.partition("/images")[0]

    for method, path in [
        ("GET", job),
        ("GET", unsigned),
        ("GET", f"{job}/export?format=csv"),
        ("POST", f"{job}/cancel"),
        ("POST", f"{job}/revise"),
        ("DELETE", job),
    ]:
        problem_of(keyed.http.open(path, method=method, json={}, headers=SOUTH), 404, "unknown_job")
    assert keyed.http.get("/jobs", headers=SOUTH).json["jobs"] == []
    assert keyed.http.get(unsigned, headers=NORTH).status_code == 200


def test_another_owners_upload_does_not_exist(keyed):
    uri = keyed.http.post("/uploads", data=b"zip", headers=NORTH).json["uri"]

    for dataset in (
        {"uri": uri},
        {"uri": "demo:moths", "labels": uri},
        {"items": [{"uri": uri, "label": "a"}]},
    ):
        response = keyed.http.post("/teach", json={"dataset": dataset}, headers=SOUTH)
        problem_of(response, 422, "unknown_upload")
    problem_of(keyed.http.delete(f"/uploads/{uri[7:]}", headers=SOUTH), 404, "unknown_upload")
    keyed.submit({"dataset": {"uri": uri}}, NORTH)


def test_owners_do_not_share_idempotency_keys(keyed):
    same = {"Idempotency-Key": "k"}
    assert keyed.submit(headers=NORTH | same) != keyed.submit(headers=SOUTH | same)


def test_keyless_jobs_belong_to_the_name_default(make_rig):
    job_id = make_rig().submit()
    assert make_rig(api_keys=["default:d"]).job(job_id, key("d"))["id"] == job_id


@pytest.mark.parametrize("keys", [["secret-only"], [":s"], ["a:"], ["a:same", "b:same"]])
def test_faulty_keys_stop_the_service_without_being_shown(make_rig, keys):
    with pytest.raises(MaxgradError, match="MAXGRAD_API_KEYS") as caught:
        make_rig(api_keys=keys)
    assert keys[-1] not in caught.value.detail.replace("name:secret", "")


def test_a_signed_url_needs_no_key_on_any_api_process(keyed, make_rig):
    url = image_url(keyed, NORTH)

    assert make_rig(api_keys=KEYS).http.get(url).status_code == 200
    problem_of(make_rig(api_keys=KEYS, secret_key="other").http.get(url), 403, "bad_signature")


def test_a_forged_url_is_refused(keyed):
    url, other = image_url(keyed, NORTH), image_url(keyed, SOUTH)

    for forged in (
        url[:-1] + ("0" if url[-1] != "0" else "1"),
        url.replace("expires=", "expires=9"),
        url.partition("signature=")[0] + "signature=é",
        f"{other.partition('?')[0]}?{url.partition('?')[2]}",
    ):
        problem_of(keyed.http.get(forged), 403, "bad_signature")


@pytest.mark.parametrize(("hours", "status"), [(23.9, 200), (24.1, 403)])
def test_a_signed_url_lasts_a_day(keyed, monkeypatch, hours, status):
    url, later = image_url(keyed, NORTH), time.time() + hours * 3600
    monkeypatch.setattr(signing.time, "time", lambda: later)

    assert keyed.http.get(url).status_code == status


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example:8000", "192.0.2.1"])
def test_without_keys_a_foreign_host_is_refused(rig, host):
    for path in ("/jobs", "/", "/metrics"):
        response = rig.http.get(path, headers={"Host": host})
        assert "MAXGRAD_TRUSTED_HOSTS" in problem_of(response, 403, "untrusted_host")
    assert rig.http.get("/healthz", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:80", "Teach.example:443"])
def test_loopback_and_trusted_hosts_are_served(make_rig, host):
    rig = make_rig(trusted_hosts=["teach.example"])
    assert rig.http.get("/jobs", headers={"Host": host}).status_code == 200


def test_without_keys_only_this_machine_is_served_unless_allowed(make_rig):
    remote = {"environ_base": {"REMOTE_ADDR": "192.0.2.1"}}

    problem_of(make_rig().http.get("/jobs", **remote), 403, "keys_required")
    assert make_rig(allow_no_keys=True).http.get("/jobs", **remote).status_code == 200


@pytest.mark.parametrize(
    ("host", "status"),
    [("192.0.2.1:8000", 200), ("[2001:db8::1]", 200), ("localhost", 200), ("evil.example", 403)],
)
@pytest.mark.parametrize("trusted", [[], ["api"]])
def test_listening_wider_without_keys_still_checks_names(make_rig, host, status, trusted):
    http = make_rig(allow_no_keys=True, trusted_hosts=trusted).http
    assert http.get("/jobs", headers={"Host": host}).status_code == status
    assert http.get("/jobs", headers={"Host": "api:8000"}).status_code == (200 if trusted else 403)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:9999", "Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_without_keys_another_sites_page_is_refused(rig, headers):
    problem_of(rig.http.post("/teach", json=DEMO, headers=headers), 403, "cross_site")
    problem_of(rig.http.post("/uploads", data=b"x", headers=headers), 403, "cross_site")
    assert rig.http.get(image_url(rig), headers=headers).status_code == 200


def test_listed_origins_get_cors_and_others_do_not(make_rig):
    rig = make_rig(cors_origins=["https://lms.example"])

    def preflight(origin):
        asking = {
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "Prefer",
        }
        return rig.http.options("/teach", headers={"Origin": origin, **asking}).headers

    assert preflight("https://lms.example")["Access-Control-Allow-Origin"] == "https://lms.example"
    assert "Access-Control-Allow-Origin" not in preflight("https://lms.example.evil.example")
    rig.submit(headers={"Origin": "https://lms.example", "Sec-Fetch-Site": "cross-site"})
