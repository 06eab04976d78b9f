import io
import random
import time

import pytest

from tests.service.rig import problem_of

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
