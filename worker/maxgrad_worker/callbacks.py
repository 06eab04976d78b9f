"""Telling `callback_url` that its job is final: signed, at least once, and never behind a job."""

import logging
import threading
from datetime import UTC, datetime

from redis import RedisError
from standardwebhooks import Webhook

from maxgrad import outgoing
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import Callback
from maxgrad.jobs import keys
from maxgrad.jobs.connection import redis_time
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.signing_keys import webhook_secret
from maxgrad.settings import Settings
from maxgrad.support import logs

log = logging.getLogger(__name__)

BACK_OFF_SECONDS = (1, 5, 30, 120, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
_TIMEOUT_SECONDS = 10
_HIDDEN_SECONDS = 20  # while one is being sent; if its sender dies, it then comes due again
_AT_ONCE = 8  # so that a receiver that hangs does not hold up the others

_TAKE = """
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 1)[1]
if due then redis.call('ZADD', KEYS[1], ARGV[1] + ARGV[2], due) end
return due
"""


class Caller:
    def __init__(self, repository: JobRepository, settings: Settings) -> None:
        self._repository = repository
        self._redis = repository.redis
        self._settings = settings
        self._take = self._redis.register_script(_TAKE)
        self._lines = threading.Semaphore(_AT_ONCE)

    def call_due(self) -> None:
        while True:
            with self._lines:  # wait for a free line before hiding a callback from other workers
                job_id = self._take([keys.CALLBACKS], [redis_time(self._redis), _HIDDEN_SECONDS])
            if job_id is None:
                return
            self._lines.acquire()
            threading.Thread(target=self._call, args=[job_id.decode()], daemon=True).start()

    def _call(self, job_id: str) -> None:
        try:
            job = self._repository.get(job_id)
            with logs.about(job_id, job.request_id if job else None):
                if job is None or self._deliver(job) or not self._try_later(job):
                    self._redis.zrem(keys.CALLBACKS, job_id)
                    self._redis.hdel(keys.CALLBACK_TRIES, job_id)
        except RedisError as error:
            log.warning("cannot note a callback in Redis, so it will be sent again: %r", error)
        finally:
            self._lines.release()

    def _deliver(self, job: JobRecord) -> bool:
        url = self._settings.link(f"/jobs/{job.id}")
        body = Callback(id=job.id, status=job.status, url=url).model_dump_json()
        message_id, now = f"msg_{job.id}", datetime.now(UTC)
        signer = Webhook(webhook_secret(self._redis, self._settings))
        headers = {
            "Content-Type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": signer.sign(message_id, now, body),
        }
        try:
            status = outgoing.post(
                job.callback_url or "", body.encode(), headers, self._settings, _TIMEOUT_SECONDS
            )
        except MaxgradError as error:
            log.warning("callback failed: %s", error)
            return False
        log.info("callback answered %s", status)
        return 200 <= status < 300 or status == 410  # 410 is a receiver's way to say "stop"

    def _try_later(self, job: JobRecord) -> bool:
        tries = self._redis.hincrby(keys.CALLBACK_TRIES, job.id, 1)
        if tries > len(BACK_OFF_SECONDS):
            log.error("callback given up after %s tries", tries)
            self._redis.hincrby(keys.TOTALS, "callbacks_abandoned", 1)
            return False
        due = redis_time(self._redis) + BACK_OFF_SECONDS[tries - 1]
        self._redis.zadd(keys.CALLBACKS, {job.id: due}, xx=True)
        return True
