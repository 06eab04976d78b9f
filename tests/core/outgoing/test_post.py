"""The guard's wiring, against loopback servers that the tests start."""

import socket
import ssl
import time

import pytest
import trustme

from maxgrad.contract.errors import MaxgradError
from maxgrad.outgoing import exchange, post
from maxgrad.settings import Settings
from tests.core.outgoing.web_server import Answer, web_server


def resolve_to_loopback(monkeypatch):
    real, asked = socket.getaddrinfo, []

    def resolve(host, *arguments, **options):
        asked.append(host)
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return asked


def test_a_listed_host_gets_the_body_headers_and_credentials():
    with web_server({"/hook": Answer(status=204)}) as server:
        url = f"http://me:p%40ss@{server.host}/hook?k=1"
        assert post(url, b"{}", {"X-Sign": "s"}, Settings(fetch_hosts=[server.host]), 5) == 204
    [(path, headers, body)] = server.requests
    assert (path, headers["X-Sign"], body) == ("/hook?k=1", "s", b"{}")
    assert headers["Authorization"] == "Basic bWU6cEBzcw=="


def test_a_redirect_is_returned_and_not_followed():
    with web_server({"/": Answer(status=307, headers={"Location": "/next"})}) as server:
        assert post(server.url, b"", {}, Settings(fetch_hosts=[server.host]), 5) == 307
    assert len(server.requests) == 1


def test_a_name_that_resolves_to_a_private_address_is_never_connected_to(monkeypatch):
    with web_server() as server:
        resolve_to_loopback(monkeypatch)
        with pytest.raises(MaxgradError) as caught:
            post(f"https://hooks.test:{server.server_port}/", b"", {}, Settings(), 5)
    assert (caught.value.code, server.connections) == ("forbidden_host", 0)


def test_a_name_is_resolved_once_so_that_it_cannot_change_after_the_check(monkeypatch):
    with web_server({"/": b""}) as server:
        asked = resolve_to_loopback(monkeypatch)
        url = f"http://hooks.test:{server.server_port}/"
        assert post(url, b"", {}, Settings(fetch_hosts=["127.0.0.0/8"]), 5) == 200
    assert asked.count("hooks.test") == 1


def test_a_proxy_in_the_environment_is_not_used(monkeypatch):
    with web_server({"/": b""}) as server, web_server() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert post(server.url, b"", {}, Settings(fetch_hosts=["127.0.0.1"]), 5) == 200
    assert proxy.connections == 0


def test_a_certificate_is_checked_against_the_name(tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("hooks.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    settings = Settings(fetch_hosts=["127.0.0.1"])
    with web_server({"/": b""}, tls) as server:
        resolve_to_loopback(monkeypatch)
        assert post(f"https://hooks.test:{server.server_port}/", b"", {}, settings, 5) == 200
        with pytest.raises(MaxgradError, match="TLS"):
            post(f"https://other.test:{server.server_port}/", b"", {}, settings, 5)


def test_a_peer_that_drips_its_answer_is_cut_off_without_showing_the_secret():
    def drip(handler):
        for _ in range(1000):
            handler.wfile.write(b"H")
            time.sleep(0.05)
        finished.append(True)

    finished = []
    with web_server({"/": drip}) as server, pytest.raises(MaxgradError) as caught:
        post(f"{server.url}/?key=secret", b"", {}, Settings(fetch_hosts=[server.host]), 0.3)
    assert caught.value.code == "unreachable"
    assert "secret" not in caught.value.detail
    assert not finished


def test_an_exchange_reads_no_more_of_the_answer_than_asked():
    with web_server({"/keys": b"0123456789"}) as server:
        settings = Settings(fetch_hosts=[server.host])
        assert exchange("GET", f"{server.url}/keys", None, {}, settings, 5, 4) == (200, b"0123")
