"""The worker's parent process: the RQ loop, and the chores that run beside it."""

import logging
import os
import secrets
import signal
import threading
import time
from contextlib import closing, suppress

from redis import RedisError

from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.chores import Chore
from maxgrad.jobs.connection import connect, redis_time, warn_unless_durable
from maxgrad.jobs.leases import Leases
from maxgrad.jobs.queue import TicketWorker
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.retention import remove_expired_jobs, remove_orphans, remove_shards
from maxgrad.jobs.signing_keys import configured_webhook_secret
from maxgrad.jobs.upgrade import index_old_data
from maxgrad.jobs.uploads import Uploads
from maxgrad.outgoing.rules import check_listed
from maxgrad.settings import Settings
from maxgrad.storage.store import Store
from maxgrad.support.logs import log_as_json
from maxgrad.support.scratch import check_home, remove_abandoned
from maxgrad_worker.callbacks import CallbackSender
from maxgrad_worker.model_handle import ModelHandle
from maxgrad_worker.rq_worker import current_runner
from maxgrad_worker.runner import Runner
from maxgrad_worker.sweeper import Sweeper

log = logging.getLogger(__name__)

_REDIS_TIMEOUT_SECONDS = 2.5  # longer than the blocking pop, and short enough for a shutdown
_SHUTDOWN_SECONDS = 8
_ORPHANS_EVERY_SECONDS = 3600


def work(settings: Settings) -> None:
    """Run jobs until SIGTERM or SIGINT."""
    log_as_json(settings.log_level)
    # A faulty setting stops us now, and not at the first job or callback.
    configured_webhook_secret(settings)
    check_listed(settings.fetch_hosts)
    check_home(settings.home)
    stop = _stop_on_signals()
    name = secrets.token_hex(8)
    repository = JobRepository(connect(settings, _REDIS_TIMEOUT_SECONDS), settings)
    sweeper = Sweeper(name, repository, settings)
    leases = Leases(repository.redis, settings.lease_seconds)
    store = Store(settings.store_url)
    if settings.redis_url:
        warn_unless_durable(repository.redis)

    with closing(ModelHandle()) as model:
        for chore in (
            Chore(sweeper.sweep, min(settings.lease_seconds / 10, 1)),
            Chore(CallbackSender(repository, settings).send_due, 0.5),
            Chore(lambda: _remove_expired(repository, store, settings), 2),
            Chore(
                lambda: remove_orphans(repository, store, redis_time(repository.redis)),
                min(max(settings.retention_seconds / 2, 1), _ORPHANS_EVERY_SECONDS),
            ),
            Chore(lambda: remove_abandoned(settings.home), 2),
        ):
            chore.start(stop)
        faults: list[MaxgradError] = []

        def is_ready() -> bool:
            try:
                ready = model.wait_until_ready(0.2)
            except MaxgradError as error:  # RQ would log it and carry on
                faults.append(error)
                stop.set()
                return False
            sweeper.is_ready = model.has_model
            # With no model, take jobs only if no worker has one: they then fail with the cause.
            return ready and (model.has_model or not leases.live_workers())

        current_runner.set(Runner(name, repository, model, settings, stop))
        while not stop.is_set():
            try:
                TicketWorker(repository.redis, is_ready, stop).work(logging_level="WARNING")
            except RedisError as error:
                log.warning("waiting for Redis: %r", error)
            stop.wait(1)
    with suppress(RedisError):
        sweeper.leave()
    if faults:
        raise faults[0]


def _stop_on_signals() -> threading.Event:
    stop = threading.Event()

    def stop_within_the_limit() -> None:
        stop.set()
        time.sleep(_SHUTDOWN_SECONDS)
        os._exit(1)  # Redis is still away, so the lease will lapse instead

    def begin_stopping(*_: object) -> None:
        # In a thread: setting an event in a handler can deadlock with the wait that it interrupts.
        threading.Thread(target=stop_within_the_limit, daemon=True).start()

    signal.signal(signal.SIGTERM, begin_stopping)
    signal.signal(signal.SIGINT, begin_stopping)
    return stop


def _remove_expired(repository: JobRepository, store: Store, settings: Settings) -> None:
    index_old_data(repository, store)
    now = redis_time(repository.redis)
    remove_expired_jobs(repository, store, now)
    remove_shards(repository, store, now)
    Uploads(repository.redis, store, settings).remove_expired(now)
