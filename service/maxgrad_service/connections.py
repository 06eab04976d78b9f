"""gunicorn's threaded worker, with a deadline on callers that stall.

gunicorn has no option for this: its threads wait for ever on a header, a body or a reader. So each
connection may have a thread, which costs little while it sleeps, and its socket keeps the deadline.
"""

import errno
import math
import select
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from gunicorn.workers.gthread import ThreadWorker

Result = TypeVar("Result")

CONNECTIONS = 2000  # for each process, including those kept alive between requests
THREADS = 1000  # for each process; one is started only when all the others are busy
LEAST_BYTES_PER_SECOND = 1000
_LINGER_SECONDS = 2


class DeadlineSocket(socket.socket):
    """Each request may keep us waiting for `allowance` seconds.

    Every 1,000 bytes that move earn one second back. So a slow but steady upload goes on for as
    long as it needs, and one that drips a byte at a time is dropped like a silent one.
    """

    allowance = seconds_left = math.inf

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        receive = super().recv
        data = self._when_ready(select.POLLIN, lambda: receive(size, flags | socket.MSG_DONTWAIT))
        self._earn(len(data))
        return data

    def sendall(self, data: Any, flags: int = 0, /) -> None:
        rest = memoryview(data)
        while rest:
            sent = self._when_ready(
                select.POLLOUT,
                lambda rest=rest: self.send(rest, flags | socket.MSG_DONTWAIT),  # type: ignore[misc]
            )
            self._earn(sent)
            rest = rest[sent:]

    def linger(self) -> None:
        """Let the caller read the answer before we close, as RFC 9112 section 9.6 asks.

        gunicorn would do this in its main thread, where one silent caller stops all others for 2 s.
        """
        deadline = time.monotonic() + min(self.seconds_left, _LINGER_SECONDS)
        with suppress(OSError):
            self.shutdown(socket.SHUT_WR)
            while (left := deadline - time.monotonic()) > 0:
                self.settimeout(left)
                if not super().recv(1 << 16):
                    break
        with suppress(OSError):
            self.shutdown(socket.SHUT_RD)

    def _when_ready(self, event: int, attempt: Callable[[], Result]) -> Result:
        while self.seconds_left > 0:
            with suppress(BlockingIOError):
                return attempt()
            poller, started = select.poll(), time.monotonic()
            poller.register(self, event)
            poller.poll(min(self.seconds_left, 1) * 1000)
            self.seconds_left -= time.monotonic() - started
        raise ConnectionResetError(errno.ECONNRESET, "The caller stalled.")

    def _earn(self, size: int) -> None:
        self.seconds_left = min(self.seconds_left + size / LEAST_BYTES_PER_SECOND, self.allowance)


class DeadlineWorker(ThreadWorker):  # type: ignore[misc]
    def handle(self, conn: Any) -> Any:
        """Serves one request, in a thread. A false result means that the connection is to close."""
        if not isinstance(conn.sock, DeadlineSocket):
            conn.sock = DeadlineSocket(fileno=conn.sock.detach())
        conn.sock.allowance = conn.sock.seconds_left = self.app.settings.stall_seconds
        conn.data_ready = True  # or gunicorn would keep a silent connection for its keep-alive time
        stays_open = super().handle(conn)
        if not stays_open:
            conn.sock.linger()
        return stays_open
