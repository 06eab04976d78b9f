"""A real Label Studio server on loopback, with its telemetry off.

It lives in a virtual environment of its own, which `make .venv-label-studio` builds. Import the
fixture where it is needed: `from rigs.label_studio_server import label_studio  # noqa: F401`.
"""

import os
import secrets
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

VENV = Path(__file__).resolve().parents[1] / ".venv-label-studio"
STARTUP_SECONDS = 900  # the first start migrates a new database


@dataclass(frozen=True)
class LabelStudio:
    url: str
    api_key: str
    """A legacy token, sent as `Authorization: Token <key>`."""
    email: str
    password: str
    api: httpx.Client
    """Signed in as the owner. It raises on an error status."""
    documents: Path
    """The folder under which local-files storages may lie."""
    python: Path = VENV / "bin" / "python"
    """An interpreter that has Label Studio's SDK."""


@contextmanager
def run_label_studio(folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url, key = f"http://127.0.0.1:{port}", secrets.token_hex(20)
    email, password = "owner@example.org", secrets.token_hex(12)
    documents = folder / "documents"
    documents.mkdir(parents=True, exist_ok=True)
    env = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "LABEL_STUDIO_BASE_DATA_DIR": str(folder / "data"),
        "LABEL_STUDIO_ENABLE_LEGACY_API_TOKEN": "true",
        "LOCAL_FILES_SERVING_ENABLED": "true",
        "LOCAL_FILES_DOCUMENT_ROOT": str(documents),
        "COLLECT_ANALYTICS": "false",
        "LATEST_VERSION_CHECK": "false",
        "FEATURE_FLAGS_OFFLINE": "true",
        "SENTRY_DSN": "",
        "FRONTEND_SENTRY_DSN": "",
    }
    command = [VENV / "bin" / "label-studio", "start", "--no-browser", "--enable-legacy-api-token"]
    command += ["--internal-host", "127.0.0.1", "--port", str(port), "--username", email]
    command += ["--password", password, "--user-token", key]
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=env, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        with httpx.Client(
            base_url=url,
            headers={"Authorization": f"Token {key}"},
            timeout=120,
            trust_env=False,
            event_hooks={"response": [_raise_on_error]},
        ) as api:
            _wait_until_up(api, process, log)
            yield LabelStudio(url, key, email, password, api, documents)
    finally:
        process.kill()
        process.wait()


def sign_up(server, email=None):
    """A new member, signed in as a browser is."""
    session = httpx.Client(base_url=server.url, timeout=120)
    session.get("/user/signup/")
    form = {
        "email": email or f"{secrets.token_hex(4)}@example.org",
        "password": secrets.token_hex(12),
        "how_find_us": "Other",
        "elaborate": "a test",
        "csrfmiddlewaretoken": session.cookies["csrftoken"],
    }
    assert session.post("/user/signup/", data=form).status_code == 302
    return session


def _raise_on_error(response):
    if response.is_error:
        raise AssertionError(f"{response.url}: {response.status_code} {response.read()[:500]}")


def _wait_until_up(api, process, log):
    deadline = time.monotonic() + STARTUP_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            api.get("/api/current-user/whoami")
        except httpx.TransportError:
            time.sleep(1)
        else:
            return
    pytest.fail(f"Label Studio did not start:\n{log.read_text()[-3000:]}")


@pytest.fixture(scope="module")
def label_studio(tmp_path_factory):
    """Give its tests `@pytest.mark.timeout(1200)`: starting takes a minute on an idle machine."""
    if not (VENV / "bin" / "label-studio").exists():
        pytest.fail("Label Studio is not installed. Run `make .venv-label-studio`.")
    with run_label_studio(tmp_path_factory.mktemp("label-studio")) as server:
        yield server
