"""What a learner is asked to do with a picture."""

from typing import Literal

from maxgrad.contract.base import Output

Task = Literal["name", "all", "find"]


class FoundObject(Output):
    """One object in a picture. Its box is in fractions of the picture's width and height."""

    label: str
    x: float
    """The left edge."""
    y: float
    """The top edge."""
    width: float
    height: float
