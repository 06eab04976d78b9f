"""Label Studio's HTTP API, with either kind of token."""

import json
import os
import re
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self
from urllib.parse import urlencode

from urllib3 import encode_multipart_formdata

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.outgoing.headers import HostHeaders
from maxgrad.outgoing.rules import is_this_machine
from maxgrad.outgoing.session import NETWORK_FAULTS, Session, explain
from maxgrad.outgoing.urls import parse
from maxgrad.settings import Settings

_PROJECT = re.compile(
    r"(https?://[^/?#@\s]+(?:/[^?#\s]*?)??)(?:/api)?/projects/([0-9]{1,18})"
    r"(?:/(?:data|settings)(?:/[a-z-]+)?)?/?(?:[?#].*)?",
    re.IGNORECASE,
)
_IMAGE_TAG = re.compile(r"""<Image\s[^>]*?\bvalue=["']\$([\w-]+)""", re.IGNORECASE)
_TASKS_A_PAGE = 250
_LONGEST_ANSWER_BYTES = 200_000_000  # a page of tasks that hold their own pictures
_ACCESS_SECONDS = 120  # an access token lasts five minutes
# `include` applies to a task and to its annotations alike.
_FIELDS = "id,annotations,result,was_cancelled,ground_truth,created_at,updated_at,created_username"


def is_project(url: str) -> bool:
    return _PROJECT.fullmatch(url.strip()) is not None


class Server:
    """Thread-safe. No error quotes the token."""

    def __init__(self, url: str, token: str, settings: Settings, guarded: bool) -> None:
        self.root = url.rstrip("/")
        self._token = re.sub(r"^(?:token|bearer) +", "", token.strip(), flags=re.IGNORECASE)
        if not re.fullmatch(r"[!-~]+", self._token):
            raise _refusal(401, None)
        if not guarded and is_this_machine(host := str(parse(url).host)):
            # Under the guard no proxy is used, and none may see a token for this machine.
            settings, guarded = settings.model_copy(update={"fetch_hosts": [host]}), True
        self._session = Session(settings, guarded)
        self._timeout = 4 * settings.fetch_timeout_seconds  # it is silent while it works
        self._access, self._access_until = "", 0.0
        self._renewing = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def authorization(self) -> dict[str, str]:
        if self._token.count(".") != 2:
            return {"Authorization": f"Token {self._token}"}
        with self._renewing:  # a personal access token is a JWT that only buys access tokens
            if time.monotonic() > self._access_until:
                answer = self._send("POST", "token/refresh/", *_as_json({"refresh": self._token}))
                self._access = field(answer, "access", str)
                self._access_until = time.monotonic() + _ACCESS_SECONDS
            return {"Authorization": f"Bearer {self._access}"}

    def call(self, method: str, path: str, document: object = None, **query: object) -> Any:
        """`path` follows /api/."""
        body, headers = (None, {}) if document is None else _as_json(document)
        return self._send(
            method, f"{path}?{urlencode(query)}", body, headers | self.authorization()
        )

    def _send(self, method: str, path: str, body: bytes | None, headers: Mapping[str, str]) -> Any:
        url = f"{self.root}/api/{path}"
        try:
            response = self._session.request(method, url, self._timeout, headers, body)
            content = response.read(_LONGEST_ANSWER_BYTES)
        except NETWORK_FAULTS as error:
            detail = (
                f"Label Studio did not answer at {self.root}: {explain(error)}. "
                "Check its address, and that it is up."
            )
            raise MaxgradError(Code.LABEL_STUDIO_UNREACHABLE, detail) from None
        if response.status >= 300:
            content = content.replace(self._token.encode(), b"")
        answer = None
        with suppress(ValueError, RecursionError):
            answer = json.loads(content)
        if response.status >= 300:
            raise _refusal(response.status, answer)
        return answer


class Project(Server):
    def __init__(self, url: str, token: str, settings: Settings, guarded: bool) -> None:
        if not (found := _PROJECT.fullmatch(url.strip())):
            detail = (
                "That is not the address of a Label Studio project. Open the project and copy its "
                "address, which is like https://label.example/projects/7."
            )
            raise MaxgradError(Code.BAD_URI, detail)
        super().__init__(found[1], token, settings, guarded)
        self.id = int(found[2])
        self.url = f"{self.root}/projects/{self.id}"

    @classmethod
    def signed_in(cls, url: str, headers: HostHeaders, settings: Settings, guarded: bool) -> Self:
        """With the token in a dataset's headers, which from then on also open its images."""
        given = {name.lower(): value for name, value in headers.for_url(url).items()}
        fallback = None if guarded else os.environ.get("LABEL_STUDIO_API_KEY")
        if not (token := given.get("authorization", fallback)):
            detail = (
                "A Label Studio project needs a token. Copy one from its Account & Settings, and "
                "give it as 'dataset.token' or --token."
            )
            raise MaxgradError(Code.LABEL_STUDIO_UNAUTHORIZED, detail)
        project = cls(url, token, settings, guarded)
        headers.keep_renewing(url, project.authorization)
        return project

    def image_fields(self) -> set[str]:
        """The fields of a task's data that the project shows as images."""
        config = field(self.details("label_config"), "label_config", str)
        if not (fields := set(_IMAGE_TAG.findall(config))):
            detail = f"{self.url} shows no image in its tasks. Give a project that labels images."
            raise MaxgradError(Code.NO_LABELS, detail)
        return fields

    def details(self, *names: str) -> Any:
        return self.call("GET", f"projects/{self.id}/", include=",".join(names))

    def tasks(
        self, *filters: Mapping[str, object], with_data: bool = True
    ) -> Iterator[tuple[list[Any], int]]:
        """Pages of tasks with their annotations, each with how many tasks come after it."""
        last = 0
        while True:
            # By id and not by page number, so that a task which changes meanwhile hides no other.
            items = [*filters, task_filter("id", "greater", "Number", last)]
            query = {"filters": {"conjunction": "and", "items": items}, "ordering": ["tasks:id"]}
            answer = self._list(query, f"{_FIELDS},data" if with_data else _FIELDS, fields="all")
            page = field(answer, "tasks", list)
            left = field(answer, "total", int) - len(page)
            yield page, left
            if not page or left <= 0:
                return
            before, last = last, field(page[-1], "id", int)
            if last <= before:
                raise strange_answer()

    def existing(self, ids: Sequence[int]) -> set[int]:
        """Those of up to 100 tasks that have not been deleted."""
        answer = self._list({"selectedItems": {"all": False, "included": ids}}, "id")
        return {field(task, "id", int) for task in field(answer, "tasks", list)}

    def upload(self, name: str, content: bytes) -> tuple[int, str]:
        """Stores a file, and makes no task of it. Returns its id and its URL."""
        body, kind = encode_multipart_formdata({name: (name, content)})
        path = f"projects/{self.id}/import?commit_to_project=false"
        answer = self._send("POST", path, body, {"Content-Type": kind} | self.authorization())
        [upload] = field(answer, "file_upload_ids", list)
        stored = field(self.call("GET", f"import/file-upload/{upload}"), "file", str)
        return upload, f"{parse(self.root).path or ''}/data/{stored}"

    def _list(self, query: object, include: str, **more: object) -> Any:
        more |= {"project": self.id, "page_size": _TASKS_A_PAGE, "include": include}
        return self.call("GET", "tasks/", query=json.dumps(query, separators=(",", ":")), **more)


def task_filter(column: str, operator: str, kind: str, value: object) -> dict[str, object]:
    return {"filter": f"filter:tasks:{column}", "operator": operator, "type": kind, "value": value}


def field(answer: Any, name: str, kind: type) -> Any:
    """What Label Studio's answer must hold."""
    if isinstance(answer, dict) and isinstance(answer.get(name), kind):
        return answer[name]
    raise strange_answer()


def strange_answer() -> MaxgradError:
    return _refusal(None, None)


def _as_json(document: object) -> tuple[bytes, dict[str, str]]:
    return json.dumps(document).encode(), {"Content-Type": "application/json"}


def _refusal(status: int | None, answer: object) -> MaxgradError:
    why = isinstance(answer, dict) and (answer.get("validation_errors") or answer.get("detail"))
    if status in (401, 403):
        detail = "Label Studio refused the token. Copy an access token from its Account & Settings."
        if "legacy" in str(why):
            detail += " It no longer takes legacy tokens."
        return MaxgradError(Code.LABEL_STUDIO_UNAUTHORIZED, detail)
    if status == 404 and why:
        detail = "Label Studio has no such project for this token's account. Check its number."
    elif status == 413:
        detail = "A request was too large for Label Studio's proxy. Raise its limit on body size."
    elif status and 300 <= status < 400:
        detail = "Label Studio's address redirects. Give the one that it leads to, often https://."
    elif why:
        detail = f"Label Studio refused the request: {str(why)[:300]}"
    else:
        said = f" (HTTP {status})" if status else ""
        detail = f"The server did not answer as Label Studio does{said}. Check its address."
    return MaxgradError(Code.LABEL_STUDIO_REFUSED, detail)
