"""Sending the outbox's messages, in threads of the worker's parent, so never behind a job."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import UTC, datetime

from redis import Redis, RedisError
from standardwebhooks import Webhook

from maxgrad import outgoing
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.lti.scores import LTI_SCORE, deliver_score
from maxgrad.jobs import keys
from maxgrad.jobs.outbox import WEBHOOK, Message
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.signing_keys import webhook_secret
from maxgrad.jobs.upgrade import move_callbacks_to_outbox
from maxgrad.settings import Settings
from maxgrad.support import logs

log = logging.getLogger(__name__)

BACK_OFF_SECONDS = (1, 5, 30, 120, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
TIMEOUT_SECONDS = 10
_THREADS_PER_OWNER = 8

Delivery = Callable[[Message, Redis, Settings], int]
"""Sends a message, within 30 s, and returns the receiver's HTTP status or raises MaxgradError."""


def post_webhook(message: Message, redis: Redis, settings: Settings) -> int:
    now = datetime.now(UTC)
    signer = Webhook(webhook_secret(redis, settings))
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(message.id, now, message.body),
    }
    return outgoing.post(message.url, message.body.encode(), headers, settings, TIMEOUT_SECONDS)


DELIVERIES: Mapping[str, Delivery] = {WEBHOOK: post_webhook, LTI_SCORE: deliver_score}


class CallbackSender:
    """Each owner has threads of its own, so receivers that hang delay only their own owner."""

    def __init__(self, repository: JobRepository, settings: Settings) -> None:
        self._repository = repository
        self._redis = repository.redis
        self._outbox = repository.outbox
        self._settings = settings
        self._threads: dict[str, list[threading.Thread]] = defaultdict(list)

    def send_due(self) -> None:
        """Starts the sending and returns at once."""
        move_callbacks_to_outbox(self._repository)
        for owner in self._outbox.owners():
            threads = self._threads[owner]
            threads[:] = [thread for thread in threads if thread.is_alive()]
            while len(threads) < _THREADS_PER_OWNER and (message := self._outbox.take(owner)):
                threads.append(threading.Thread(target=self._drain, args=[message], daemon=True))
                threads[-1].start()

    def _drain(self, message: Message | None) -> None:
        """Send this message, and then the others of its owner that are due."""
        try:
            while message:
                with logs.about(message.job_id, message.request_id):
                    self._send(message)
                message = self._outbox.take(message.owner)
        except RedisError as error:
            log.warning("cannot note a callback in Redis, so it will be sent again: %r", error)

    def _send(self, message: Message) -> None:
        if self._is_taken(message):
            self._outbox.finish(message)
        elif message.tries < len(BACK_OFF_SECONDS):
            self._outbox.retry(message, BACK_OFF_SECONDS[message.tries])
        else:
            log.error("callback given up after %s tries", message.tries + 1)
            self._redis.hincrby(keys.TOTALS, "callbacks_abandoned", 1)
            self._outbox.finish(message)

    def _is_taken(self, message: Message) -> bool:
        try:
            status = DELIVERIES[message.kind](message, self._redis, self._settings)
        except MaxgradError as error:
            log.warning("callback failed: %s", error)
            return False
        log.info("callback answered %s", status)
        return 200 <= status < 300 or status == 410  # 410 is a receiver's way to say "stop"
