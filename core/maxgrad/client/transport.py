"""HTTP with the retries that the service asks for. Every call made through it is safe to repeat."""

import math
import re
import time
from pathlib import Path
from typing import Any

import httpx
from pydantic import ValidationError

from maxgrad.client.errors import NotFound, RequestRefused, ServiceUnavailable, Unauthorized
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError, Problem
from maxgrad.contract.parsing import Model
from maxgrad.outgoing.rules import is_this_machine
from maxgrad.outgoing.urls import parse
from maxgrad.support.redaction import redact, redact_text

_PASSING = (429, 502, 503, 504)
_LONGEST_PAUSE_SECONDS = 10
_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 120
_LAST_ANSWER_SECONDS = 2  # a request made at its deadline still gets this long


class Transport:
    def __init__(self, url: str, api_key: str | None, retry_seconds: float) -> None:
        base_url = _server_url(url)
        key = (api_key or "").strip()
        if not re.fullmatch(r"[!-~]*", key):
            detail = "The API key must be ASCII without spaces. Check how it was copied."
            raise Unauthorized(Code.UNAUTHORIZED, detail)
        try:
            self._http = httpx.Client(
                base_url=base_url,
                headers={"Authorization": f"Bearer {key}"} if key else {},
                # A proxy's loopback is not ours. Given a transport, httpx uses no proxy.
                transport=httpx.HTTPTransport() if is_this_machine(base_url.host) else None,
            )
        except (ImportError, OSError, ValueError, httpx.InvalidURL) as fault:
            detail = f"The environment's proxy or SSL_CERT_FILE cannot be used: {fault}"
            raise RequestRefused(Code.BAD_SETTING, redact_text(detail), 422) from None
        self._url = redact(url)
        self._retry_seconds = retry_seconds
        self._was_reached = False

    def ask(self, model: type[Model], method: str, path: str, **more: Any) -> Model:
        """`send`, for an answer in JSON."""
        response = self.send(method, path, **more)
        try:
            return model.model_validate_json(response.content)
        except ValidationError:
            raise self._error_for(response) from None

    def send(
        self,
        method: str,
        path: str,
        *,
        file: Path | None = None,
        deadline: float = math.inf,
        **more: Any,
    ) -> httpx.Response:
        """`deadline`, by the monotonic clock, ends the retries sooner."""
        give_up = time.monotonic() + self._retry_seconds
        pause = 0.25
        while True:
            try:
                response = self._send_once(method, path, file, timeout=_timeout(deadline), **more)
            except (httpx.InvalidURL, httpx.LocalProtocolError, UnicodeError):
                detail = "An id, a key or another argument is not text that HTTP can carry."
                raise RequestRefused(Code.INVALID_REQUEST, detail) from None
            except httpx.RequestError as fault:
                detail = f"Cannot reach {self._url}: {fault}. Check the URL, and that it is up."
                error: MaxgradError = ServiceUnavailable(Code.UNREACHABLE, detail, 503)
                if not self._was_reached:  # likelier a wrong URL than a restart
                    give_up = min(give_up, time.monotonic() + 3)
            else:
                self._was_reached = True
                if response.is_success:
                    return response
                error = self._error_for(response)
                if response.status_code not in _PASSING:
                    raise error
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    pause = int(asked)
            now = time.monotonic()
            if now >= deadline or min(now + pause, deadline) > give_up:
                raise error
            time.sleep(min(pause, deadline - now))
            pause = min(max(pause * 2, 0.25), _LONGEST_PAUSE_SECONDS)

    def close(self) -> None:
        self._http.close()

    def _send_once(self, method: str, path: str, file: Path | None, **more: Any) -> httpx.Response:
        if file is None:
            return self._http.request(method, path, **more)
        with file.open("rb") as content:
            return self._http.request(method, path, content=content, **more)

    def _error_for(self, response: httpx.Response) -> MaxgradError:
        status = response.status_code
        try:
            problem = Problem.model_validate_json(response.content)
            code, detail = problem.code, problem.detail
        except ValidationError:
            code = "unexpected_answer"
            detail = f"{self._url} answered {status}, and not as maxgrad does. Check the URL."
        if status in _PASSING or status >= 500:
            return ServiceUnavailable(code, detail, status)
        return {401: Unauthorized, 404: NotFound}.get(status, RequestRefused)(code, detail, status)


def _server_url(url: str) -> httpx.URL:
    try:
        parse(url)  # httpx finds a bad port or host name only as it connects
        return httpx.URL(url)
    except (MaxgradError, httpx.InvalidURL, UnicodeError):
        detail = f"'{redact(url)}' is not a server's URL. Give one like http://localhost:8000."
        raise RequestRefused(Code.BAD_URI, detail) from None


def _timeout(deadline: float) -> httpx.Timeout:
    left = max(deadline - time.monotonic(), 0) + _LAST_ANSWER_SECONDS
    return httpx.Timeout(min(left, _ANSWER_SECONDS), connect=min(left, _CONNECT_SECONDS))
