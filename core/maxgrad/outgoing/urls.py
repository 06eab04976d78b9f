"""The checks on a URL that need no network."""

from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.outgoing.rules import might_connect
from maxgrad.settings import Settings
from maxgrad.support.redaction import redact

_PORTS = {"http": 80, "https": 443}


def check_url(url: str, settings: Settings) -> None:
    """Refuse a URL that is malformed, or that the guard would never let through."""
    parts = parse(url)
    host, port = host_and_port(parts)
    if not might_connect(str(parts.scheme), host, port, settings.fetch_hosts):
        raise forbidden(host, port)


def parse(url: str) -> Url:
    """Parsed by the library that will connect, so that both see the same host."""
    try:
        parts = parse_url(url)
        if parts.scheme in _PORTS and parts.host and parts.port != 0:
            parts.host.strip("[]").encode("idna")
            return parts
    except (LocationParseError, UnicodeError):
        pass
    raise MaxgradError(Code.BAD_URI, f"{redact(url)[:300]!r} is not a valid https:// URL.")


def host_and_port(url: Url) -> tuple[str, int]:
    return str(url.host), url.port or _PORTS[str(url.scheme)]


def forbidden(host: str, port: int) -> MaxgradError:
    return MaxgradError(
        Code.FORBIDDEN_HOST,
        f"{host}:{port} may not be reached: only HTTPS to public addresses is allowed. "
        "The operator can allow it by listing it in MAXGRAD_FETCH_HOSTS.",
    )
