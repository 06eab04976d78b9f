"""How long work says where it is, and learns that it must stop."""

import threading
from collections.abc import Callable
from typing import Literal

Stage = Literal["reading", "embedding", "selecting", "evaluating"]

Show = Callable[[str, int, int], None]
"""Takes (stage, done, total); a total of 0 is unknown. It stops the work by raising."""


class Abandoned(BaseException):
    """Ends a helper thread whose result nobody waits for any more."""


class Progress:
    """Work calls `update` or `check` for each file or batch, and lets their exceptions through.

    A step between two calls may be long: a worker kills a model process that does not stop in time.
    """

    def __init__(self, show: Show | None = None) -> None:
        self._show = show
        self._thread = threading.get_ident()
        self._latest: tuple[Stage, int, int] = ("reading", 0, 0)
        self._is_abandoned = False

    def update(self, stage: Stage, done: int = 0, total: int = 0) -> None:
        self._latest = (stage, done, total)
        self.check()

    def check(self) -> None:
        """Raises if the work must stop. Any thread may call it; `show` runs only in the first."""
        if threading.get_ident() != self._thread:
            if self._is_abandoned:
                raise Abandoned
        elif self._show:
            try:
                self._show(*self._latest)
            except BaseException:
                self.abandon_threads()
                raise

    def abandon_threads(self) -> None:
        """Make `check` raise in every helper thread, after the work has failed or been stopped."""
        self._is_abandoned = True


SILENT = Progress()
"""The default of functions that start no threads."""
