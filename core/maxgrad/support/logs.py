"""One JSON object a line, with the request and the job that it belongs to."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

from maxgrad.support.redaction import redact_text

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
job_id: ContextVar[str | None] = ContextVar("job_id", default=None)

# They narrate each step at INFO, and the HTTP ones print whole URLs.
_CHATTY_LIBRARIES = ("rq", "httpx", "httpx2", "urllib3", "botocore", "aiobotocore", "filelock")


@contextmanager
def about(job: str | None, request: str | None) -> Iterator[None]:
    """Lines logged inside name this job, and the request that sent it."""
    job_token, request_token = job_id.set(job), request_id.set(request)
    try:
        yield
    finally:
        job_id.reset(job_token)
        request_id.reset(request_token)


class JsonFormatter(logging.Formatter):
    """Further fields go in `extra={"fields": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": _without_credentials(record.getMessage()),
            "request_id": request_id.get(),
            "job_id": job_id.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = _without_credentials(self.formatException(record.exc_info))
        return json.dumps({key: value for key, value in line.items() if value is not None})


def _without_credentials(text: str) -> str:
    return redact_text(text) if "?" in text or "@" in text or "#" in text else text


def log_as_json(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for library in _CHATTY_LIBRARIES:
        logging.getLogger(library).setLevel(logging.WARNING)
