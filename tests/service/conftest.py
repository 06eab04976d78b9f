"""The real app on a real Redis, in this process, with the test in a worker's place."""

import pytest

from rigs.processes import RedisServer
from rigs.service import Rig


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def make_rig(shared_redis, tmp_path):
    shared_redis.client.flushall()
    return lambda **settings: Rig(tmp_path, shared_redis.url, **settings)


@pytest.fixture
def rig(make_rig):
    return make_rig()
