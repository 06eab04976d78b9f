"""Work that a process repeats in the background. Each chore has a thread of its own."""

import logging
import threading
from collections.abc import Callable
from typing import NamedTuple

from redis import RedisError

from maxgrad.contract.errors import MaxgradError

log = logging.getLogger(__name__)


class Chore(NamedTuple):
    """Every process of its role does it, so it must be safe to do twice at once."""

    do: Callable[[], object]
    pause_seconds: float

    def start(self, stop: threading.Event) -> None:
        threading.Thread(target=self._repeat, args=[stop], daemon=True).start()

    def _repeat(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self.do()
            except (RedisError, MaxgradError) as error:  # an outage is logged where it is met
                log.debug("a chore must wait: %r", error)
            except Exception:
                log.exception("a chore failed, and will be tried again")
            stop.wait(self.pause_seconds)
