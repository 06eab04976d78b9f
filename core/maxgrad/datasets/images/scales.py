"""Which values are shown as black and as white, in pictures of more than 8 bits."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Ends = tuple[float, float]
Values = NDArray[np.float32]

_PERCENTILES = (1, 99)
_VALUES_RANKED = 250_000
_SATURATED = 65535
_USUAL_WHITES = (1, 255, 65535)
_ORDINARY_PERCENTILE = 90
"""An image is an outlier if its range is over three times that of this share of its class."""


def ends_of(values: Values) -> Ends | None:
    """The darkest and brightest of [height, width, bands], stray pixels aside. None if no data.

    Percentiles alone would ignore a few small spots, which may be all that a micrograph shows. So
    any value counts that a whole block of 2 × 2 pixels reaches.
    """
    known = values[~np.isnan(values)]
    if not known.size:
        return None
    step = known.size // _VALUES_RANKED // 6 * 6 + 1  # odd, and it meets every band of three
    low, high = np.percentile(known[::step], _PERCENTILES, method="nearest")
    values = np.where(values == _SATURATED, np.float32("nan"), values)
    darkest = np.fmin.reduce(_of_blocks(np.maximum, values), axis=None, initial=low)
    brightest = np.fmax.reduce(_of_blocks(np.minimum, values), axis=None, initial=high)
    return float(darkest), float(brightest)


def scale_for(classes: Sequence[Sequence[Ends]]) -> Ends:
    """One black and white for all, from the ends of some images of each class."""
    ordinary = [_without_outliers(np.array(images)) for images in classes]
    low, high = min(low for low, _ in ordinary), max(high for _, high in ordinary)
    for white in _USUAL_WHITES:  # values that fill a usual range are a finished picture
        if low >= 0 and white / 2 < high <= white and high - low >= white / 4:
            return 0, white
    if 0 <= low <= high / 5:  # from zero, twice the value looks twice as bright
        low = 0
    return (low, high) if low < high else (low - max(1, abs(low)), high + max(1, abs(high)))


def _of_blocks(combine: np.ufunc, values: Values) -> Values:
    rows: Values = combine(values[1:], values[:-1])
    blocks: Values = combine(rows[:, 1:], rows[:, :-1])
    return blocks


def _without_outliers(images: NDArray[np.float64]) -> Ends:
    """Within its class, so that a rare bright class is never taken for a fault."""
    lows, highs = images.T
    low = np.percentile(lows, 100 - _ORDINARY_PERCENTILE, method="lower")
    high = np.percentile(highs, _ORDINARY_PERCENTILE, method="higher")
    reach = 2 * (high - low)
    return float(lows[lows >= low - reach].min()), float(highs[highs <= high + reach].max())
