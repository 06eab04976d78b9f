"""A real PostgreSQL on loopback, which can be killed and started again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from rigs.processes import eventually, is_gone


def find_programs():
    """Their folder, or None. Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


class PostgresServer:
    def __init__(self):
        self._programs = find_programs()
        self._folder = Path(tempfile.mkdtemp(prefix="maxgrad-postgres-"))  # pytest's are private
        self._as_user = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._as_user["user"] = "nobody"
            shutil.chown(self._folder, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]

    def url(self):
        return f"postgresql://maxgrad@127.0.0.1:{self._port}/postgres"

    def start(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self._port), "-k", ""]
        log = self._folder / "log"
        with log.open("a") as file:
            self._process = psutil.Popen(
                [self._programs / "postgres", *options], stderr=file, **self._as_user
            )

        def answers():
            assert not is_gone(self._process), log.read_text()
            with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
                return True

        eventually(answers)

    def kill(self):
        self._process.suspend()  # so that it starts no child that the list would miss
        family = [*self._process.children(recursive=True), self._process]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self._process.wait()
        eventually(lambda: all(map(is_gone, family)))

    def __enter__(self):
        options = [
            "-D",
            "data",
            "-U",
            "maxgrad",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(
            [self._programs / "initdb", *options], check=True, capture_output=True, **self._as_user
        )
        self.start()
        return self

    def __exit__(self, *_):
        if not is_gone(self._process):
            self._process.send_signal(signal.SIGQUIT)  # at once, and it frees its shared memory
            self._process.wait()
        shutil.rmtree(self._folder)
