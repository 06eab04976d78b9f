"""`Prefer: wait=N` (RFC 7240): hold an answer until the work is done."""

import re
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from flask import Response

Found = TypeVar("Found")

MOST_WAITERS = 32  # in each process; each waiter asks Redis ten times a second
LONGEST_WAIT_SECONDS = 60  # proxies commonly give up on a silent connection after a minute
_POLL_SECONDS = 0.1

_WAIT = re.compile(r'(?:^|,)\s*wait\s*=\s*"?(\d{1,18})"?\s*(?:$|[,;])', re.IGNORECASE | re.ASCII)
_ASYNC = re.compile(r"(?:^|,)\s*respond-async\s*(?:$|[,;])", re.IGNORECASE)


def asked_wait(prefer: str | None) -> int | None:
    wish = _WAIT.search(prefer) if prefer else None
    return min(int(wish[1]), LONGEST_WAIT_SECONDS) if wish else None


def asks_async(prefer: str | None) -> bool:
    return bool(prefer and _ASYNC.search(prefer))


def noting_wait(response: Response, waited: int | None) -> Response:
    if waited is not None:
        response.headers["Preference-Applied"] = f"wait={waited}"
    return response


class WaitingRoom:
    """When it is full, callers are answered at once."""

    def __init__(self) -> None:
        self._seats = threading.Semaphore(MOST_WAITERS)

    def hold(
        self, prefer: str | None, find: Callable[[], Found], is_final: Callable[[Found], bool]
    ) -> tuple[Found, int | None]:
        """What `find` last gave, and the wait that was granted."""
        found, seconds = find(), asked_wait(prefer)
        if seconds is None or not self._seats.acquire(blocking=False):
            return found, None
        deadline = time.monotonic() + seconds
        try:
            while not is_final(found) and time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)
                found = find()
        finally:
            self._seats.release()
        return found, seconds
