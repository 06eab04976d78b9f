import csv
import io
import json
import zipfile

from maxgrad.exports import export
from rigs.bundles import AWKWARD, HOSTILE, make_bundle


def rows_of(bundle):
    content = export(bundle, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_table_lists_the_set_in_order_with_negative_scores_as_numbers(plain):
    found = [(int(r["rank"]), r["id"], r["label"], float(r["score"])) for r in rows_of(plain)]
    assert found == [(i.rank, i.id, i.label, i.score) for i in plain.result.teaching_set]


def test_no_cell_starts_a_formula_and_other_names_are_unchanged(tmp_path):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1"]
    harmless = [name for name in HOSTILE if name != "=1+1"] + ["a;=1", "two\nlines"]
    rows = rows_of(make_bundle(tmp_path, formulas + harmless, taught=13))

    assert [row["label"] for row in rows] == [f"'{name}" for name in formulas] + harmless
    assert rows[0]["id"].startswith("'=")
    assert rows[-1]["confused_with"] == "'=1+1"
    assert rows[-1]["counter_example"].startswith("'=")


def test_the_zip_numbers_the_pictures_and_keeps_the_names_in_its_manifest(hostile):
    archive = zipfile.ZipFile(io.BytesIO(export(hostile, "zip")))
    manifest = json.loads(archive.read("manifest.json"))
    numbers = [f"{n:02}" for n in range(1, 11)]
    folders = {"lesson": "jpg", "counter-examples": "jpg", "heatmaps": "png", "quiz": "jpg"}

    expected = {f"{folder}/{n}.{suffix}" for folder, suffix in folders.items() for n in numbers}
    assert set(archive.namelist()) == expected | {"manifest.json"}
    assert manifest["classes"] == HOSTILE + AWKWARD
    for entry, item in zip(manifest["teaching_set"], hostile.result.teaching_set, strict=True):
        assert (entry["rank"], entry["label"]) == (item.rank, item.label)
        assert archive.read(entry["file"]) == hostile.read_image(item.image_url)
        assert archive.read(entry["heatmap"]) == hostile.read_image(item.heatmap_url)
        other = archive.read(entry["counter_example"]["file"])
        assert other == hostile.read_image(item.counter_example.image_url)
    for entry, image in zip(manifest["quiz"], hostile.result.quiz, strict=True):
        assert entry["label"] == image.label
        assert archive.read(entry["file"]) == hostile.read_image(image.image_url)
