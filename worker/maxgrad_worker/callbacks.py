"""Sending jobs' callbacks, in threads of the worker's parent, so never behind a job."""

import logging
from functools import partial

from maxgrad.jobs import delivery, keys
from maxgrad.jobs.delivery import Senders, post_webhook, try_once
from maxgrad.jobs.outbox import Message
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.signing_keys import webhook_secret
from maxgrad.jobs.upgrade import move_callbacks_to_outbox
from maxgrad.settings import Settings
from maxgrad.support import logs

log = logging.getLogger(__name__)


class CallbackSender:
    def __init__(self, repository: JobRepository, settings: Settings) -> None:
        self._repository = repository
        self._redis = repository.redis
        self._outbox = repository.outbox
        self._settings = settings
        self._senders = Senders()

    def send_due(self) -> None:
        """Starts the sending and returns at once."""
        move_callbacks_to_outbox(self._repository)
        for schedule in self._outbox.schedules():
            self._senders.start(schedule, partial(self._outbox.take, schedule), self._send)

    def _send(self, message: Message) -> bool:
        if message.job_id is None:  # a course's, from release 0.2: the API fetches it
            return False
        secret = webhook_secret(self._redis, self._settings)
        if not try_once(message, partial(post_webhook, secret=secret, settings=self._settings)):
            self._outbox.finish(message)
            return True
        if message.tries < len(delivery.BACK_OFF_SECONDS):
            self._outbox.retry(message, delivery.BACK_OFF_SECONDS[message.tries])
        else:
            with logs.about(message.job_id, message.request_id):
                log.error("callback given up after %s tries", message.tries + 1)
            self._redis.hincrby(keys.TOTALS, "callbacks_abandoned", 1)
            self._outbox.finish(message)
        return False
