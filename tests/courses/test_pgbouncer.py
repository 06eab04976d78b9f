"""Behind PgBouncer in transaction mode, each transaction may get another server connection."""

import os
import shutil
import socket
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url

from rigs.processes import eventually, is_gone, running
from tests.core.outgoing.web_server import web_server
from tests.courses.post import send_all

_SETTINGS = """
[databases]
postgres = host=127.0.0.1 port={server_port} user=maxgrad
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


@pytest.fixture
def pooled_url(database_url, tmp_path):
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.getenv("CI") == "true" else pytest.skip)("PgBouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    direct, log = make_url(database_url), tmp_path / "pgbouncer.log"
    url = str(direct.set(port=port))
    as_user = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_text(_SETTINGS.format(server_port=direct.port, port=port))
        Path(file.name).chmod(0o644)
        with running([program, file.name], log, {}, **as_user) as process:

            def answers():
                assert not is_gone(process), log.read_text()
                with suppress(psycopg.OperationalError), psycopg.connect(url):
                    return True

            eventually(answers)
            yield url


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_course_is_migrated_taken_reported_and_erased_through_it(make_school, pooled_url):
    school = make_school(database_url=pooled_url)
    with web_server({"/hook": b""}) as receiver, ThreadPoolExecutor(8) as threads:
        course = school.publish(callback_url=f"{receiver.url}/hook")

        list(threads.map(lambda name: school.start(course, name).finish(), "abcdefgh"))
        send_all(school)

    assert len(receiver.requests) == 8
    assert [row["status"] for row in school.table(course, "learners")] == ["passed"] * 8
    assert school.owner.delete(f"/courses/{course['id']}").status_code == 204
