"""A child process that is started again when it exits, and never outlives the launcher."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import EXIT_BAD_SETTING

log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_SHORTEST_LIFE_SECONDS = 1  # between starts, so that a child that cannot start does not spin


def python_module(name: str, *arguments: str) -> list[str]:
    # -P: a file in the working directory must not stand in for a module.
    return [sys.executable, "-P", "-m", name, *arguments]


def end_with_parent() -> None:
    """For `preexec_fn`. On Linux, even `kill -9` of the parent then stops the child."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


class Child:
    def __init__(
        self, role: str, command: Sequence[str], env: Mapping[str, str], keeps: Sequence[int] = ()
    ) -> None:
        self.role = role
        self._command, self._env, self._keeps = command, env, keeps
        self._start()

    def _start(self) -> None:
        self._started = time.monotonic()
        self._process = subprocess.Popen(
            self._command,
            env=self._env,
            pass_fds=self._keeps,
            stdin=subprocess.DEVNULL,
            process_group=0,  # Ctrl-C reaches only the launcher, which stops things in order
            preexec_fn=end_with_parent,
        )
        log.info("started", extra={"fields": {"role": self.role, "child_pid": self._process.pid}})

    @property
    def has_exited(self) -> bool:
        return self._process.poll() is not None

    def revive(self) -> None:
        if not self.has_exited or time.monotonic() - self._started < _SHORTEST_LIFE_SECONDS:
            return
        self._kill_group()
        if self._process.returncode == EXIT_BAD_SETTING:
            raise MaxgradError(Code.BAD_SETTING, f"The {self.role} cannot start; see above.")
        log.warning("the %s exited with status %s", self.role, self._process.returncode)
        self._start()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def finish(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(deadline - time.monotonic(), 0))
        self._kill_group()
        self._process.wait()

    def _kill_group(self) -> None:
        """Its own children too: gunicorn's workers, or a model process."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)


def stop_all(children: Sequence[Child], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.finish(deadline)
