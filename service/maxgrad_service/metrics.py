"""Prometheus metrics. Requests are summed over gunicorn's workers; jobs are counted in Redis."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import cast

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from redis import RedisError

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import Status
from maxgrad.courses.messages.undelivered import Undelivered
from maxgrad.jobs import keys
from maxgrad_service.backend import Backend

_METHODS = {
    "GET",
    "HEAD",
    "POST",
    "PATCH",
    "DELETE",
    "OPTIONS",
}  # callers must not invent label values


class Metrics:
    def __init__(self, backend: Backend) -> None:
        self._registry = CollectorRegistry()
        self._registry.register(_JobCollector(backend))
        # With a shared folder, every process writes its counts there and a scrape adds them up.
        is_shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
        if is_shared:
            MultiProcessCollector(self._registry)
        own = None if is_shared else self._registry
        labels = ["method", "route", "status"]
        requests = Counter("maxgrad_http_requests", "Requests answered.", labels, registry=own)
        seconds = Histogram(
            "maxgrad_http_request_seconds", "Time to answer.", labels[:2], registry=own
        )
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        method = method if method in _METHODS else "other"
        self._requests(method, route, status).inc()
        self._seconds(method, route).observe(seconds)

    def render(self) -> bytes:
        return generate_latest(self._registry)


class _JobCollector(Collector):
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def collect(self) -> Iterator[Metric]:
        try:
            found = list(self._from_redis())
        except RedisError:
            found = []
        yield GaugeMetricFamily("maxgrad_redis_up", "1 when Redis answers.", int(bool(found)))
        yield from found
        with suppress(RedisError, MaxgradError):  # no figure is better than a false 0
            pending = Undelivered(self._backend.courses.database).count()
            pending += self._backend.outbox.pending() if found else 0
            yield GaugeMetricFamily("maxgrad_callbacks_pending", "Messages to send.", pending)

    def _from_redis(self) -> Iterator[Metric]:
        redis = self._backend.redis
        stored = cast(dict[bytes, bytes], redis.hgetall(keys.TOTALS))
        totals = {name.decode(): float(value) for name, value in stored.items()}
        unfinished = GaugeMetricFamily("maxgrad_jobs", "Jobs not yet final.", labels=["status"])
        finished = CounterMetricFamily("maxgrad_jobs_finished", "Final jobs.", labels=["status"])
        for status in Status:
            if status.is_final:
                finished.add_metric([status], totals.get(status, 0))
            else:
                unfinished.add_metric([status], redis.scard(keys.unfinished(status)))
        yield from (unfinished, finished)
        for name, total, meaning in (
            ("maxgrad_tasks_requeued", "requeued", "Tasks that had to be queued again."),
            ("maxgrad_work_seconds", "seconds_worked", "Worker time of tasks that ended well."),
            ("maxgrad_callbacks_abandoned", "callbacks_abandoned", "Callbacks never delivered."),
        ):
            yield CounterMetricFamily(name, meaning, totals.get(total, 0))
        workers = self._backend.leases.live_workers()
        yield GaugeMetricFamily("maxgrad_workers", "Workers that are ready or busy.", workers)
