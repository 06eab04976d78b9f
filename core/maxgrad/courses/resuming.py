"""Every step starts from all of a learner's answers. It takes up the last step's work on them, so
that the thousandth step costs little more than the tenth."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import lru_cache
from typing import Any, TypeVar

Item = TypeVar("Item")
State = TypeVar("State")

WORTH_KEEPING = 5
"""Shorter lists are quick to go through again, and are not kept."""
_KEPT = 800  # a learner takes four, and about half a megabyte for each thousand answers


@lru_cache(_KEPT)
def kept(key: Hashable) -> list[Any]:
    """A place to leave something under `key`. It is empty at first, and after long disuse."""
    return []


def resumed(
    key: Hashable,
    basis: object,
    items: tuple[Item, ...],
    start: Callable[[], State],
    extended: Callable[[State, tuple[Item, ...]], State],
) -> State:
    """The same as `extended(start(), items)`, from where an earlier call with this key got to.

    `extended` must leave its state unchanged, and `basis` is all else that the two depend on.
    """
    if len(items) < WORTH_KEEPING:
        return extended(start(), items)
    place = kept(key)
    old_basis, done, state = place[0] if place else (basis, (), start())
    if old_basis != basis or items[: len(done)] != done:
        done, state = (), start()
    if len(items) > len(done):
        state = extended(state, items[len(done) :])
        place[:] = [(basis, items, state)]
    return state


def copied(state: State) -> State:
    """An object with copies of its lists, sets and dictionaries, to add to while others read it."""
    twin = copy(state)
    for name, value in vars(state).items():
        if isinstance(value, list | set | dict):
            setattr(twin, name, value.copy())
    return twin
