"""Refusals that name the limit that was passed."""

import threading

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import UnreadableImage
from maxgrad.settings import Settings

_LARGEST_RATIO = 200  # photos hardly compress, so an archive that expands more is a bomb
_FREE_BYTES = 256 * 10**6  # a small archive of text may expand by any ratio


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > _FREE_BYTES and unpacked > _LARGEST_RATIO * packed:
        raise MaxgradError(
            Code.LIMIT_EXCEEDED,
            f"The file unpacks to more than {_LARGEST_RATIO} times its size, which is the limit "
            "after the first 256 MB. If it is a real dataset, pack it without compression.",
        )


def over_limit(what: str, setting: str, settings: Settings) -> MaxgradError:
    return MaxgradError(
        Code.LIMIT_EXCEEDED,
        f"{what}: the limit is {int(getattr(settings, setting)):,}. "
        f"Use a part of the dataset, or raise MAXGRAD_{setting.upper()}.",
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


def check_image_count(count: int, settings: Settings) -> None:
    if count > settings.max_images:
        raise over_limit("The dataset has too many images", "max_images", settings)


def check_pixels(width: int, height: int, settings: Settings) -> None:
    if width * height > settings.max_image_pixels:
        raise UnreadableImage(
            "too_many_pixels",
            f"The image is {width:,} × {height:,} pixels, and the limit is "
            f"{settings.max_image_pixels:,}. Shrink it, or raise MAXGRAD_MAX_IMAGE_PIXELS.",
        )
