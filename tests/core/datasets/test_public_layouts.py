"""Layouts of public datasets that mix several kinds of file, in miniature."""

import pytest

from maxgrad.contract.errors import MaxgradError
from tests.core.datasets.every_layout import voc
from tests.core.datasets.samples import labels, parquet, read, refusal, tarred, write, zipped

KINDS = ("cat", "dog")


def each(name, content=None, rows=range(6)):
    def filled(text, n):
        return text and text.format(n=n, k=n % 2, k1=n % 2 + 1, c=KINDS[n % 2])

    return {filled(name, n): filled(content, n) for n in rows}


def lines(text, rows=range(6)):
    return "\n".join(each(text, rows=rows))


def classes(dataset):
    return [label for _, label in sorted(labels(dataset).items())]


def held_out(dataset):
    return sorted(item.id for item in dataset.items if item.split not in (None, "train"))


def warned(dataset):
    return {notice.code: notice.detail for notice in dataset.warnings}


def answers(folder):
    with pytest.raises(MaxgradError) as caught:
        read(folder)
    return [read(folder, **choice.fields["dataset"]) for choice in caught.value.choices]


@pytest.mark.parametrize("packed", [False, True])
def test_shards_are_read_as_one_dataset(packed, tmp_path):
    files = {
        f"set-{split}-000.tar": tarred(each("{n}.png", rows=rows) | each("{n}.cls", "{k}", rows))
        for split, rows in (("train", range(4)), ("val", (4, 5)))
    }
    files["classnames.txt"] = "cat\ndog"
    folder = write(tmp_path / "set", {"all.zip": zipped(files)} if packed else files)
    dataset = read(folder / "all.zip" if packed else folder)
    assert classes(dataset) == list(KINDS) * 3
    assert held_out(dataset) == ["set-val-000/4.png", "set-val-000/5.png"]


def test_the_list_of_urls_beside_a_shard_is_not_followed(tmp_path):
    shard = tarred(each("{n}.png") | each("{n}.cls", "{c}"))
    urls = parquet({"url": [f"s3://gone/p{n}.png" for n in range(6)], "label": list("xyxyxy")})
    dataset = read(write(tmp_path, {"00000.tar": shard, "00000.parquet": urls}))
    assert classes(dataset) == list(KINDS) * 3


def test_an_archive_for_each_class_is_a_class_folder(tmp_path):
    folder = write(tmp_path, {"cat.tar": tarred("1.png"), "dog.tar.gz": tarred("2.png", "gz")})
    assert labels(read(folder)) == {"cat/1.png": "cat", "dog/2.png": "dog"}


def test_an_archive_beside_images_stays_shut(tmp_path):
    folder = write(tmp_path, "cat/1.png dog/2.png", {"download.tar": tarred("fox/3.png")})
    assert classes(read(folder)) == ["cat", "dog"]


@pytest.mark.parametrize(
    "names",
    [{"label_list.txt": "cat\ndog"}, {"obj.names.txt": "cat\ndog"}, {"a.names": "cat, dog"}],
)
def test_a_list_of_classes_is_found_under_other_names(names, tmp_path):
    folder = write(tmp_path, each("{n}.png"), each("{n}.txt", "{k} .5 .5 1 1"), names)
    assert classes(read(folder)) == list(KINDS) * 3


@pytest.mark.parametrize("names", ["cat\ndog", "1 cat\n2 dog"])
@pytest.mark.parametrize("files", [each("{n}.txt", "{k1} .5 .5 1 1"), each("{n}.cls", "{k1}")])
def test_labels_that_count_from_one_are_asked_about(names, files, tmp_path):
    with pytest.raises(MaxgradError) as caught:
        read(write(tmp_path, each("{n}.png"), files, {"classes.txt": names}))
    dataset = read(tmp_path, **caught.value.choices[0].fields["dataset"])
    assert (classes(dataset), dataset.warnings) == (list(KINDS) * 3, ())


@pytest.mark.parametrize(
    "notes",
    [
        each("{c}/{n}.json", '{{"category": "shelf {k}"}}'),
        each("{c}/{n}.json", '{{"label": "photo {n}"}}'),
        each("{c}/{n}.txt", "{n} 0.1 0.1 0.9 0.1 0.5 0.9"),
    ],
)
def test_notes_beside_the_images_do_not_beat_class_folders(notes, tmp_path):
    dataset = read(write(tmp_path, each("{c}/{n}.png"), notes))
    assert classes(dataset) == ["cat"] * 3 + ["dog"] * 3
    assert "label_file_ignored" in warned(dataset)


def test_breeds_in_the_names_are_mentioned_when_the_boxes_give_species(tmp_path):
    breeds = {"Siamese": "cat", "Birman": "cat", "pug": "dog"}
    for breed, kind in breeds.items():
        for name in (f"{breed}_1", f"{breed}_2"):
            box = voc("", (kind, 0, 0, 16, 16))
            write(tmp_path, {f"images/{name}.png": None, f"xmls/{name}.xml": box})
    assert "'file-names'" in warned(read(tmp_path))["file_names_ignored"]


def test_each_choice_among_lists_labels_by_one_thing(tmp_path):
    lists = {
        f"{level}_{split}.txt": lines(f"{{n}}.png {level}-{{c}}", rows)
        for level in ("family", "maker", "variant")
        for split, rows in (("train", range(4)), ("test", range(4, 8)))
    }
    found = answers(write(tmp_path, each("{n}.png", rows=range(8)), lists))
    assert [classes(dataset) for dataset in found] == [
        [f"{level}-cat", f"{level}-dog"] * 4 for level in ("family", "maker", "variant")
    ]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("splits/{}/list.txt", "{c}/{n}.png"),
        ("{}.list", "{c}/{n}.png"),
        ("{}.txt", "{c}/{n}.png\n,"),
        ("{}.lst", "{n}\t{k}\t{c}/{n}.png"),
    ],
)
def test_split_lists_are_found_under_other_names(name, line, tmp_path):
    lists = {name.format("train"): lines(line, range(4)), name.format("test"): lines(line, (4, 5))}
    dataset = read(write(tmp_path, each("{c}/{n}.png"), lists))
    assert held_out(dataset) == ["cat/4.png", "dog/5.png"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("validation_ground_truth.txt", "0\n1\n0\n1"),
        ("val_solution.csv", "ImageId,PredictionString\n" + lines("v{n},{c} 1 2 3 4{n}")),
        ("splits.yaml", "test: [cat/0.png]"),
    ],
)
def test_a_file_of_labels_or_splits_that_is_not_understood_is_named(name, content, tmp_path):
    folder = write(tmp_path, each("train/{c}/{n}.png"), each("val/v{n}.png"), {name: content})
    assert name in warned(read(folder))["label_file_ignored"]


def test_lists_split_a_table_that_is_called_test_and_holds_everything(tmp_path):
    lists = {"sets/train.txt": lines("p{n}", range(4)), "sets/val.txt": lines("p{n}", (4, 5))}
    table = {"test.csv": "image,label\n" + lines("p{n}.png,{c}")}
    assert held_out(read(write(tmp_path, each("p{n}.png"), lists, table))) == ["p4.png", "p5.png"]


def test_an_unreadable_label_file_is_named_when_one_class_is_left(tmp_path):
    folder = write(tmp_path, each("jpg/image_{n}.png"), {"imagelabels.mat": "x"})
    assert "imagelabels.mat" in refusal("one_class", folder)


def test_a_class_in_an_index_may_be_divided(tmp_path):
    dataset = read(write(tmp_path, "a/abbey/1.png b/bakery/kitchen/2.png b/bakery/shop/3.png"))
    assert classes(dataset) == ["abbey", "bakery/kitchen", "bakery/shop"]
    assert dataset.warnings == ()


@pytest.mark.parametrize("outer", ["patient_{}", "1025{}"])
def test_patients_that_each_hold_the_same_classes_are_asked_about(outer, tmp_path):
    names = " ".join(f"{outer.format(n)}/{kind}/{n}.png" for n in range(3) for kind in KINDS)
    assert classes(answers(write(tmp_path, names))[0]) == list(KINDS) * 3


@pytest.mark.parametrize(
    ("name", "expected"),
    [("{c}_{n}", KINDS), ("{c}_ab{n}f09c3d7e1", KINDS), ("type{k}_img{n}", ("type0", "type1"))],
)
def test_the_rest_of_a_file_name_may_be_a_hash_or_a_counter(name, expected, tmp_path):
    assert classes(read(write(tmp_path, each(f"{name}.png")))) == sorted(expected * 3)
