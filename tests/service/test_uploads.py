import io
import random
import time

import pytest

from rigs.service import key, problem_of

CONTENT = random.Random(0).randbytes(2_500_000) + b"\r\n--\r\n"
DAY = 24 * 3600


@pytest.mark.parametrize(
    "sending",
    [
        lambda: {"data": CONTENT, "content_type": "application/zip"},
        lambda: {"data": CONTENT, "content_type": "application/x-www-form-urlencoded"},  # as curl
        lambda: {"data": {"note": "first", "file": (io.BytesIO(CONTENT), "../../a.zip")}},
    ],
)
def test_an_upload_is_stored_byte_for_byte(rig, sending):
    response = rig.http.post("/uploads", **sending())

    assert response.status_code == 201
    assert response.json["uri"].startswith("upload:")
    assert [path.read_bytes() for path in rig.stored_files()] == [CONTENT]


@pytest.mark.parametrize(
    ("sending", "status", "code"),
    [
        ({"data": b""}, 422, "empty_upload"),
        ({"data": b"x" * 2000}, 413, "body_too_large"),
        (
            {"data": b"--b\r\nbroken", "content_type": "multipart/form-data; boundary=b"},
            400,
            "invalid_upload",
        ),
        (
            {"data": {"a": (io.BytesIO(b"1"), "a"), "b": (io.BytesIO(b"2"), "b")}},
            422,
            "invalid_upload",
        ),
    ],
)
def test_a_faulty_upload_leaves_nothing(make_rig, sending, status, code):
    rig = make_rig(max_upload_bytes=1000)

    problem_of(rig.http.post("/uploads", **sending), status, code)
    assert rig.stored_files() == []


@pytest.mark.parametrize(
    ("length", "status", "code"), [("", 413, "body_too_large"), ("900", 400, "incomplete_body")]
)
def test_a_body_is_judged_by_what_really_arrives(make_rig, length, status, code):
    rig = make_rig(max_upload_bytes=1000)
    environ = {"wsgi.input_terminated": True, "CONTENT_LENGTH": length}

    data = b"x" * (500 if length else 2000)
    problem_of(rig.http.post("/uploads", data=data, environ_overrides=environ), status, code)
    assert rig.stored_files() == []


def test_a_deleted_upload_is_gone(rig):
    response = rig.http.post("/uploads", data=b"zip")

    assert rig.http.delete(response.headers["Location"]).status_code == 204
    assert rig.stored_files() == []
    problem_of(
        rig.http.post("/teach", json={"dataset": {"uri": response.json["uri"]}}),
        422,
        "unknown_upload",
    )


def test_an_upload_expires_one_period_after_its_last_use(make_rig):
    brief = make_rig(retention_days=1)
    used, _unused = (
        brief.http.post("/uploads", data=data).json["uri"] for data in (b"used", b"not")
    )
    make_rig(retention_days=3).submit({"dataset": {"uri": used}})

    brief.backend.uploads.remove_expired(time.time() + 2 * DAY)

    assert [path.read_bytes() for path in brief.stored_files() if "uploads" in path.parts] == [
        b"used"
    ]


def upload(rig, content=b"zip", name="photos.zip", headers=None):
    return rig.http.post("/uploads", data=content, query_string={"name": name}, headers=headers)


def listed(rig, headers=None):
    return rig.http.get("/uploads", headers=headers).json["uploads"]


def uploaded_bytes(rig):
    return [path.read_bytes() for path in rig.stored_files() if "uploads" in path.parts]


def test_uploads_are_listed_for_their_owner_with_their_names_and_jobs(make_rig):
    rig = make_rig(api_keys=["lms:a", "shop:b"])
    uri = upload(rig, b"12345", "C:\\Users\\草\n 1.zip", key("a")).json["uri"]
    rig.http.post("/uploads", data={"file": (io.BytesIO(b"1"), "../a.csv")}, headers=key("a"))
    job_id = rig.submit({"dataset": {"uri": uri}}, key("a"))

    first = rig.http.get("/uploads?limit=1", headers=key("a")).json
    rest = rig.http.get(f"/uploads?cursor={first['next_cursor']}", headers=key("a")).json

    shown = [
        (each["name"], each["size"], each["jobs"]) for each in first["uploads"] + rest["uploads"]
    ]
    assert shown == [("a.csv", 1, []), ("草 1.zip", 5, [job_id])]
    assert rig.job(job_id, key("a"))["upload_names"] == {uri: "草 1.zip"}
    assert listed(rig, key("b")) == []


def test_a_job_is_deleted_with_the_uploads_that_no_other_job_uses(rig):
    shared, own, kept = (upload(rig, data).json["uri"] for data in (b"shared", b"own", b"kept"))
    first = rig.succeed(rig.submit({"dataset": {"uri": shared, "labels": own}}))
    second = rig.succeed(rig.submit({"dataset": {"uri": shared}}))
    rig.http.delete(f"/jobs/{rig.submit({'dataset': {'uri': kept}})}")

    assert rig.http.delete(f"/jobs/{first}?uploads=true").status_code == 204
    assert [each["uri"] for each in listed(rig)] == [kept, shared]
    rig.http.delete(f"/jobs/{second}?uploads=true")
    assert uploaded_bytes(rig) == [b"kept"]


@pytest.mark.parametrize("ending", ["deleted", "expired"])
def test_an_accepted_job_holds_its_upload_until_it_is_final(rig, ending):
    response = upload(rig)
    job_id = rig.submit({"dataset": {"uri": response.json["uri"]}})

    if ending == "deleted":
        assert rig.http.delete(response.headers["Location"]).status_code == 204
    rig.backend.uploads.remove_expired(time.time() + 31 * DAY)
    assert (listed(rig), uploaded_bytes(rig)) == ([], [b"zip"])

    rig.succeed(job_id)
    rig.backend.uploads.remove_expired(time.time() + 60)
    assert uploaded_bytes(rig) == []
    assert rig.backend.redis.keys("maxgrad:upload*") == []


def test_a_refused_job_holds_nothing(rig):
    response = upload(rig)
    dataset = {"uri": response.json["uri"], "labels": "upload:0123"}

    problem_of(rig.http.post("/teach", json={"dataset": dataset}), 422, "unknown_upload")
    rig.http.delete(response.headers["Location"])

    assert rig.stored_files() == []


def test_a_job_that_ended_badly_is_sent_again_with_its_upload(rig):
    uri = upload(rig).json["uri"]
    first = rig.submit({"dataset": {"uri": uri}, "guide": {"title": "Moths"}})
    rig.repository.cancel(first)

    again = rig.http.post(f"/jobs/{first}/revise", json={}).json

    assert (again["parent"], again["title"], again["status"]) == (first, "Moths", "queued")
    assert listed(rig)[0]["jobs"] == sorted([first, again["id"]])


def test_an_aborted_upload_leaves_no_folder(rig):
    environ = {"wsgi.input_terminated": True, "CONTENT_LENGTH": "900"}
    rig.http.post("/uploads", data=b"x", environ_overrides=environ)

    assert list((rig.folder / "home/store/uploads").iterdir()) == []
