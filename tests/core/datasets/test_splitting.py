import hashlib
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maxgrad.contract.dataset import Skipped
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import Dataset, Item, split_dataset


def dataset_of(rows):
    """A row is a label, a split and a group. The items of a group are crops of one file."""
    items = [
        Item(
            str(n),
            label,
            group or str(n),
            Path(group or str(n)),
            hashlib.sha256(b"%d" % n).hexdigest(),
            split,
            None,
            group,
        )
        for n, (label, split, group) in enumerate(rows)
    ]
    return Dataset("items", tuple(items), Skipped(), ())


def sized(**sizes):
    return dataset_of((label, None, None) for label, size in sizes.items() for _ in range(size))


def test_a_share_of_each_class_is_held_out_and_none_of_a_tiny_one():
    dataset = sized(a=50, b=10, c=5, d=4)
    held = split_dataset(dataset, 0.2, 0).held_out
    assert Counter(dataset.items[at].label for at in held) == {"a": 10, "b": 2, "c": 1}
    assert split_dataset(dataset, 0.2, 1).held_out != held
    assert split_dataset(dataset, 0, 0).held_out == []


@pytest.mark.parametrize(
    ("splits", "held"),
    [(["train", "validation", "test"], [4, 5]), (["train", "validation"], [2, 3]), (["test"], [])],
)
def test_the_test_split_is_held_out_else_the_validation_split(splits, held):
    dataset = dataset_of((label, split, None) for split in splits for label in "ab")
    assert split_dataset(dataset, 0.2, 0).held_out == held


def test_a_class_that_is_only_held_out_is_taught_with_a_warning():
    partition = split_dataset(
        dataset_of([("a", "train", None), ("a", "test", None), ("b", "test", None)]), 0.2, 0
    )
    assert (partition.pool, partition.held_out) == ([0, 2], [1])
    assert "'b'" in partition.warnings[0].detail


def test_required_images_join_the_pool_and_move_no_other():
    dataset = sized(a=20, b=20)
    first, *others = split_dataset(dataset, 0.2, 0).held_out
    partition = split_dataset(dataset, 0.2, 0, ["39", str(first)])
    assert partition.required == [39, first]
    assert partition.held_out == [at for at in others if at != 39]


def test_an_unknown_required_id_is_named():
    with pytest.raises(MaxgradError, match="names 'nope'"):
        split_dataset(sized(a=2, b=2), 0.2, 0, ["nope"])


ROWS = st.tuples(
    st.sampled_from("abc"),
    st.sampled_from([None, "train", "validation", "test"]),
    st.none() | st.sampled_from("stuvwxyz"),
)


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(ROWS, min_size=1, max_size=40), st.booleans(), st.floats(0, 0.99), st.integers(0, 9)
)
def test_groups_stay_whole_and_every_class_can_be_taught(rows, own_splits, holdout, seed):
    dataset = dataset_of((c, split if own_splits else None, group) for c, split, group in rows)
    partition = split_dataset(dataset, holdout, seed, ["0"])
    pool, held = (
        [dataset.items[at] for at in side] for side in (partition.pool, partition.held_out)
    )
    assert sorted(partition.pool + partition.held_out) == list(range(len(rows)))
    assert {item.group for item in pool} & {item.group for item in held} <= {None}
    assert {item.label for item in pool} == {label for label, _, _ in rows}
    assert 0 in partition.pool
