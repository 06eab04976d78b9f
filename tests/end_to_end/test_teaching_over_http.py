import csv
import io
import json
import shutil

import httpx
import pytest
from PIL import Image
from prometheus_client.parser import text_string_to_metric_families
from standardwebhooks import Webhook

import maxgrad
from maxgrad.client import JobCanceled, JobFailed, NotFound, RequestRefused, WaitTimedOut
from maxgrad.exports import EXPORTS
from maxgrad.jobs.connection import connect
from maxgrad.jobs.signing_keys import webhook_secret
from maxgrad.settings import Settings
from rigs.pictures import write_classes
from rigs.processes import eventually
from tests.core.outgoing.web_server import web_server


def ids(result):
    return [item.id for item in result.teaching_set]


def test_a_dataset_goes_in_and_a_lesson_that_outlives_it_comes_out(service, folder):
    (folder / "red" / "broken.jpg").write_text("<html>not found</html>")
    http = httpx.Client(base_url=service.url, timeout=90)

    accepted = http.post("/teach", json={"dataset": {"uri": str(folder)}, "teacher": {"budget": 4}})
    assert accepted.status_code == 202
    job = http.get(accepted.headers["Location"], headers={"Prefer": "wait=60"}).json()
    shutil.rmtree(folder)

    assert (job["status"], job["attempts"], job["error"]) == ("succeeded", 1, None)
    assert job["created_at"] < job["started_at"] < job["finished_at"] < job["expires_at"]
    assert job["progress"]["done"] == job["progress"]["total"] > 0
    result = job["result"]
    assert [item["rank"] for item in result["teaching_set"]] == [1, 2, 3, 4]
    assert all(item["id"].startswith(item["label"]) for item in result["teaching_set"])
    assert result["dataset"]["classes"] == {"blue": 5, "red": 5}
    assert [item["id"] for item in result["dataset"]["skipped"]["items"]] == ["red/broken.jpg"]
    assert result["evaluation"]["students"] == "simulated"
    assert len(result["quiz"]) == 2
    for item in result["teaching_set"] + result["quiz"]:
        red, _, blue = Image.open(http.get(item["image_url"])).convert("RGB").getpixel((16, 16))
        assert item["label"] == ("red" if red > blue else "blue")

    files = {name: http.get(f"/jobs/{job['id']}/export?format={name}") for name in EXPORTS}
    assert {name: file.status_code for name, file in files.items()} == dict.fromkeys(EXPORTS, 200)
    rows = list(csv.DictReader(io.StringIO(files["csv"].content.decode("utf-8-sig"))))
    assert [row["id"] for row in rows][:4] == [item["id"] for item in result["teaching_set"]]
    assert Image.open(files["sheet"]).format == "PNG"


def test_a_path_an_upload_and_inline_items_give_the_same_set(client, folder):
    items = [
        {"uri": str(path), "label": path.parent.name, "id": f"{path.parent.name}/{path.name}"}
        for path in folder.glob("*/*")
    ]
    table = folder / "labels.csv"
    on_server = client.teach(folder, upload=False, budget=4)
    uploaded = client.teach(folder, budget=4)
    table.write_text("image,label\n" + "".join(f"{i['id']},{i['label']}\n" for i in items))

    assert ids(on_server) == ids(uploaded)
    assert ids(on_server) == ids(client.teach({"items": items}, budget=4))
    assert ids(on_server) == ids(client.teach(table, budget=4))


def test_a_person_can_strike_and_require_images_and_select_again(service, client, folder):
    first = client.wait(client.submit(folder, budget=4).id)
    struck, required = first.result.teaching_set[0].id, first.result.quiz[0].id

    revision = {"exclude": [struck], "include": [required]}
    job_id = httpx.post(f"{service.url}/jobs/{first.id}/revise", json=revision).json()["id"]
    result = client.wait(job_id).result

    assert (ids(result)[0], len(ids(result))) == (required, 4)
    assert struck not in ids(result)
    assert required not in [item.id for item in result.quiz]


@pytest.mark.parametrize(
    ("classes", "options", "code", "words"),
    [
        (("red",), {}, "one_class", "one class"),
        ((), {}, "no_images", "no images"),
        (("red", "blue"), {"budget": 9}, "budget_too_large", "8"),
    ],
)
def test_a_dataset_that_cannot_be_taught_fails_once_with_its_cause(
    service, client, classes, options, code, words
):
    folder = write_classes(service.data_root / code, classes=classes)
    folder.mkdir(exist_ok=True)

    with pytest.raises(JobFailed) as caught:
        client.teach(folder, upload=False, **options)

    assert (caught.value.code, caught.value.job.attempts) == (code, 1)
    assert words in caught.value.detail.lower()


def test_the_client_raises_a_type_for_each_kind_of_fault(client, held_download):
    with pytest.raises(RequestRefused, match="outside the data roots"):
        client.submit("/no/such/folder")
    job_id = client.submit(held_download.url).id
    with pytest.raises(WaitTimedOut):
        client.wait(job_id, timeout=0.1)
    client.cancel(job_id)
    with pytest.raises(JobCanceled):
        client.wait(job_id)
    assert job_id in [job.id for job in client.jobs("canceled")]
    client.delete(job_id)
    with pytest.raises(NotFound):
        client.job(job_id)


def test_progress_is_live_and_a_time_limit_ends_a_job(client, held_download):
    seen = []
    with pytest.raises(JobFailed) as caught:
        client.teach(
            held_download.url, time_limit_seconds=2.5, progress=lambda *step: seen.append(step)
        )

    assert caught.value.code == "time_limit"
    assert "reading" in [stage for stage, _, _ in seen]


def test_a_callback_arrives_while_the_worker_is_busy(service, client, held_download):
    settings = Settings(home=service.home)
    busy = client.submit(held_download.url).id
    eventually(lambda: held_download.requests)

    with web_server({"/hook": b""}) as receiver:
        job_id = client.submit("demo:moths", callback_url=f"{receiver.url}/hook").id
        client.cancel(job_id)
        [(_, headers, body)] = eventually(lambda: receiver.requests)

    secret = webhook_secret(connect(settings, 10), settings)
    assert Webhook(secret).verify(body, dict(headers))["id"] == job_id
    assert client.cancel(busy).status == "canceled"


def test_credentials_in_a_url_reach_no_log_result_or_error(service, client, held_download):
    held_download.release.set()
    url = held_download.url.replace("://", "://me:hunter2@") + "?token=hunter2"

    good = client.wait(client.submit(url, callback_url=url.replace("set.zip", "none")).id)
    with pytest.raises(JobFailed) as caught:
        client.teach(url.replace("set.zip", "gone.zip"))

    assert "token=hunter2" in held_download.requests[0][0]
    shown = good.model_dump_json() + caught.value.job.model_dump_json() + service.log.read_text()
    assert "hunter2" not in shown
    client.delete(good.id)


def test_every_log_line_is_json_and_a_job_can_be_followed_by_its_request(service, client, folder):
    body, headers = {"dataset": {"uri": str(folder)}}, {"X-Request-ID": "trace-7"}
    accepted = httpx.post(f"{service.url}/teach", json=body, headers=headers)
    job_id = client.wait(accepted.json()["id"]).id

    lines = [json.loads(line) for line in service.log.read_text().splitlines()]
    ours = [line for line in lines if line.get("request_id") == "trace-7"]
    assert accepted.headers["X-Request-ID"] == "trace-7"
    assert {"job accepted", "task succeeded"} <= {
        line["message"] for line in ours if line.get("job_id") == job_id
    }
    assert [line for line in lines if line["level"] == "ERROR"] == []


def test_metrics_add_up_over_gunicorns_workers(service):
    def counted():
        families = text_string_to_metric_families(httpx.get(f"{service.url}/metrics").text)
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name == "maxgrad_http_requests_total" and sample.labels["route"] == "/healthz"
        )

    before, processes = counted(), service.children("api")[0].children()
    with httpx.Client(headers={"Connection": "close"}) as http:
        for frozen in processes:  # so that each of the two surely answers some
            frozen.suspend()
            try:
                for _ in range(5):
                    http.get(f"{service.url}/healthz")
            finally:
                frozen.resume()

    assert len(processes) == 2
    assert [counted() - before for _ in range(3)] == [10] * 3


def test_only_the_model_process_loads_torch(service, client, folder):
    job_id = client.wait(client.submit(folder).id).id
    for name in EXPORTS:
        client.export(job_id, name)

    with_torch = [
        " ".join(process.cmdline())
        for process in [service.process, *service.process.children(recursive=True)]
        if any("libtorch" in region.path for region in process.memory_maps())
    ]
    assert ["model_process" in command for command in with_torch] == [True]


def test_the_library_and_the_service_choose_the_same_set(client, folder):
    assert ids(maxgrad.teach(folder, budget=6)) == ids(client.teach(folder, budget=6))
