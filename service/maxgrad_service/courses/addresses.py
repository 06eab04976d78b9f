"""The address at which learners reach the service, and whether other machines can."""

from urllib.parse import urlsplit

from flask import Request

from maxgrad.contract.base import Notice
from maxgrad.settings import Settings
from maxgrad_service.gate import is_loopback

_LOCAL_ONLY = Notice(
    code="local_only",
    detail=(
        "This link opens only on the machine that runs maxgrad. To open it to others safely, set "
        "MAXGRAD_API_KEYS, so that only you can change things; serve it through an HTTPS proxy "
        "(or, on a network that you trust, with --host 0.0.0.0); and set MAXGRAD_PUBLIC_URL to "
        "the address that learners use. Learners need no key."
    ),
)


def origin(request: Request, settings: Settings) -> str:
    """Links are sent to people, so unlike the API's other URLs they are always absolute."""
    return (settings.public_url or request.url_root).rstrip("/")


def reach_warnings(request: Request, settings: Settings) -> list[Notice]:
    serves_others = settings.api_keys or settings.allow_no_keys
    host = urlsplit(origin(request, settings)).hostname or ""
    return [] if serves_others and not is_loopback(host) and host != "0.0.0.0" else [_LOCAL_ONLY]
