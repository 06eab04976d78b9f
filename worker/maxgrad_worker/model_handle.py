"""How the parent starts, talks to and replaces its model process."""

import logging
import socket
import subprocess
import sys
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from maxgrad.contract.errors import MaxgradError
from maxgrad_worker import messages
from maxgrad_worker.messages import Failed, Message, Outcome, Ready, Stop

log = logging.getLogger(__name__)

# A process that has not stopped by then is killed. Loading a new one takes several seconds.
_STOP_GRACE_SECONDS = 1.2


class ModelDied(Exception):
    pass


class ModelHandle:
    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        # A fresh interpreter and not a fork: torch hangs, and CUDA breaks, in a forked process.
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "maxgrad_worker.model_process", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
            )
        self._connection = Connection(ours.detach())
        self._is_ready = self.has_model = False
        log.info("model process started", extra={"fields": {"model_pid": self._process.pid}})

    def wait_until_ready(self, timeout: float) -> bool:
        """Also replaces a process that has died. Raises what is wrong with the settings."""
        try:
            message = self.receive(0 if self.has_model else timeout)
        except ModelDied:
            time.sleep(timeout)  # or a process that cannot start would be restarted in a loop
            return False
        if isinstance(message, Failed):
            raise MaxgradError(message.problem.code, message.problem.detail, 500)
        return self._is_ready

    def send(self, message: Message) -> None:
        with suppress(OSError):  # the next receive reports the death
            messages.send(self._connection, message)

    def receive(self, timeout: float) -> Message | None:
        try:
            message = messages.receive(self._connection) if self._connection.poll(timeout) else None
        except (EOFError, OSError):
            self._replace()
            raise ModelDied from None
        if isinstance(message, Ready):
            self._is_ready, self.has_model = True, message.has_model
        return message

    def stop_task(self) -> None:
        """Ask the process to stop the task, and kill it only if it is too slow to."""
        self.send(Stop())
        deadline = time.monotonic() + _STOP_GRACE_SECONDS
        with suppress(ModelDied):
            while not isinstance(self.receive(0.05), Outcome):
                if time.monotonic() > deadline:
                    self._replace()
                    return

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._connection.close()

    def _replace(self) -> None:
        self.close()
        log.warning("model process ended with status %s", self._process.returncode)
        self._start()
