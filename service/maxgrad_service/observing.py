"""What happens around every request: its id, its common headers, a log line and a count."""

import logging
import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from maxgrad.support import logs
from maxgrad_service.metrics import Metrics
from maxgrad_service.routes.pages import CONTENT_SECURITY_POLICY

log = logging.getLogger("maxgrad_service.requests")

ROUTE, JOB_ID = "maxgrad.route", "maxgrad.job_id"  # what the app leaves in the environ for us

_REQUEST_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_DEFAULT_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Asked for every second; their successes would bury the rest of the log.
_POLLED = {"/jobs/<job_id>", "/sessions/<session_id>/answers", "/healthz", "/readyz", "/metrics"}


def observed(app: WSGIApplication, metrics: Metrics) -> WSGIApplication:
    """Plain WSGI, which costs a poll far less than Flask's hooks would."""

    def observing_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID", "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = f"{random.getrandbits(64):016x}"
        logs.request_id.set(request_id)

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            given = dict(headers)
            headers += [header for header in _DEFAULT_HEADERS.items() if header[0] not in given]
            headers.append(("X-Request-ID", request_id))
            _record(environ, int(status[:3]), time.perf_counter() - started, metrics)
            return start_response(status, headers, exc_info)

        return app(environ, start)

    return observing_app


def _record(environ: WSGIEnvironment, status: int, seconds: float, metrics: Metrics) -> None:
    method, route = environ["REQUEST_METHOD"], environ.get(ROUTE, "unknown")
    metrics.count(method, route, status, seconds)
    level = logging.DEBUG if status == 200 and route in _POLLED else logging.INFO
    if log.isEnabledFor(level):
        # The route and not the URL, which may hold a signature.
        fields = {"method": method, "route": route, "status": status, "job_id": environ.get(JOB_ID)}
        log.log(level, "request", extra={"fields": {**fields, "seconds": round(seconds, 4)}})
