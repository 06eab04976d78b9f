"""HTTP with the retries that the service asks for. Every call made through it is safe to repeat."""

import math
import re
import time
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import httpx
from pydantic import ValidationError
from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_exponential

from maxgrad.client.errors import NotFound, RequestRefused, ServiceUnavailable, Unauthorized
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError, Problem
from maxgrad.contract.parsing import Model
from maxgrad.outgoing.rules import is_this_machine
from maxgrad.outgoing.urls import parse
from maxgrad.support.redaction import redact, redact_text

_RETRIED_STATUSES = (429, 502, 503, 504)
_BACK_OFF = wait_exponential(multiplier=0.25, max=10)
_SECONDS_TO_FIRST_ANSWER = 3  # a server that has never answered likely has another URL
_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 120
_LAST_ANSWER_SECONDS = 2  # a request made at its deadline still gets this long


class _TryAgain(Exception):
    def __init__(self, error: MaxgradError, seconds: int | None = None) -> None:
        self.error = error
        self.seconds = seconds
        """The server's Retry-After."""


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
                # localhost must not go through a proxy. Given a transport, httpx uses none.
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

        def pause(state: RetryCallState) -> float:
            fault = state.outcome.exception() if state.outcome else None
            asked = fault.seconds if isinstance(fault, _TryAgain) else None
            left = max(deadline - time.monotonic(), 0)
            return min(_BACK_OFF(state) if asked is None else asked, left)

        def gives_up(state: RetryCallState) -> bool:
            most = math.inf if self._was_reached else _SECONDS_TO_FIRST_ANSWER
            waited = time.monotonic() - state.start_time + state.upcoming_sleep
            return time.monotonic() >= deadline or waited > min(most, self._retry_seconds)

        retry = retry_if_exception_type(_TryAgain)
        retrying = Retrying(retry=retry, wait=pause, stop=gives_up, reraise=True)
        try:
            return retrying(self._send_once, method, path, file, deadline, **more)
        except _TryAgain as last:
            raise last.error from None

    def close(self) -> None:
        self._http.close()

    def _send_once(
        self, method: str, path: str, file: Path | None, deadline: float, **more: Any
    ) -> httpx.Response:
        try:
            with file.open("rb") if file else nullcontext(more.pop("content", None)) as content:
                response = self._http.request(
                    method, path, content=content, timeout=_timeout(deadline), **more
                )
        except (httpx.InvalidURL, httpx.LocalProtocolError, UnicodeError):
            detail = "An id, a key or another argument is not text that HTTP can carry."
            raise RequestRefused(Code.INVALID_REQUEST, detail) from None
        except httpx.RequestError as fault:
            detail = f"Cannot reach {self._url}: {fault}. Check the URL, and that it is up."
            raise _TryAgain(ServiceUnavailable(Code.UNREACHABLE, detail, 503)) from None
        self._was_reached = True
        if response.is_success:
            return response
        if response.status_code not in _RETRIED_STATUSES:
            raise self._error_for(response)
        asked = response.headers.get("Retry-After", "")
        raise _TryAgain(self._error_for(response), int(asked) if asked.isdecimal() else None)

    def _error_for(self, response: httpx.Response) -> MaxgradError:
        status = response.status_code
        try:
            problem = Problem.model_validate_json(response.content)
            code, detail, choices = problem.code, problem.detail, problem.choices
        except ValidationError:
            code, choices = Code.UNEXPECTED_ANSWER, []
            detail = f"{self._url} answered {status}, and not as maxgrad does. Check the URL."
        if status in _RETRIED_STATUSES or status >= 500:
            return ServiceUnavailable(code, detail, status, choices)
        refusal = {401: Unauthorized, 404: NotFound}.get(status, RequestRefused)
        return refusal(code, detail, status, choices)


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
