"""Headers for private images, the least rate, and downloads that a revision reuses."""

import ssl
import time
from dataclasses import replace

import pytest
import trustme

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.parsing import parse_request
from maxgrad.datasets import kept_downloads
from maxgrad.storage.store import Store
from maxgrad.support.progress import Progress
from tests.core.datasets.samples import as_user, labels, picture, read, refusal, write, zipped
from tests.core.outgoing.web_server import Answer, web_server

ARCHIVE = zipped("a/1.png b/2.png")
PICTURES = {"/a": picture(1), "/b": picture(2)}
TOKEN = {"X-Token": "secret"}


def tokens(server):
    return [headers.get("X-Token") for _, headers, _ in server.requests]


def items_on(first, second):
    return [{"uri": f"{first.url}/a", "label": "a"}, {"uri": f"{second.url}/b", "label": "b"}]


def moved(location):
    return Answer(status=302, headers={"Location": location})


def test_headers_follow_a_redirect_on_their_host_and_no_further():
    with web_server({"/d": ARCHIVE}) as other, web_server() as named:
        named.routes |= {"/get": moved("/next"), "/next": moved(f"{other.url}/d")}
        assert len(read(f"{named.url}/get", headers=TOKEN).items) == 2
    assert (tokens(named), tokens(other)) == (["secret"] * 2, [None])


def test_a_downloaded_label_file_cannot_send_the_headers_elsewhere():
    with web_server(PICTURES) as other, web_server() as named:
        named.routes["/l.csv"] = f"image,label\n{other.url}/a,a\n{other.url}/b,b".encode()
        read(f"{named.url}/l.csv", headers=TOKEN)
    assert (tokens(named), tokens(other)) == (["secret"], [None] * 2)


def test_headers_go_to_the_one_host_of_a_tables_or_a_requests_images(tmp_path):
    with web_server(PICTURES) as server:
        write(tmp_path, {"l.csv": f"image,label\n{server.url}/a,a\n{server.url}/b,b"})
        read(tmp_path / "l.csv", headers=TOKEN)
        read(items=items_on(server, server), headers=TOKEN)
    assert tokens(server) == ["secret"] * 4


def test_with_images_on_two_hosts_the_request_must_say_which():
    with web_server(PICTURES) as named, web_server(PICTURES) as other:
        items = items_on(named, other)
        assert "secret" not in refusal("invalid_request", items=items, headers=TOKEN)
        read(items=items, headers={named.host: TOKEN})
    assert (tokens(named), tokens(other)) == (["secret"], [None])


def test_headers_are_dropped_when_https_redirects_to_plain_http(tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with (
        web_server({"/d": ARCHIVE}) as plain,
        web_server({"/d": moved(f"{plain.url}/d")}, tls) as safe,
    ):
        read(f"{safe.url}/d", headers={"127.0.0.1": TOKEN})
    assert (tokens(safe), tokens(plain)) == (["secret"], [None])


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Token": "secret\n"},
        {"X-Token: secret": ""},
        {"Host": "secret"},
        {"https://a.test": TOKEN},
    ],
)
def test_a_faulty_header_is_refused_and_not_shown(headers):
    with pytest.raises(MaxgradError, match=r"dataset\.headers") as caught:
        parse_request({"dataset": {"uri": "demo:moths", "headers": headers}})
    assert "secret" not in caught.value.detail
    assert "secret" not in repr(parse_request({"dataset": {"uri": "x", "headers": TOKEN}}))


@pytest.fixture
def slow_clock(monkeypatch):
    """For the rate alone, every read of a socket takes a second."""

    class Clock:
        now = 0.0

        def monotonic(self):
            self.now += 1
            return self.now

    monkeypatch.setattr("maxgrad.outgoing.pace.time", Clock())


@pytest.mark.parametrize(
    "start",
    [
        b"HTTP/1.1 200 OK\r\nX-Slow: ",
        b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nffff\r\n",
        b"HTTP/1.0 200 OK\r\n\r\n",
    ],
    ids=["headers", "body", "chunked", "no length"],
)
def test_an_image_that_drips_is_skipped_and_named(start, slow_clock):
    def drip(handler):
        handler.wfile.write(start)
        while True:
            handler.wfile.write(b"x")
            time.sleep(0.005)

    with web_server(PICTURES | {"/slow": drip}) as server:
        items = [*items_on(server, server), {"uri": f"{server.url}/slow", "label": "a"}]
        [skipped] = read(items=items).skipped.items
    assert (skipped.id, "too slow" in skipped.detail) == (f"{server.url}/slow", True)
    assert len(server.requests) == 3


def test_a_long_download_above_the_least_rate_goes_through(slow_clock):
    with web_server({"/d": zipped({"a/1.png": picture(1, side=700), "b/2.png": None})}) as server:
        assert len(read(f"{server.url}/d", as_user(fetch_timeout_seconds=5)).items) == 2


def test_a_revision_downloads_only_what_no_job_before_it_got(tmp_path):
    store = Store(str(tmp_path / "store"))

    def downloads_of(own, earlier):
        server.requests.clear()
        with kept_downloads(store, own, earlier, tmp_path, Progress()) as kept:
            dataset = read(f"{server.url}/l.csv", replace(as_user(), downloads=kept))
        return "".join(sorted(labels(dataset))), sorted(path for path, *_ in server.requests)

    with web_server({"/l.csv": b"image,label\na,a\nb,b\nc,b", **PICTURES}) as server:
        assert downloads_of("first", None) == ("ab", ["/a", "/b", "/c", "/l.csv"])
        server.routes["/c"] = picture(3)
        assert downloads_of("second", "first") == ("abc", ["/c"])
        assert downloads_of("third", "second") == ("abc", [])
        assert len(downloads_of("unrelated", None)[1]) == 4
        store.remove_folder("first")
        assert downloads_of(None, "third") == ("abc", ["/a", "/b", "/l.csv"])
