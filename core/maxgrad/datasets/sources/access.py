"""What a reference names, and whether the caller may read it."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.sources.kept_downloads import KeptDownloads
from maxgrad.datasets.text import quoted
from maxgrad.settings import Settings
from maxgrad.support.redaction import redact

Scheme = Literal["file", "web", "s3", "upload", "demo"]

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://|(upload|demo|data|file):", re.IGNORECASE)
_SCHEMES: dict[str, Scheme] = {
    "file": "file",
    "http": "web",
    "https": "web",
    "s3": "s3",
    "upload": "upload",
    "demo": "demo",
}


@dataclass(frozen=True)
class Access:
    settings: Settings
    confined: bool
    """True in the service, which reads only the data roots and public hosts."""
    fetch_upload: Callable[[str, Path], Path] | None = None
    """Given an upload's id and a scratch folder, returns a local file with its bytes."""
    upload_name: Callable[[str], str | None] | None = None
    """Given an upload's id, returns the name of the file that was uploaded."""
    downloads: KeptDownloads | None = None

    @cached_property
    def _folders(self) -> tuple[str, ...]:
        roots = [root for root in self.settings.data_roots if not root.startswith("s3://")]
        return tuple(os.path.realpath(path_in(root, True)).rstrip("/") + "/" for root in roots)

    def allows(self, real_path: str) -> bool:
        """May this path, with its symlinks already resolved, be read?"""
        return not self.confined or (real_path + "/").startswith(self._folders)

    def local_path(self, uri: str) -> Path:
        """The real path that `uri` names. Outside the roots, the error hides whether it exists."""
        path = path_in(uri, expand_home=not self.confined)
        places = [path]
        if self.confined and not path.startswith("/"):
            places += [root + path for root in self._folders]
        try:
            allowed = [real for real in map(os.path.realpath, places) if self.allows(real)]
        except ValueError:
            raise MaxgradError(Code.BAD_URI, f"{shown(uri)} is not a valid path.") from None
        if not allowed:
            raise _outside_roots(uri)
        for real in allowed:
            if os.path.exists(real):  # noqa: PTH110 - Path.exists raises on an overlong name
                return Path(real)
        raise MaxgradError(
            Code.PATH_NOT_FOUND,
            f"The path {shown(uri)} does not exist{' on the server' if self.confined else ''}. "
            "Check its spelling.",
        )

    def s3_key(self, uri: str) -> str:
        """`bucket/key`, if it lies under a listed prefix: the worker's own credentials read it."""
        key = uri[len("s3://") :].rstrip("/")
        if not re.fullmatch(r"[\w.-]+", key.partition("/")[0]) or "?" in key:
            raise MaxgradError(Code.BAD_URI, f"{shown(uri)} is not of the form s3://bucket/key.")
        roots = tuple(root.rstrip("/") + "/" for root in self.settings.data_roots)
        if self.confined and (".." in key.split("/") or not f"s3://{key}/".startswith(roots)):
            raise _outside_roots(uri)
        return key


def scheme_of(uri: str) -> Scheme:
    match = _SCHEME.match(uri)
    name = (match[1] or match[2]).lower() if match else "file"
    if name not in _SCHEMES:
        raise MaxgradError(
            Code.UNSUPPORTED_SCHEME,
            f"The scheme {quoted(name)} is not supported. "
            "Give a path, file://, https://, s3://, upload:<id> or demo:moths.",
        )
    return _SCHEMES[name]


def has_scheme(text: str) -> bool:
    return _SCHEME.match(text) is not None


def shown(uri: str) -> str:
    return quoted(redact(uri), 300)


def path_in(uri: str, expand_home: bool) -> str:
    if uri[:5].lower() != "file:":
        return os.path.expanduser(uri) if expand_home else uri  # noqa: PTH111 - never raises
    match = re.fullmatch(r"file:(?://(?:localhost)?)?(/(?!/).*)", uri, re.IGNORECASE | re.DOTALL)
    if not match:
        raise MaxgradError(Code.BAD_URI, f"{shown(uri)} is not of the form file:///absolute/path.")
    return unquote(match[1], errors="surrogateescape")


def _outside_roots(uri: str) -> MaxgradError:
    return MaxgradError(
        Code.OUTSIDE_DATA_ROOTS,
        f"{shown(uri)} is outside the data roots. Upload it with POST /uploads, or have the "
        "operator list it with --data-root or MAXGRAD_DATA_ROOTS.",
    )
