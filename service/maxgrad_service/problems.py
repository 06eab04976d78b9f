"""The one place that turns errors into problem documents."""

import logging
from http import HTTPStatus

from flask import Response, request
from redis import RedisError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.connection import explain_redis_error
from maxgrad.settings import Settings
from maxgrad.support import logs
from maxgrad.support.disk import disk_full

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"

_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "10"},
    503: {"Retry-After": "2"},
    507: {"Retry-After": "60"},
}


def respond_with_problem(settings: Settings, error: Exception) -> Response:
    problem = _explain(error, settings).problem
    response = Response(problem.model_dump_json(), problem.status, content_type=MEDIA_TYPE)
    response.headers.update(_HEADERS.get(problem.status, {}))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or [])
    return response


def _explain(error: Exception, settings: Settings) -> MaxgradError:
    if isinstance(error, MaxgradError):
        return error
    if isinstance(error, RedisError):
        log.warning("Redis failed: %r", error)
        return explain_redis_error(error, settings)
    if isinstance(error, NotFound):
        return MaxgradError(Code.NOT_FOUND, "There is no such route. /docs lists them.")
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or []))
        detail = f"This route does not take {request.method}. Use one of: {allowed}."
        return MaxgradError(Code.METHOD_NOT_ALLOWED, detail)
    if isinstance(error, HTTPException) and error.code:
        return MaxgradError(HTTPStatus(error.code).name.lower(), str(error.description), error.code)
    log.error("unexpected error", exc_info=error)
    detail = f"A fault in the service. Its log has the cause under request {logs.request_id.get()}."
    return disk_full(error) or MaxgradError(Code.INTERNAL_ERROR, detail)
