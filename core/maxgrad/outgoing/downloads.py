"""Downloads with time-outs, a least rate, guarded redirects and a few polite retries."""

import time
from collections import Counter
from pathlib import Path
from typing import Protocol
from urllib.parse import urljoin

from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential, wait_random
from urllib3 import BaseHTTPResponse
from urllib3.exceptions import InvalidHeader, SSLError
from urllib3.util import Retry

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.outgoing.headers import HostHeaders
from maxgrad.outgoing.pace import TooSlow
from maxgrad.outgoing.session import NETWORK_FAULTS, Session, explain
from maxgrad.outgoing.urls import parse
from maxgrad.settings import Settings
from maxgrad.support.progress import Progress
from maxgrad.support.redaction import redact

_ATTEMPTS = 4
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 120  # a longer Retry-After fails the download at once
_MOST_REDIRECTS = 10
_PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504}
# After this many files in a row, a host is taken to be down and is not asked for the rest.
_FAILURES_TO_GIVE_UP = 32
_CHUNK_BYTES = 1 << 18


class Budget(Protocol):
    """Both methods raise when the amount is too much."""

    def check(self, amount: int) -> None: ...
    def spend(self, amount: int) -> None: ...


class _Failure(Exception):
    """`passing`: another attempt may work, after `wait` seconds."""

    def __init__(self, reason: str, passing: bool = False, wait: float = 0) -> None:
        self.reason, self.passing, self.wait = reason, passing, wait
        self.is_worth_a_retry = passing and wait <= _LONGEST_PAUSE_SECONDS


class _Slow(_Failure):
    """Not tried again, which would hold the job longer. It still counts against its host."""


class Downloader:
    """Thread-safe."""

    def __init__(
        self,
        settings: Settings,
        guarded: bool,
        headers: HostHeaders,
        budget: Budget,
        progress: Progress,
    ) -> None:
        self._session = Session(settings, guarded)
        self._timeout = settings.fetch_timeout_seconds
        self._headers = headers
        self._budget = budget
        self._progress = progress
        self._quiet_until: dict[str, float] = {}
        self._failures_in_a_row: Counter[str] = Counter()

    def download(self, url: str, path: Path) -> None:
        host = str(parse(url).netloc)
        reason = "its server has failed too often"
        if self._failures_in_a_row[host] < _FAILURES_TO_GIVE_UP:
            try:
                self._keep_trying(url, host, path)
            except _Failure as failure:
                reason = failure.reason
                self._failures_in_a_row[host] += failure.passing or isinstance(failure, _Slow)
            else:
                self._failures_in_a_row[host] = 0
                return
        raise MaxgradError(
            Code.DOWNLOAD_FAILED,
            f"{redact(url)[:300]!r} could not be downloaded: {reason}. "
            "Check that the URL works without signing in, or give its host 'dataset.headers'.",
        )

    def close(self) -> None:
        self._session.close()

    def _keep_trying(self, url: str, host: str, path: Path) -> None:
        for attempt in Retrying(
            retry=retry_if_exception(lambda it: isinstance(it, _Failure) and it.is_worth_a_retry),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=wait_exponential(_FIRST_PAUSE_SECONDS) + wait_random(0, _FIRST_PAUSE_SECONDS),
            reraise=True,
        ):
            while (left := self._quiet_until.get(host, 0) - time.monotonic()) > 0:
                self._progress.check()
                time.sleep(min(left, 0.2))
            with attempt:
                try:
                    self._try_once(url, path)
                except _Failure as failure:
                    if failure.is_worth_a_retry:  # Retry-After speaks for the host's every thread
                        until = time.monotonic() + failure.wait
                        self._quiet_until[host] = max(self._quiet_until.get(host, 0), until)
                    raise

    def _try_once(self, url: str, path: Path) -> None:
        first_scheme = parse(url).scheme
        for _ in range(_MOST_REDIRECTS + 1):
            # A redirect from HTTPS to plain HTTP would show the headers to anyone on the way.
            is_safe = parse(url).scheme in (first_scheme, "https")
            headers = self._headers.for_url(url) if is_safe else {}
            try:
                response = self._session.request("GET", url, self._timeout, headers)
            except TooSlow as error:
                raise _Slow(explain(error)) from None
            except NETWORK_FAULTS as error:
                raise _Failure(explain(error), passing=not isinstance(error, SSLError)) from None
            try:
                if not (location := response.get_redirect_location()):
                    return self._save(response, path)
            finally:
                response.close()
                response.release_conn()
            try:
                url = urljoin(url, location)
            except ValueError:
                raise _Failure("the server redirects to a malformed URL") from None
        raise _Failure("the server redirects in a loop")

    def _save(self, response: BaseHTTPResponse, path: Path) -> None:
        if response.status != 200:
            wait = _retry_after(response)
            reason = f"the server answered {response.status}"
            reason += f" and asks for a wait of {wait:.0f} s" if wait else ""
            raise _Failure(reason, response.status in _PASSING_STATUSES, wait)
        self._budget.check(response.length_remaining or 0)
        with path.open("wb") as file:
            while chunk := _next_chunk(response):
                self._budget.spend(len(chunk))
                file.write(chunk)
                self._progress.check()


def _next_chunk(response: BaseHTTPResponse) -> bytes:
    try:
        return response.read1(_CHUNK_BYTES, decode_content=True)
    except TooSlow as error:
        raise _Slow(explain(error)) from None
    except NETWORK_FAULTS as error:
        raise _Failure(explain(error), passing=True) from None


def _retry_after(response: BaseHTTPResponse) -> float:
    try:
        return Retry().get_retry_after(response) or 0
    except (InvalidHeader, ValueError, OverflowError):
        return 0
