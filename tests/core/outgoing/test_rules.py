"""The address rules, as pure functions. Nothing here opens a socket."""

from ipaddress import ip_address

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.outgoing import check_url
from maxgrad.outgoing.rules import may_connect
from maxgrad.settings import Settings
from maxgrad.support.redaction import redact, redact_text

NOT_PUBLIC = """
    127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 192.0.0.192
    168.63.129.16 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00:ec2::254 fec0::1 ff02::1
    ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1 2001:db8::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_forbidden(address):
    assert not may_connect("https", "example.org", 443, ip_address(address), [])


@pytest.mark.parametrize(
    "address", ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"]
)
def test_a_public_address_is_allowed_over_https_only(address):
    assert may_connect("https", "example.org", 443, ip_address(address), [])
    assert not may_connect("http", "example.org", 80, ip_address(address), [])


@pytest.mark.parametrize(
    ("entry", "address", "allowed"),
    [
        ("images.internal", "10.0.0.5", True),
        ("IMAGES.internal.:9000", "10.0.0.5", True),
        ("images.internal:9001", "10.0.0.5", False),
        ("internal", "10.0.0.5", False),
        ("10.0.0.0/8", "10.0.0.5", True),
        ("10.0.0.0/8", "::ffff:10.0.0.5", True),
        ("10.0.0.0/8", "192.168.0.5", False),
        ("10.0.0.5:9000", "10.0.0.5", True),
        ("10.0.0.5:22", "10.0.0.5", False),
        ("[fd00::5]:9000", "fd00::5", True),
        ("fd00::/8", "fd00::5", True),
    ],
)
def test_a_listed_host_port_or_network_may_be_private_and_plain(entry, address, allowed):
    assert may_connect("http", "images.internal", 9000, ip_address(address), [entry]) is allowed


@pytest.mark.parametrize(
    "url",
    [
        "http://example.org/a.zip",
        "https://localhost/",
        "https://app.localhost./",
        "https://[::1]:8443/",
        "https://2130706433/",
        "https://0x7f.1/",
        "https://example.org@10.0.0.1/",
    ],
)
def test_a_url_that_can_never_pass_is_refused_without_the_network(url):
    with pytest.raises(MaxgradError, match="MAXGRAD_FETCH_HOSTS") as caught:
        check_url(url, Settings())
    assert (caught.value.code, caught.value.status) == ("forbidden_host", 403)


@pytest.mark.parametrize(
    "url",
    ["ftp://example.org/", "https://", "https://a:x/", "hook", "https://a..b/", "https://[x]/"],
)
def test_a_malformed_url_is_refused(url):
    with pytest.raises(MaxgradError, match="not a valid"):
        check_url(url, Settings())


def test_a_faulty_entry_names_its_setting():
    with pytest.raises(MaxgradError, match="no scheme"):
        check_url("http://a.internal/", Settings(fetch_hosts=["http://a.internal"]))


def test_urls_are_shown_without_their_secrets():
    assert redact("https://me:p@ss@host:8/a.zip?sig=1#x") == "https://host:8/a.zip"
    assert redact("https://me:p/s#s@host/a@2x.png") == "https://host/a@2x.png"
    assert redact("https://host:8/a@2x.png") == "https://host:8/a@2x.png"
    assert redact("/data/what?/a#1.png") == "/data/what?/a#1.png"
    text = "GET 'https://u:p@h/a?k=1' failed; see redis://:secret@db:6379/0."
    assert redact_text(text) == "GET 'https://h/a' failed; see redis://db:6379/0."


@pytest.mark.parametrize("password", ["1234/abc", "p@ss/word", "/a/b", "12#x", "1?x", "a/b@c/d"])
@pytest.mark.parametrize("host", ["h.example", "192.0.2.1:9000", "minio:9000", "[::1]"])
def test_a_password_that_reads_as_a_port_or_a_host_is_hidden(password, host):
    assert redact(f"https://u:{password}@{host}/a.zip?sig=1") == f"https://{host}/a.zip"


def test_an_at_sign_in_a_path_or_a_query_is_no_password():
    for url in ("https://h.example/me@mail.example/1.png", "https://host:8/pkg@1.2/a@2x.png"):
        assert redact(url) == url
    assert redact("https://host:8/a.zip?to=me@mail.example/&sig=1") == "https://host:8/a.zip"
