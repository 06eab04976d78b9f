"""HTTP with the retries that the service asks for. Every call made through it is safe to repeat."""

import time
from pathlib import Path
from typing import Any

import httpx
from pydantic import ValidationError

from maxgrad.client.errors import NotFound, RequestRefused, ServiceUnavailable, Unauthorized
from maxgrad.contract.errors import MaxgradError, Problem
from maxgrad.outgoing import redact

_PASSING = (429, 502, 503, 504)
_LONGEST_PAUSE_SECONDS = 10


class Transport:
    def __init__(self, url: str, api_key: str | None, retry_seconds: float) -> None:
        if not url.startswith(("http://", "https://")):
            detail = f"'{redact(url)}' is not a server's URL. Give one like http://localhost:8000."
            raise RequestRefused("bad_uri", detail)
        headers = {"Authorization": f"Bearer {api_key.strip()}"} if api_key else {}
        self._http = httpx.Client(
            base_url=url, headers=headers, timeout=httpx.Timeout(120, connect=10)
        )
        self._url = redact(url)
        self._retry_seconds = retry_seconds
        self._was_reached = False

    def send(self, method: str, path: str, file: Path | None = None, **more: Any) -> httpx.Response:
        give_up = time.monotonic() + self._retry_seconds
        pause = 0.25
        while True:
            try:
                response = self._send_once(method, path, file, more)
            except httpx.TransportError as fault:
                detail = f"Cannot reach {self._url}: {fault}. Check the URL, and that it is up."
                error: MaxgradError = ServiceUnavailable("unreachable", detail, 503)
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
            if time.monotonic() + pause > give_up:
                raise error
            time.sleep(pause)
            pause = min(max(pause * 2, 0.25), _LONGEST_PAUSE_SECONDS)

    def close(self) -> None:
        self._http.close()

    def _send_once(
        self, method: str, path: str, file: Path | None, more: dict[str, Any]
    ) -> httpx.Response:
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
