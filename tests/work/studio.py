"""A stand-in for Label Studio, with one project. `test_real_server.py` holds the real thing."""

import json
import operator
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count

from flask import Flask, request
from werkzeug.serving import make_server

LEGACY, PERSONAL, ACCESS = "legacy-secret", "personal.secret.token", "access-secret"


def choice(*names):
    return [{"from_name": "kind", "type": "choices", "value": {"choices": list(names)}}]


class Studio:
    def __init__(self, root, classes):
        self.root, self.url, self.classes = root, f"{root}/projects/7", classes
        self.tasks, self.files, self.served, self.is_down = {}, {}, [], False
        self.settings = {"sampling": "Sequential sampling", "label_config": '<Image value="$pic"/>'}
        self._ids, self._now = count(1), datetime.now(UTC) - timedelta(hours=1)

    def now(self):
        self._now += timedelta(milliseconds=1)
        return f"{self._now:%Y-%m-%dT%H:%M:%S.%fZ}"

    def add_task(self, data=None, truth=None, **more):
        id = next(self._ids)
        self.tasks[id] = {"id": id, "data": data or {}, "annotations": [], **more}
        self.touch(id)
        if truth:
            self.annotate(id, "owner@example.org", truth, ground_truth=True)
        return id

    def annotate(self, task, email, *names, **more):
        times = dict.fromkeys(("created_at", "updated_at"), self.now())
        annotation = {"id": next(self._ids), "result": choice(*names), **times, **more}
        self.tasks[task]["annotations"].append(annotation | {"created_username": f" {email}, 1"})
        self.touch(task)
        return self.tasks[task]["annotations"][-1]

    def touch(self, task):
        self.tasks[task]["updated_at"] = self.now()


def _app(studio):
    app = Flask(__name__)

    @app.before_request
    def admit():
        if studio.is_down:
            return "Bad gateway", 502
        if request.path == "/api/token/refresh/":
            return {"access": ACCESS} if request.json["refresh"] == PERSONAL else ({}, 401)
        if request.headers.get("Authorization") not in (f"Token {LEGACY}", f"Bearer {ACCESS}"):
            return {"detail": f"Invalid token {request.headers.get('Authorization')}"}, 401
        return None

    @app.route("/api/projects/7/", methods=["GET", "PATCH"])
    def project():
        studio.settings |= request.get_json(silent=True) or {}
        inputs = [{"type": "Image", "value": "pic"}]
        control = {"type": "Choices", "labels": studio.classes, "inputs": inputs}
        return {"title": "Moths", "parsed_label_config": {"kind": control}, **studio.settings}

    @app.get("/api/tasks/")
    def tasks():
        query, found = json.loads(request.args["query"]), list(studio.tasks.values())
        if "selectedItems" in query:
            found = [it for it in found if it["id"] in query["selectedItems"]["included"]]
        for item in query.get("filters", {}).get("items", ()):
            column = operator.itemgetter(item["filter"].rpartition(":")[2])
            found = [it for it in found if column(it) > item["value"]]
        page = found[: request.args.get("page_size", type=int)]
        if "annotations" in request.args["include"]:
            studio.served += [it["id"] for it in page]
        return {"tasks": page, "total": len(found)}

    @app.post("/api/tasks/")
    def add_task():
        return {"id": studio.add_task(**request.json)}

    @app.post("/api/projects/7/import")
    def upload():
        [file] = request.files.values()
        studio.files[f"upload/7/{file.filename}"] = file.read()
        return {"file_upload_ids": [len(studio.files) - 1]}

    @app.get("/api/import/file-upload/<int:number>")
    def uploaded(number):
        return {"file": list(studio.files)[number]}

    @app.get("/data/<path:name>")
    def file(name):
        return studio.files[request.args.get("d", name)]

    app.register_error_handler(404, lambda _: ({"detail": "Not found."}, 404))
    return app


@contextmanager
def running_studio(classes):
    server = make_server("127.0.0.1", 0, None, threaded=True)
    studio = Studio(f"http://127.0.0.1:{server.port}", classes)
    server.app = _app(studio)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield studio
    finally:
        server.shutdown()
