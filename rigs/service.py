import io

from PIL import Image

from maxgrad.bundle import add_image, write_result
from maxgrad.contract.result import TeachResult
from maxgrad.jobs import transitions
from maxgrad.jobs.files import save_bundle
from maxgrad.settings import Settings
from maxgrad_service.app import create_app
from maxgrad_service.backend import Backend
from rigs.bundles import PROVENANCE

DEMO = {"dataset": {"uri": "demo:moths"}}


def key(secret):
    return {"Authorization": f"Bearer {secret}"}


def problem_of(response, status, code):
    """Checks that it is a problem document, and returns its detail."""
    assert (response.status_code, response.json["code"]) == (status, code), response.json
    assert response.content_type == "application/problem+json"
    assert response.json["status"] == status
    assert "Traceback" not in response.text
    return response.json["detail"]


class Rig:
    def __init__(self, folder, redis_url, **settings):
        self.folder, self.data = folder, folder / "data"
        self.data.mkdir(exist_ok=True)
        self.settings = Settings(
            home=folder / "home", redis_url=redis_url, data_roots=[str(self.data)], **settings
        )
        self.app = create_app(self.settings)
        self.http = self.app.test_client()
        self.backend = Backend(self.settings)
        self.repository = self.backend.repository

    def submit(self, body=DEMO, headers=None):
        response = self.http.post("/teach", json=body, headers=headers)
        assert response.status_code == 202, response.json
        return response.json["id"]

    def job(self, job_id, headers=None):
        return self.http.get(f"/jobs/{job_id}", headers=headers).json

    def claim(self, job_id, worker="worker"):
        ticket = self.repository.get(job_id).tickets(claimed=False)[0]
        self.repository.update(job_id, lambda job, now: transitions.claim(job, ticket, worker, now))
        return ticket

    def succeed(self, job_id, folder=None):
        ticket = self.claim(job_id)
        bundle = save_bundle(
            self.backend.store, ticket, folder or write_bundle(self.folder / job_id)
        )
        self.repository.update(job_id, lambda job, _: transitions.succeed(job, ticket, bundle, 1.0))
        return job_id

    def stored_files(self):
        return sorted(path for path in (self.folder / "home/store").rglob("*") if path.is_file())


def write_bundle(folder):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(picture, "PNG")
    url = add_image(folder, picture.getvalue(), ".png")
    image = {"id": "red/1.png", "label": "red", "uri": "red/1.png", "image_url": url}
    result = {
        "teaching_set": [{"rank": 1, **image}],
        "quiz": [],
        "dataset": {"format": "folders", "classes": {"red": 1, "blue": 1}, "images": 2},
        "evaluation": None,
        "provenance": PROVENANCE,
    }
    write_result(folder, TeachResult.model_validate(result))
    return folder
