"""Reading the course routes' requests, and making their answers."""

import mimetypes
import time

from flask import Request, Response
from pydantic import BaseModel

from maxgrad.contract.parsing import Model
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.enrolment import Opened
from maxgrad.courses.learning.session_view import SessionView
from maxgrad.jobs.record import Idempotency
from maxgrad.settings import Settings
from maxgrad.support.signed_urls import LIFETIME_SECONDS
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import json_body
from maxgrad_service.courses.addresses import origin, reach_warnings
from maxgrad_service.paging import page_arguments
from maxgrad_service.responses import as_json
from maxgrad_service.submission import idempotency

SHORTEST_LINK_KEY = 16  # whoever guesses such an Idempotency-Key gets the session that it made

_SMALL_BODY_BYTES = 64 * 1024
_LARGEST_ROW_NUMBER = 2**31 - 1


def small_body(request: Request, model: type[Model], settings: Settings) -> Model:
    return json_body(request, model, settings, limit=_SMALL_BODY_BYTES)


def optional_body(request: Request, model: type[Model], settings: Settings) -> Model:
    has_body = request.content_length or "Transfer-Encoding" in request.headers
    return small_body(request, model, settings) if has_body else model()


def idempotency_of(request: Request, body: BaseModel) -> Idempotency | None:
    key = request.headers.get("Idempotency-Key")
    return idempotency(key, body) if key else None


def page_of(request: Request) -> tuple[int, int | None]:
    """The limit, and the row number that the cursor stands for."""
    cursor, limit = page_arguments(request)
    return limit, min(int(cursor, 16), _LARGEST_ROW_NUMBER) if cursor else None


def as_cursor(number: int | None) -> str | None:
    return None if number is None else f"{number:049x}"


def filter_of(request: Request, name: str) -> str | None:
    value = request.args.get(name)
    return value and value.replace("\0", "\1")  # PostgreSQL takes no NUL, and no id has either


def respond_with_opened(
    request: Request, opened: Opened, settings: Settings, *, is_owner: bool
) -> Response:
    view = SessionView(opened.history, opened.session, settings, time.time(), is_owner)
    session = view.opened(origin(request, settings))
    if is_owner:
        session = session.model_copy(update={"warnings": reach_warnings(request, settings)})
    response = as_json(session, 200 if opened.is_resumed else 201)
    response.location = settings.link(f"/sessions/{session.id}")
    return response


def respond_with_picture(backend: Backend, course: CourseRecord, url: str) -> Response:
    """With no name, date or ETag: each would be the same wherever the image is shown."""
    content = backend.courses.catalog.picture(course, url)
    response = Response(content, content_type=mimetypes.guess_type(url)[0])
    response.headers["Cache-Control"] = f"private, max-age={LIFETIME_SECONDS}, immutable"
    return response
