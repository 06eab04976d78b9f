"""The real app on a real Redis and each real database, with the test in a worker's place."""

import os

import psycopg
import pytest

from rigs.processes import RedisServer
from rigs.school import School
from tests.courses.postgres import PostgresServer, find_programs


@pytest.fixture(scope="session")
def course_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        (pytest.fail if os.getenv("CI") == "true" else pytest.skip)("PostgreSQL is not installed")
    with PostgresServer() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """Of an empty database. None is the default SQLite."""
    if request.param == "sqlite":
        return None
    url = request.getfixturevalue("postgres").url()
    with psycopg.connect(url) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url


@pytest.fixture
def make_school(course_redis, database_url, tmp_path):
    course_redis.client.flushall()
    made = []

    def make(folder=tmp_path, redis_url=course_redis.url, **settings):
        folder.mkdir(exist_ok=True)
        made.append(School(folder, redis_url, **{"database_url": database_url, **settings}))
        return made[-1]

    yield make
    for school in made:
        school.close()


@pytest.fixture
def school(make_school):
    return make_school()
