"""Refusing a correction that names an image which is not there."""

from collections.abc import Collection

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.datasets import nearest_ids
from maxgrad.datasets.text import listed, quoted


def refuse_unknown(
    field: str, ids: Collection[str], known: Collection[str], among: str, status: int = 422
) -> None:
    if unknown := [id for id in ids if id not in known]:
        nearest = nearest_ids(unknown[0], known)
        detail = (
            f"'{field}' names {listed(unknown)}, and no image of the {among} has that id. "
            f"The ids nearest to {quoted(unknown[0])} are {listed(nearest)}."
        )
        choices = [Choice(label=id, fields={}) for id in nearest]
        raise MaxgradError(Code.UNKNOWN_IMAGE, detail, status, choices)
