"""An app with an owner and scripted learners, on made-up banks."""

import csv
import io

from rigs.banks import made_up_bank, put_bank
from rigs.service import Rig, key

OWNER, STRANGER = key("ours"), key("theirs")


def right(label, classes):
    return label


def wrong(label, classes):
    return classes[classes.index(label) - 1]


class School(Rig):
    def __init__(self, folder, redis_url, **settings):
        settings = {
            "api_keys": ["us:ours", "them:theirs"],
            "fetch_hosts": ["127.0.0.1"],
            **settings,
        }
        super().__init__(folder, redis_url, **settings)
        self.owner = self.app.test_client()
        self.owner.environ_base["HTTP_AUTHORIZATION"] = OWNER["Authorization"]
        self.courses = self.app.extensions["backend"].courses

    def close(self):
        self.courses.database.close()

    def finished_job(self):
        return self.succeed(self.submit(headers=OWNER))

    def publish(self, bank=None, **fields):
        """The ready course. `bank` holds arguments for `made_up_bank`."""
        body = {"tutor": "fixed", "exam": {"size": 6}, **fields}
        body["job"] = body.get("job") or self.finished_job()
        accepted = self.owner.post("/courses", json=body)
        assert accepted.status_code == 202, accepted.json
        arms = (accepted.json["study"] or {}).get("arms", [])
        jobs = {body["job"], *(arm["job"] for arm in arms)}
        made = made_up_bank(jobs=jobs, **{"practice": 6, "exam": 6, **(bank or {})})
        put_bank(self.backend.store, accepted.json["id"], made)
        return self.owner.get(accepted.location).json

    def start(self, course, learner="ana", **fields):
        response = self.owner.post(
            f"/courses/{course['id']}/sessions", json={"learner": learner, **fields}
        )
        assert response.status_code == 201, response.json
        return Learner(self, response.json)

    def enrol(self, course, learner="ana", **fields):
        """The learner, at the session that their personal link leads to."""
        body = {"learners": [{"learner": learner, **fields}]}
        response = self.owner.post(f"/courses/{course['id']}/learners", json=body)
        assert response.status_code == 200, response.json
        return self.follow(response.json["learners"][0]["url"])

    def follow(self, url):
        session, token = url.rpartition("/")[2].split("#token=")
        return Learner(self, {"id": session, "token": token}).next(None)

    def change(self, course, learner, **fields):
        response = self.owner.patch(f"/courses/{course['id']}/learners/{learner}", json=fields)
        assert response.status_code == 200, response.json
        return response.json

    def link(self, course, **fields):
        return "/learn/" + self.owner.post(f"/courses/{course['id']}/links", json=fields).json["id"]

    def join(self, link, **fields):
        response = self.app.test_client().post(f"{link}/sessions", json=fields)
        assert response.status_code == 201, response.json
        return Learner(self, response.json)

    def read(self, course, part):
        response = self.owner.get(f"/courses/{course['id']}/{part}")
        assert response.status_code == 200, response.json
        return response.json

    def table(self, course, format):
        content = self.owner.get(f"/courses/{course['id']}/export?format={format}").data
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


class Learner:
    """Holds one session's token. It learns each image's class by asking as the owner."""

    def __init__(self, school, opened):
        self.school, self.opened, self.session = school, opened, opened
        self.path = f"/sessions/{opened['id']}"
        self.http = school.app.test_client()
        self.http.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {opened['token']}"
        self.asked = []

    def read(self, part=""):
        return self.http.get(self.path + part).json

    def image_id(self):
        return self.school.owner.get(self.path).json["step"]["id"]

    def send(self, step, answer, **more):
        return self.http.post(f"{self.path}/answers", json={"step": step, "answer": answer, **more})

    def answer(self, choose=right):
        self.asked.append(self.image_id())
        chosen = choose(self.asked[-1].partition("/")[0], self.session["classes"])
        response = self.send(self.session["step"]["number"], chosen, milliseconds=1500)
        assert response.status_code == 200, response.json
        self.session = response.json["session"]
        return response.json

    def go_to(self, phase, choose=right):
        while self.session["phase"] != phase:
            self.answer(choose)
        return self

    def finish(self, choose=right):
        return self.go_to("finished", choose)

    def next(self, kind):
        response = self.http.post(f"{self.path}/next", json={"kind": kind})
        assert response.status_code in (200, 201), response.json
        return Learner(self.school, response.json)
