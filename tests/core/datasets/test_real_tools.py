"""Exports that the real tools write. Too heavy for CI: run `make test-formats`."""

import re
import subprocess
from pathlib import Path

import pytest

from rigs.label_studio_server import label_studio  # noqa: F401
from tests.core.datasets.every_layout import CLASSES, PICTURES, ROWS
from tests.core.datasets.samples import choice, labels, read, refusal, skips, write

pytestmark = [pytest.mark.heavy, pytest.mark.timeout(1200)]

ROOT = Path(__file__).resolve().parents[3]
DATASETS_PYTHON = ROOT / ".venv-hugging-face" / "bin" / "python"
CONFIG = """<View><Image name="image" value="$image"/>
  <Choices name="moth" toName="image" choice="multiple">
    <Choice value="a"/><Choice value="crème, brûlée"/>
  </Choices></View>"""
A, B = "a", "crème, brûlée"
VOTES = {
    "my cat (2).png": [[A]],
    "café.png": [[B], [B], [A]],
    "tie.png": [[A], [B]],
    "both.png": [[A, B]],
    "untouched.png": [],
    "local/a b.png": [[B]],
}
WRITE_WITH_DATASETS = """
import sys, datasets
source, out = sys.argv[1:]
for split, rows in datasets.load_dataset("imagefolder", data_dir=source).items():
    rows = rows.cast_column("image", datasets.Image(decode=False))
    rows = rows.map(lambda row: {"image": {"bytes": open(row["image"]["path"], "rb").read(),
                                           "path": row["image"]["path"].rpartition("/")[2]}})
    rows = rows.cast_column("image", datasets.Image())
    for n in range(2):
        rows.shard(2, n).to_parquet(f"{out}/data/{split}-{n:05}-of-00002.parquet")
"""


@pytest.fixture(scope="module")
def project(label_studio):  # noqa: F811
    api, images = label_studio.api, write(label_studio.documents / "set", dict.fromkeys(VOTES))
    id = api.post("/api/projects/", json={"title": "moths", "label_config": CONFIG}).json()["id"]
    for name in list(VOTES)[:-1]:
        api.post(f"/api/projects/{id}/import", files={"file": (name, (images / name).read_bytes())})
    storage = {"project": id, "path": str(images / "local"), "use_blob_urls": True}
    storage = api.post("/api/storages/localfiles/", json=storage).json()
    api.post(f"/api/storages/localfiles/{storage['id']}/sync")

    tasks = sorted(task["id"] for task in api.get(f"/api/tasks/?project={id}").json()["tasks"])
    for task, votes in zip(tasks, VOTES.values(), strict=True):
        notes = [choice(*vote, tag="moth") for vote in votes]
        notes += [choice(B, tag="moth", was_cancelled=True)] * 2 if task == tasks[0] else []
        for note in notes:
            note["result"][0]["to_name"] = "image"
            api.post(f"/api/tasks/{task}/annotations/", json=note)
    guess = [{**choice(A, tag="moth")["result"][0], "to_name": "image"}]
    api.post("/api/predictions/", json={"task": tasks[4], "result": guess})
    return api, id, images


@pytest.mark.parametrize("export", ["JSON", "JSON_MIN", "CSV", "TSV"])
def test_a_real_label_studio_export_loads(export, project, tmp_path):
    api, id, images = project
    query = {"exportType": export, "download_all_tasks": "true"}
    write(tmp_path, {"export": api.get(f"/api/projects/{id}/export", params=query).content})
    dataset = read(images, labels=tmp_path / "export")
    assert dataset.format == "label-studio"
    assert labels(dataset) == {"my cat (2).png": A, "café.png": B, "local/a b.png": B}
    assert skips(dataset) == {
        "tie.png": "tie",
        "both.png": "several_labels",
        "untouched.png": "unlabelled",
    }
    assert "exports hold no images" in refusal("no_images", tmp_path / "export")


def test_parquet_from_the_real_datasets_library_loads(tmp_path):
    split = lambda stem: "test" if stem > "img_11" else "train"  # noqa: E731
    source = write(tmp_path / "source", {f"{split(s)}/{c}/{s}.png": PICTURES[s] for s, c in ROWS})
    out = write(tmp_path / "out", "data/")
    env = {"HF_HOME": str(tmp_path / "hf"), "HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    subprocess.run([DATASETS_PYTHON, "-c", WRITE_WITH_DATASETS, source, out], env=env, check=True)
    dataset = read(out)
    assert (dataset.format, {item.label for item in dataset.items}) == ("parquet", set(CLASSES))
    found = {item.path.read_bytes(): (item.label, item.split) for item in dataset.items}
    assert found == {PICTURES[stem]: (label, split(stem)) for stem, label in ROWS}


WRITE_WITH_DATUMARO = """
import sys, datumaro as dm
source, out, kind, format = sys.argv[1:]
found = dm.Dataset.import_from(source, "imagenet")
def notes(item):
    label = item.annotations[0].label
    return [dm.Label(label) if kind == "labels" else dm.Polygon([2, 2, 12, 2, 12, 14], label=label)]
items = [item.wrap(annotations=notes(item)) for item in found]
if format == "kitti_detection":
    for item in items:
        item.annotations[:] = [dm.Bbox(2, 2, 10, 12, label=item.annotations[0].label)]
dm.Dataset.from_iterable(items, categories=found.categories()).export(out, format, save_media=True)
"""
# The exporters alone, since FiftyOne's datasets need a MongoDB server.
WRITE_WITH_FIFTYONE = """
import sys, pathlib, fiftyone as fo
from fiftyone.utils.data import exporters
source, out, kind, numbered = sys.argv[1:]
paths = sorted(pathlib.Path(source).glob("*/*"))
classes = sorted({path.parent.name for path in paths}) if numbered else None
what = "Detection" if kind == "boxes" else "Classification"
make = getattr(exporters, f"FiftyOneImage{what}DatasetExporter")
with make(export_dir=out, classes=classes) as exporter:
    for path in paths:
        box = fo.Detection(label=path.parent.name, bounding_box=[2 / 16, 2 / 16, 10 / 16, 12 / 16])
        tag = fo.Classification(label=path.parent.name)
        label = fo.Detections(detections=[box]) if kind == "boxes" else tag
        exporter.export_sample(str(path), label)
"""


@pytest.mark.parametrize(
    ("tool", "kind", "option", "format"),
    [
        ("datumaro", "labels", "datumaro", "datumaro"),
        ("datumaro", "boxes", "datumaro", "datumaro"),
        ("datumaro", "boxes", "kitti_detection", "kitti"),
        ("fiftyone", "labels", "", "fiftyone"),
        ("fiftyone", "labels", "numbered", "fiftyone"),
        ("fiftyone", "boxes", "numbered", "fiftyone"),
    ],
)
def test_what_datumaro_and_fiftyone_write_loads(tool, kind, option, format, tmp_path):
    source = write(tmp_path / "source", {f"{c}/{s}.png": PICTURES[s] for s, c in ROWS})
    script = WRITE_WITH_DATUMARO if tool == "datumaro" else WRITE_WITH_FIFTYONE
    env = {"HOME": str(tmp_path), "FIFTYONE_DISABLE_SERVICES": "1", "FIFTYONE_DO_NOT_TRACK": "1"}
    python = ROOT / f".venv-{tool}" / "bin" / "python"
    subprocess.run(
        [python, "-c", script, source, tmp_path / "out", kind, option], env=env, check=True
    )
    dataset = read(tmp_path / "out")
    found = {re.search(r"img_\d+", item.id)[0]: (item.label, item.box) for item in dataset.items}
    box = (2, 2, 10, 12) if kind == "boxes" else None
    assert (dataset.format, found) == (format, {stem: (label, box) for stem, label in ROWS})
