"""Sending a message to another server: what jobs' callbacks and courses' messages share."""

import logging
import threading
from collections.abc import Callable, Hashable
from datetime import UTC, datetime

from redis import RedisError
from standardwebhooks import Webhook

from maxgrad import outgoing
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.outbox import Message
from maxgrad.settings import Settings
from maxgrad.support import logs

log = logging.getLogger(__name__)

BACK_OFF_SECONDS = (1, 5, 30, 120, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
TIMEOUT_SECONDS = 10
_THREADS_PER_RECEIVER = 4
_SHARED_THREADS = 64  # beyond these, a receiver gets only one

Delivery = Callable[[Message], int]
"""Sends a message, within 30 s, and returns the receiver's HTTP status or raises MaxgradError."""


def post_webhook(message: Message, secret: str, settings: Settings) -> int:
    now = datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(message.id, now, message.body),
    }
    return outgoing.post(message.url, message.body.encode(), headers, settings, TIMEOUT_SECONDS)


def try_once(message: Message, delivery: Delivery) -> str | None:
    """Why it was not delivered, for its owner to read. None if it was."""
    with logs.about(message.job_id, message.request_id):
        try:
            status = delivery(message)
        except MaxgradError as error:
            log.warning("callback failed: %s", error)
            return error.detail
        except Exception:
            log.exception("callback failed")
            return "The service could not send it. Its log has the cause."
        log.info("callback answered %s", status)
    is_taken = 200 <= status < 300 or status == 410  # 410 is a receiver's way to say "stop"
    return None if is_taken else f"The receiver answered with HTTP status {status}."


class Senders:
    """Each receiver has threads of its own, so one that hangs delays only itself."""

    def __init__(self) -> None:
        self._threads: dict[threading.Thread, Hashable] = {}

    def start(
        self,
        receiver: Hashable,
        take: Callable[[], Message | None],
        send: Callable[[Message], bool],
    ) -> None:
        """Send the receiver's due messages, which `take` hands out. Returns at once.

        `send` says whether its message was delivered.
        """
        self._threads = {it: whose for it, whose in self._threads.items() if it.is_alive()}
        most = _THREADS_PER_RECEIVER if len(self._threads) < _SHARED_THREADS else 1
        for _ in range(most - list(self._threads.values()).count(receiver)):
            if (first := take()) is None:
                return
            thread = threading.Thread(target=_drain, args=[first, take, send], daemon=True)
            self._threads[thread] = receiver
            thread.start()


def _drain(
    message: Message | None, take: Callable[[], Message | None], send: Callable[[Message], bool]
) -> None:
    try:
        # A failure ends the thread, so a receiver that is down gets only a few tries a second.
        while message and send(message):
            message = take()
    except (RedisError, MaxgradError) as error:
        log.warning("cannot note a callback's outcome, so it will be sent again: %r", error)
