"""A least rate for answers. A socket's own time-out starts again with each byte."""

import http.client
import io
import time
from typing import Any, cast

from urllib3.exceptions import HTTPError

# Sixteen downloads at once then need 256 kbit/s, which any working line has.
LEAST_BYTES_PER_SECOND = 2000


class TooSlow(HTTPError):
    """An answer's headers or body came at less than the least rate."""


def paced_response(window_seconds: float) -> type[http.client.HTTPResponse]:
    """A response class that checks its rate after each `window_seconds` of waiting."""

    class PacedResponse(http.client.HTTPResponse):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self.fp = cast(Any, io.BufferedReader(_PacedReader(self.fp.detach(), window_seconds)))

    return PacedResponse


class _PacedReader(io.RawIOBase):
    def __init__(self, socket: io.RawIOBase, window_seconds: float) -> None:
        self._socket = socket
        self._window_seconds = window_seconds
        self._waited, self._received = 0.0, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        # Checked before a read, so that an answer that is complete is never refused.
        if self._waited > self._window_seconds:
            if self._received < LEAST_BYTES_PER_SECOND * self._waited:
                raise TooSlow
            self._waited, self._received = 0.0, 0
        started = time.monotonic()
        count = self._socket.readinto(buffer)
        self._waited += time.monotonic() - started
        self._received += count or 0
        return count

    def close(self) -> None:
        self._socket.close()
        super().close()
