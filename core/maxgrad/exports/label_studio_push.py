"""Creates the ready project on a Label Studio server, through its official SDK."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from json import JSONDecodeError
from typing import Any
from urllib.parse import urlsplit

import httpx

from maxgrad.bundle import Bundle
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.exports import label_studio
from maxgrad.exports.lesson import read_lesson
from maxgrad.outgoing.rules import is_this_machine

TASKS_PER_REQUEST = 10  # each task holds its pictures, and proxies limit a request's size
TIMEOUT_SECONDS = 120


def push(bundle: Bundle, url: str, api_key: str, title: str | None = None) -> str:
    """Return the new project's URL. After a failure, no half-filled project is left."""
    url = _server_url(url)
    if not (api_key := api_key.strip()) or not (api_key.isascii() and api_key.isprintable()):
        raise _refusal(401, None)
    try:
        from label_studio_sdk import LabelStudio
        from label_studio_sdk.core.api_error import ApiError
    except ImportError as error:
        detail = "This needs Label Studio's SDK. In maxgrad's folder: pip install '.[label-studio]'"
        raise MaxgradError(Code.MISSING_EXTRA, detail) from error

    lesson = read_lesson(bundle)
    settings = label_studio.project_settings(lesson) | ({"title": title} if title else {})
    may_use_a_proxy = not is_this_machine(urlsplit(url).hostname or "")
    http = httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=True, trust_env=may_use_a_proxy)
    try:
        with http:
            client = LabelStudio(
                base_url=url, api_key=api_key, timeout=TIMEOUT_SECONDS, httpx_client=http
            )
            return f"{url}/projects/{_create(client, settings, label_studio.tasks(lesson))}"
    except ApiError as error:
        raise _refusal(error.status_code, error.body) from error
    except JSONDecodeError as error:
        raise _refusal(None, None) from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        detail = f"Label Studio did not answer at {url}. Check --url, and that the server is up."
        raise MaxgradError(Code.LABEL_STUDIO_UNREACHABLE, detail) from error


def _create(client: Any, settings: dict[str, Any], tasks: Iterable[dict[str, Any]]) -> int:
    once = {"max_retries": 0}  # a repeated POST could add a project or its tasks twice
    project = client.projects.create(**settings, request_options=once)
    if not isinstance(project_id := getattr(project, "id", None), int):
        raise _refusal(None, None)
    remaining = iter(tasks)
    try:
        while batch := list(islice(remaining, TASKS_PER_REQUEST)):
            client.projects.import_tasks(project_id, request=batch, request_options=once)
    except BaseException:
        with suppress(Exception):  # the first fault is the one to report
            client.projects.delete(project_id)
        raise
    return project_id


def _server_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        plain = not (parts.query or parts.fragment or "@" in parts.netloc)
        if parts.scheme in ("http", "https") and parts.hostname and plain:
            return url.rstrip("/")
    detail = "--url must be the server's plain address, such as http://localhost:8080."
    raise MaxgradError(Code.BAD_URL, detail)


def _refusal(status: int | None, body: object) -> MaxgradError:
    if status in (401, 403):
        detail = "Label Studio refused the key. Copy an access token from its Account & Settings."
        return MaxgradError(Code.LABEL_STUDIO_UNAUTHORIZED, detail)
    if status == 413:
        detail = "A request was too large for Label Studio's proxy. Raise its limit on body size."
    elif isinstance(body, dict) and (why := body.get("validation_errors") or body.get("detail")):
        detail = f"Label Studio refused the project: {str(why)[:300]}"
    else:
        said = f" (HTTP {status})" if status else ""
        detail = f"The server did not answer as Label Studio does{said}. Check --url and its log."
    return MaxgradError(Code.LABEL_STUDIO_REFUSED, detail)
