"""Refusals that name the limit that was passed."""

import threading

from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import Settings


def over_limit(what: str, setting: str, settings: Settings) -> MaxgradError:
    return MaxgradError(
        "limit_exceeded",
        f"{what}: the limit is {int(getattr(settings, setting)):,}. "
        f"Use a part of the dataset, or raise MAXGRAD_{setting.upper()}.",
        413,
    )


class Allowance:
    """A count of bytes or files, shared by threads, that may not pass a setting."""

    def __init__(self, what: str, setting: str, settings: Settings) -> None:
        self._what, self._setting, self._settings = what, setting, settings
        self._left = int(getattr(settings, setting))
        self._lock = threading.Lock()

    def check(self, amount: int) -> None:
        if amount > self._left:
            raise over_limit(self._what, self._setting, self._settings)

    def spend(self, amount: int) -> None:
        with self._lock:
            self.check(amount)
            self._left -= amount
