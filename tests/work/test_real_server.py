"""The whole loop on a real Label Studio server, with two scripted annotators."""

import io
import json
import os
import subprocess
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from maxgrad.client import Client
from maxgrad.datasets.demo import draw_moths
from rigs.label_studio_server import label_studio, sign_up  # noqa: F401
from rigs.processes import MAXGRAD, eventually
from tests.core.outgoing.web_server import web_server

pytestmark = [pytest.mark.heavy, pytest.mark.timeout(2400)]

ANA, BEN = "ana@example.org", "ben@example.org"


def result(name):
    return [
        {"from_name": "kind", "to_name": "moth", "type": "choices", "value": {"choices": [name]}}
    ]


def thumbnail(file):
    return np.asarray(Image.open(file).convert("RGB").resize((16, 16)), dtype=float).ravel()


class Moths:
    """A project of drawn moths, all but 20 of them annotated, and an eye that is never wrong."""

    def __init__(self, server, folder):
        draw_moths(folder, per_species=60)
        self.api, self.files = server.api, sorted(folder.glob("*/*.jpg"), key=lambda it: it.name)
        self.classes = sorted({file.parent.name for file in self.files})
        self._thumbnails = np.stack([thumbnail(file) for file in self.files])
        choices = "".join(f'<Choice value="{name}"/>' for name in self.classes)
        config = f'<View><Image name="moth" value="$image"/><Choices name="kind" toName="moth">{choices}</Choices></View>'  # noqa: E501
        self.id = self.api.post(
            "/api/projects/", json={"title": "Moths", "label_config": config}
        ).json()["id"]
        self.url = f"{server.url}/projects/{self.id}"
        for number, file in enumerate(self.files):
            upload = {"file": (f"moth-{number}.jpg", file.read_bytes())}
            made = self.api.post(
                f"/api/projects/{self.id}/import?return_task_ids=true", files=upload
            )
            if number >= 20:
                self.annotate(self.api, made.json()["task_ids"][0], file.parent.name)

    def annotate(self, who, task, name, **more):
        made = who.post(f"/api/tasks/{task}/annotations/", json={"result": result(name), **more})
        return made.raise_for_status().json()["id"]

    def class_of(self, content):
        distances = abs(self._thumbnails - thumbnail(io.BytesIO(content))).sum(1)
        return self.files[distances.argmin()].parent.name

    def work(self, who, confusing):
        """Answers all that the project offers. Returns (task, annotation, right class) for each."""
        done = []
        while (offered := who.get(f"/api/projects/{self.id}/next/")).status_code != 404:
            task = offered.json()
            assert task["data"]["image"].startswith(f"/data/upload/{self.id}/")
            name = self.class_of(who.get(task["data"]["image"]).raise_for_status().content)
            done.append(
                (task["id"], self.annotate(who, task["id"], confusing.get(name, name)), name)
            )
        return done


def take(client, moths, session):
    """Answers rightly to the end. Returns the classes that practice asked."""
    practised = Counter()
    while step := session.step:
        name = moths.files[int(step.id.rpartition("-")[2].removesuffix(".jpg"))].parent.name
        practised[name] += session.phase == "practice"
        session = client.answer(session.id, step.number, name).session
    assert session.result.passed
    return practised


def test_from_a_project_to_a_slip_and_back(label_studio, service, tmp_path):  # noqa: F811
    server, moths = label_studio, Moths(label_studio, tmp_path / "moths")
    personal = server.api.post("/api/token/").json()["token"]
    with Client(service.url) as client, web_server({"/hook": b""}) as platform:
        job = client.wait(client.submit(f"{moths.url}/data?tab=1", token=personal).id)
        assert job.result.dataset.images == len(moths.files) - 20
        course = client.publish(job.id, callback_url=f"{platform.url}/hook")
        for email in (ANA.upper(), BEN):
            take(client, moths, client.start_session(course.id, email))

        command = [*MAXGRAD, "push", "label-studio", course.id, "--server", service.url]
        command += ["--url", server.url, "--project", str(moths.id), "--gold", "30"]
        env = os.environ | {"LABEL_STUDIO_API_KEY": server.api_key}
        printed = subprocess.run(command, env=env, capture_output=True, text=True)
        assert "Added 30 gold tasks" in printed.stdout, printed.stderr

        def work_of(email, asked):
            return eventually(
                lambda: (it := client.learner(course.id, email).work) and it.asked == asked and it
            )

        def told(type):
            bodies = (json.loads(body) for _, _, body in platform.requests)
            return [body for body in bodies if body["type"] == type]

        first, second = moths.classes[:2]
        ana, ben = sign_up(server, ANA), sign_up(server, BEN)
        anas, bens = moths.work(ana, {}), moths.work(ben, {first: second, second: first})
        gold = {task for task, _, _ in bens}
        assert (len(anas), len(gold)) == (50, 30)
        assert {task for task, _, _ in anas[-30:]} != gold  # they were mixed in
        assert (work_of(ANA, 30).right, work_of(ANA, 30).slipped) == (30, False)
        [slipped] = eventually(lambda: told("learner.slipped"))
        assert (slipped["learner"], slipped["status"]) == (BEN, "passed")
        assert {it.label for it in work_of(BEN, 30).confused} == {first, second}

        session = slipped["url"].partition("#")[0].rpartition("/")[2]
        practised = take(client, moths, client.next_session(session, "full"))
        assert practised[first] + practised[second] > practised.total() / 2
        assert eventually(lambda: told("learner.recovered"))[0]["learner"] == BEN
        assert not work_of(BEN, 30).slipped

        # An edit, a deleted annotation, a deleted task, and ground truth on an ordinary task.
        edited, deleted, gone = [it for it in anas if it[0] in gold][:3]
        other = next(name for name in moths.classes if name != edited[2])
        ana.patch(f"/api/annotations/{edited[1]}/", json={"result": result(other)})
        server.api.delete(f"/api/annotations/{deleted[1]}/")
        server.api.delete(f"/api/tasks/{gone[0]}/")
        task, _, name = next(it for it in anas if it[0] not in gold)
        moths.annotate(server.api, task, name, ground_truth=True)
        eventually(lambda: work_of(ANA, 29).right == 28)

        shown = [client.watches(course.id), client.job(job.id), printed, service.log.read_text()]
        shown += [client.export(job.id, "zip"), client.export_course(course.id, "learners")]
        assert not any(token in str(shown) for token in (personal, server.api_key))
