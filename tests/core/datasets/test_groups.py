"""Related images stay on one side of the split, and only a photo's variants are dropped."""

from maxgrad.datasets import split_dataset
from tests.core.datasets.samples import picture, read, warnings, write


def dataset_of(folder, rows, **contents):
    """A row is a label, a group and a split."""
    write(folder, {f"{n}.png": contents.get(f"n{n}") for n in range(len(rows))})
    items = [
        {"uri": f"{folder}/{n}.png", "id": str(n), "label": label, "group": group, "split": split}
        for n, (label, group, split) in enumerate(rows)
    ]
    return read(items=items)


def sides(dataset, seed=0):
    partition = split_dataset(dataset, 0.2, seed)
    pool, held = ([dataset.items[at] for at in s] for s in (partition.pool, partition.held_out))
    assert not {item.group for item in pool} & {item.group for item in held}
    return pool, held, warnings(partition)


def test_every_view_of_a_lesion_is_used_and_on_one_side(tmp_path):
    dataset = dataset_of(tmp_path, [("ab"[n // 3 % 2], str(n // 3), None) for n in range(30)])
    for seed in range(5):
        pool, held, warned = sides(dataset, seed)
        assert (len(pool), len(held), warned) == (24, 6, {})


def test_a_group_that_the_datasets_own_splits_cut_is_not_held_out(tmp_path):
    rows = [("a", "p", "train"), ("a", "p", "test"), ("a", "q", "test"), ("b", "r", "train")]
    _, held, warned = sides(dataset_of(tmp_path, rows))
    assert [item.id for item in held] == ["2"]
    assert "such as '1'" in warned["group_across_splits"]


def test_where_the_own_splits_cut_every_group_whole_groups_are_held_out(tmp_path):
    rows = [(c, f"{c}{n}", split) for c in "ab" for n in range(5) for split in ("train", "test")]
    _, held, warned = sides(dataset_of(tmp_path, rows))
    assert (len(held), "instead" in warned["group_across_splits"]) == (4, True)


def test_a_class_of_one_group_is_named_as_untested(tmp_path):
    rows = [("a", "p", None)] * 6 + [("b", str(n), None) for n in range(6)]
    assert "on: 'a'." in sides(dataset_of(tmp_path, rows))[2]["class_not_held_out"]


def test_two_groups_that_share_a_picture_are_one(tmp_path):
    rows = [("a", group, None) for group in "ppqq"] + [("b", "r", None)]
    dataset = dataset_of(tmp_path, rows, n1=picture(0), n2=picture(0))
    assert {item.group for item in dataset.items if item.label == "a"} == {"p"}
    assert len(sides(dataset)[0]) == 4


def test_augmented_variants_get_a_warning_with_the_remedy(tmp_path):
    write(tmp_path, "a/1_jpg.rf.aa.png b/1_jpg.rf.bb.png")
    assert warnings(read(tmp_path)) == {}
    write(tmp_path, "a/1_jpg.rf.cc.png")
    assert "without augmentations" in warnings(read(tmp_path))["augmented"]
