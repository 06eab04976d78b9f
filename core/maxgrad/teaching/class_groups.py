"""Many classes in groups that can be learned one at a time."""

import math
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from maxgrad.teaching.classes import rows_showing, spread
from maxgrad.teaching.records import Examples
from maxgrad.teaching.space import UnitSpace

MOST_UNGROUPED = 12
GROUP_SIZE = 8
_CLASS_SAMPLE = 64
_REFINEMENTS = 5


def group_classes(
    pool: Examples, classes: Sequence[str], given: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """The `given` groups, then the other classes by how alike they look. Each class is in one."""
    if not given and len(classes) <= MOST_UNGROUPED:
        return {}
    left = {name: number for number, name in enumerate(classes)}
    groups = {}
    for title, names in given.items():
        if members := [name for name in names if left.pop(name, None) is not None]:
            groups[title] = members
    if not left:
        return groups
    space, shown = UnitSpace.of(pool.pooled), rows_showing(pool)
    sums = [space(pool.pooled[spread(rows, _CLASS_SAMPLE)]).sum(0) for rows in shown]
    for part in sorted(_parts(normalize(torch.stack(sums)), torch.tensor([*left.values()]))):
        names = [classes[number] for number in part]
        title = ", ".join(names[:2]) + "…" * (len(names) > 2)  # in no language but the dataset's
        groups.setdefault(title, []).extend(names)
    return groups


def _parts(looks: Tensor, numbers: Tensor) -> list[list[int]]:
    """Cut in two, again and again: along the widest direction, refined as in k-means."""
    if len(numbers) <= GROUP_SIZE:
        return [sorted(numbers.tolist())]
    ours = looks[numbers] - looks[numbers].mean(0)
    order = torch.linalg.svd(ours, full_matrices=False).U[:, 0].argsort(stable=True)
    least, cut = math.ceil(len(numbers) / 3), 0
    sizes = torch.arange(1, len(numbers))
    for _ in range(_REFINEMENTS):
        apart = ours[order].cumsum(0)[:-1].square().sum(1) / (sizes * sizes.flip(0))
        cut = least + int(apart[least - 1 : len(numbers) - least].argmax())
        order = (ours @ -ours[order[:cut]].sum(0)).argsort(stable=True)
    return [*_parts(looks, numbers[order[:cut]]), *_parts(looks, numbers[order[cut:]])]
