"""The library's requests, sent through our guard on outgoing requests."""

from io import BytesIO
from typing import Any

import requests
from requests.adapters import BaseAdapter
from requests.structures import CaseInsensitiveDict

from maxgrad import outgoing
from maxgrad.settings import Settings

TIMEOUT_SECONDS = 10
_LONGEST_ANSWER_BYTES = 1 << 20


class _GuardedAdapter(BaseAdapter):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def send(self, request: requests.PreparedRequest, *_: Any, **__: Any) -> requests.Response:
        """The answer has no headers, so no redirect is followed."""
        body = request.body.encode() if isinstance(request.body, str) else request.body
        assert body is None or isinstance(body, bytes)  # the library streams nothing
        response = requests.Response()
        response.status_code, content = outgoing.exchange(
            str(request.method),
            str(request.url),
            body,
            {name: str(value) for name, value in request.headers.items()},
            self._settings,
            TIMEOUT_SECONDS,
            _LONGEST_ANSWER_BYTES,
        )
        response.raw, response.request, response.url = BytesIO(content), request, str(request.url)
        return response

    def close(self) -> None:
        """Each exchange closes its own connection."""


def guarded_session(settings: Settings) -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # no ~/.netrc
    session.headers = CaseInsensitiveDict({"User-Agent": "maxgrad"})
    for scheme in ("http://", "https://"):
        session.mount(scheme, _GuardedAdapter(settings))
    return session
