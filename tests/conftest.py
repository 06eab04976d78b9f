from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from maxgrad.courses.authoring import publishing
from maxgrad.courses.learning import people
from rigs.processes import RedisServer, run_service

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the public test data in ../shared/data, which is not distributed")
    return SHARED_DATA


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """No test reads or writes the user's own MAXGRAD_HOME."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAXGRAD_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def seeded_courses(request, monkeypatch):
    """A course's secret and a session's id seed its questions, so a test gets the same each run."""
    chance = Random(request.node.nodeid)
    seeded = SimpleNamespace(
        token_hex=lambda size: chance.randbytes(size).hex(),
        randbits=chance.getrandbits,
        choice=chance.choice,
    )
    for module in (publishing, people):
        monkeypatch.setattr(module, "secrets", seeded)


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """One real `maxgrad up` for the tests that do it no harm."""
    env = {"MAXGRAD_FETCH_HOSTS": "127.0.0.1"}
    with run_service(tmp_path_factory.mktemp("service"), env) as running:
        yield running


@pytest.fixture
def redis_server(tmp_path):
    with RedisServer(tmp_path / "redis-home") as server:
        yield server
