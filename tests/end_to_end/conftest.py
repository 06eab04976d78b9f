import secrets
import shutil
import threading
from types import SimpleNamespace

import pytest

import maxgrad
from rigs.pictures import write_classes
from tests.core.outgoing.web_server import web_server


@pytest.fixture
def client(service):
    with maxgrad.Client(service.url) as client:
        yield client


@pytest.fixture
def folder(service):
    """Ten images in two classes, under the shared service's data root."""
    return write_classes(service.data_root / secrets.token_hex(4))


@pytest.fixture
def held_download(tmp_path):
    """A dataset whose download hangs until released, so that a job is surely running."""
    archive = shutil.make_archive(tmp_path / "set", "zip", write_classes(tmp_path / "set"))
    content = (tmp_path / archive).read_bytes()
    release = threading.Event()

    def answer(handler):
        release.wait()
        handler.send_response(200)
        handler.send_header("Content-Length", str(len(content)))
        handler.end_headers()
        handler.wfile.write(content)

    with web_server({"/set.zip": answer}) as server:
        url = f"{server.url}/set.zip"
        yield SimpleNamespace(url=url, release=release, requests=server.requests)
        release.set()
