"""Creates the ready project on a Label Studio server."""

from contextlib import suppress
from itertools import islice
from urllib.parse import urlsplit

from maxgrad.bundle import Bundle
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.exports import check_export, label_studio
from maxgrad.exports.lesson import read_lesson
from maxgrad.outgoing.label_studio import Server, field
from maxgrad.player.catalogues import check_language
from maxgrad.settings import load_settings

TASKS_PER_REQUEST = 10  # each task holds its pictures, and proxies limit a request's size


def push(
    bundle: Bundle, url: str, api_key: str, title: str | None = None, language: str | None = None
) -> str:
    """Return the new project's URL. After a failure, no half-filled project is left."""
    check_export(bundle.result, "label-studio")
    with Server(_server_url(url), api_key, load_settings(), guarded=False) as server:
        lesson = read_lesson(bundle, language and check_language(language))
        settings = label_studio.project_settings(lesson) | ({"title": title} if title else {})
        project = f"projects/{field(server.call('POST', 'projects/', settings), 'id', int)}"
        remaining = iter(label_studio.tasks(lesson))
        try:
            while batch := list(islice(remaining, TASKS_PER_REQUEST)):
                server.call("POST", f"{project}/import", batch)
        except BaseException:
            with suppress(MaxgradError):  # the first fault is the one to report
                server.call("DELETE", f"{project}/")
            raise
        return f"{server.root}/{project}"


def _server_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        plain = not (parts.query or parts.fragment or "@" in parts.netloc)
        if parts.scheme in ("http", "https") and parts.hostname and plain:
            return url
    detail = "--url must be the server's plain address, such as http://localhost:8080."
    raise MaxgradError(Code.BAD_URL, detail)
