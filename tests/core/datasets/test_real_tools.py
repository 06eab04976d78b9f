"""Exports that the real tools write. Too heavy for CI: run `make test-formats`."""

import subprocess
from pathlib import Path

import pytest

from tests.core.datasets.every_layout import CLASSES, PICTURES, ROWS
from tests.core.datasets.samples import choice, labels, read, refusal, skips, write
from tests.label_studio_server import label_studio  # noqa: F401

pytestmark = [pytest.mark.heavy, pytest.mark.timeout(1200)]

DATASETS_PYTHON = Path(__file__).resolve().parents[3] / ".venv-hugging-face" / "bin" / "python"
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
