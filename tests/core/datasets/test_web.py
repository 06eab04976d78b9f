"""Datasets over HTTP, from loopback servers that the tests start."""

import ssl
import threading

import pytest
import trustme

from tests.core.datasets.samples import (
    as_service,
    as_user,
    labels,
    picture,
    read,
    refusal,
    skips,
    tarred,
    write,
    zipped,
)
from tests.core.outgoing.web_server import Answer, web_server

ARCHIVE = zipped("a/1.png b/2.png")
RIGHT = {"a/1.png": "a", "b/2.png": "b"}


@pytest.fixture
def server():
    with web_server() as running:
        running.access = as_service(fetch_hosts=[running.host], fetch_timeout_seconds=20)
        yield running


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, taken on a clock that only they move."""

    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += max(seconds, 0.001)

    monkeypatch.setattr("maxgrad.outgoing.downloads.time", clock := Clock())
    return clock


def moved(location):
    return Answer(status=302, headers={"Location": location})


def test_an_archive_comes_over_https_and_its_secrets_are_not_shown(tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with web_server({"/get": moved("/d"), "/d": tarred("a/1.png b/2.png", "gz")}, tls) as server:
        url, access = (
            f"https://me:pw@{server.host}/get?key=pw",
            as_service(fetch_hosts=[server.host]),
        )
        assert "TLS" in refusal("download_failed", url, access)
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert {item.uri for item in read(url, access).items} == {
            f"{server.url}/get!/{n}" for n in RIGHT
        }


def test_a_label_file_names_images_by_relative_and_whole_urls(server):
    table = f"image,label\ni/my 1.png,a\n{server.url}/2?token=pw,b\ngone.png,b\n"
    server.routes |= {"/d/l.csv": table.encode(), "/d/i/my%201.png": picture(1), "/2": picture(2)}
    dataset = read(f"{server.url}/d/l.csv", server.access)
    assert labels(dataset) == {"i/my 1.png": "a", f"{server.url}/2": "b"}
    assert (skips(dataset), "404" in dataset.skipped.items[0].detail) == (
        {"gone.png": "download_failed"},
        True,
    )


def test_a_downloaded_label_file_cannot_name_local_files(server, tmp_path):
    write(tmp_path, "1.png 2.png")
    server.routes["/l.csv"] = f"image,label\n{tmp_path}/1.png,a\nfile://{tmp_path}/2.png,b".encode()
    refusal("no_images", f"{server.url}/l.csv", as_user())


def test_images_are_fetched_in_parallel_over_a_few_connections(server):
    together = threading.Barrier(4, timeout=60)

    def with_three_others(handler):
        together.wait()
        handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + picture(handler.path))

    server.routes |= {f"/{n}": with_three_others if n < 4 else picture(n) for n in range(100)}
    items = [{"uri": f"{server.url}/{n}", "label": str(n % 2)} for n in range(100)]
    assert len(read(items=items, access=server.access).items) == len(server.requests) == 100
    assert server.connections <= 24


def test_urls_that_differ_only_in_their_query_get_ids_of_their_own(server):
    server.routes["/photo"] = [picture(1), picture(2)]
    items = [{"uri": f"{server.url}/photo?secret={n}", "label": str(n)} for n in (1, 2)]
    ids = set(labels(read(items=items, access=server.access)))
    assert (len(ids), "secret" in str(ids)) == (2, False)


def test_retry_after_is_honoured(server, waits):
    server.routes["/d"] = [Answer(status=429, headers={"Retry-After": 7}), ARCHIVE]
    assert labels(read(f"{server.url}/d", server.access)) == RIGHT
    assert 7 <= waits.now < 8


def test_a_download_that_breaks_off_is_tried_again(server, waits):
    def half(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n" + ARCHIVE[:500])

    server.routes["/d"] = [half, ARCHIVE]
    assert labels(read(f"{server.url}/d", server.access)) == RIGHT


@pytest.mark.parametrize(
    ("answer", "requests", "cause"),
    [
        (Answer(status=503), 4, "503"),
        (Answer(status=403), 1, "403"),
        (Answer(status=503, headers={"Retry-After": 3600}), 1, "wait of 3600 s"),
        (moved("/d"), 11, "loop"),
    ],
)
def test_retries_are_bounded(answer, requests, cause, server, waits):
    server.routes["/d"] = answer
    assert cause in refusal("download_failed", f"{server.url}/d", server.access)
    assert len(server.requests) == requests


def test_a_silent_server_times_out(server, waits):
    server.routes["/d"] = lambda handler: handler.rfile.read(1)
    access = as_user(fetch_timeout_seconds=0.05)
    assert "in time" in refusal("download_failed", f"{server.url}/d", access)


def test_a_host_that_is_down_is_not_asked_for_every_image(server, waits):
    server.routes["/i"] = Answer(status=500)
    items = [{"uri": f"{server.url}/i?{n}", "label": str(n % 2)} for n in range(1000)]
    assert "1,000 download_failed" in refusal("no_images", items=items, access=server.access)
    assert len(server.requests) < 400


def test_every_redirect_is_judged_and_carries_no_credentials(server):
    with web_server({"/d": ARCHIVE}) as other:
        server.routes["/d"] = moved(f"{other.url}/d")
        url = f"http://me:pw@{server.host}/d"
        refusal("forbidden_host", url, server.access)
        assert other.connections == 0
        assert labels(read(url, as_service(fetch_hosts=[server.host, other.host]))) == RIGHT
    assert "Authorization" not in other.requests[0][1]


def test_a_tables_urls_are_judged_too(server, tmp_path):
    with web_server({"/3": picture(3)}) as other:
        write(tmp_path, "1.png 2.png", {"l.csv": f"image,label\n1.png,a\n2.png,b\n{other.url}/3,a"})
        dataset = read(tmp_path, as_service(tmp_path, fetch_hosts=[server.host]))
    assert (dataset.skipped.by_code, other.connections) == ({"forbidden_host": 1}, 0)


def test_the_download_limit_holds_with_or_without_a_stated_length(server):
    server.routes["/stated"] = ARCHIVE
    server.routes["/endless"] = lambda h: h.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + bytes(10**6))
    for path in server.routes:
        detail = refusal("limit_exceeded", server.url + path, as_user(max_download_bytes=1000))
        assert "MAXGRAD_MAX_DOWNLOAD_BYTES" in detail


def test_the_library_uses_its_users_proxy(server, monkeypatch):
    with web_server({f"{server.url}/d": ARCHIVE}) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "elsewhere.test")
        assert labels(read(f"{server.url}/d")) == RIGHT
    assert server.connections == 0
