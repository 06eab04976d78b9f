import time
from contextlib import ExitStack

import httpx
import psutil
import pytest

from rigs.processes import eventually, run_service
from rigs.stalling import HALF_A_HEADER, HALF_AN_UPLOAD, NEVER_CLOSES, SILENT, read_to_end, stall


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    env = {"MAXGRAD_STALL_SECONDS": "2", "MAXGRAD_API_PROCESSES": "1"}
    with run_service(tmp_path_factory.mktemp("impatient"), env, workers=0) as service:
        yield service


def test_the_service_answers_while_500_connections_stall(tmp_path):
    env = {"MAXGRAD_STALL_SECONDS": "3600", "MAXGRAD_API_PROCESSES": "1"}
    with run_service(tmp_path, env, workers=0) as service, ExitStack() as held:
        for opening in (SILENT, HALF_A_HEADER, HALF_AN_UPLOAD, NEVER_CLOSES) * 125:
            held.enter_context(stall(service, opening))

        assert httpx.get(f"{service.url}/healthz", timeout=60).status_code == 200
        assert httpx.post(f"{service.url}/uploads", content=b"zip", timeout=60).status_code == 201


def test_a_stalled_header_or_body_is_dropped_and_leaves_nothing(impatient):
    for connection in [stall(impatient, each) for each in (SILENT, HALF_A_HEADER, HALF_AN_UPLOAD)]:
        read_to_end(connection)

    assert list(impatient.home.glob("store/uploads/*")) == []
    assert [line for line in impatient.log_lines() if line["level"].upper() == "ERROR"] == []


def test_a_header_that_drips_is_dropped_like_a_silent_one(impatient):
    with stall(impatient, HALF_A_HEADER) as connection, pytest.raises(ConnectionError):
        for _ in range(2000):
            connection.sendall(b"a")
            time.sleep(0.1)


def test_a_reader_that_stops_is_dropped(impatient):
    ids = ["x" * 1000] * 10_000  # more than the kernel's buffers hold
    body = {"dataset": {"uri": "demo:moths", "exclude": ids}}
    job = httpx.post(f"{impatient.url}/teach", json=body, timeout=60).json()
    connection = stall(impatient, f"GET /jobs/{job['id']} HTTP/1.0\r\n\r\n".encode())
    connection.recv(1)
    [api] = impatient.children("api")[0].children()

    def is_held():
        peers = [each.raddr for each in psutil.Process(api.pid).net_connections("tcp")]
        return connection.getsockname() in peers

    eventually(lambda: not is_held())
    assert len(read_to_end(connection)) < 10_000_000


def test_a_slow_but_steady_upload_outlasts_the_deadline(impatient):
    def slowly():
        for _ in range(30):
            yield bytes(10_000)
            time.sleep(0.1)

    response = httpx.post(f"{impatient.url}/uploads", content=slowly(), timeout=60)

    assert response.json()["size"] == 300_000
    httpx.delete(f"{impatient.url}{response.headers['Location']}")
