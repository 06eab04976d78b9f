"""A real gunicorn on a socket that outlives it, so that it can be killed and started again."""

import socket
import sys
from contextlib import ExitStack, suppress

import httpx
import psutil

from rigs.processes import environment, eventually, is_gone, running

_SERVE = (
    "import sys; from maxgrad.settings import load_settings; "
    "from maxgrad_service.server import serve; serve(load_settings(), int(sys.argv[1]))"
)


class ApiServer:
    """It serves the same home, Redis and database as `school`. No worker runs."""

    def __init__(self, school):
        settings, self._log = school.settings, school.folder / "api.log"
        url = settings.database_url
        self._env = environment(
            settings.home,
            {
                "MAXGRAD_REDIS_URL": settings.redis_url.get_secret_value(),
                "MAXGRAD_DATABASE_URL": url.get_secret_value() if url else "",
                "MAXGRAD_API_KEYS": "us:ours",
            },
        )
        self._stack = ExitStack()
        self._listener = self._stack.enter_context(
            socket.create_server(("127.0.0.1", 0), backlog=1024)
        )
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def start(self):
        descriptor = self._listener.fileno()
        command = [sys.executable, "-c", _SERVE, str(descriptor)]
        self.process = self._stack.enter_context(
            running(command, self._log, self._env, pass_fds=[descriptor])
        )

        def answers():
            assert not is_gone(self.process), self._log.read_text()
            with suppress(httpx.TransportError):
                return httpx.get(f"{self.url}/healthz").is_success

        eventually(answers)

    def kill(self):
        family = [self.process, *self.process.children(recursive=True)]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        eventually(lambda: all(map(is_gone, family)))

    def __enter__(self):
        with self._stack as cleanup:
            self.start()
            self._stack = cleanup.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()
