"""A finished job's pictures and exports."""

import mimetypes
import re

from flask import Blueprint, Response, request

from maxgrad.bundle import IMAGE_FOLDER
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.exports import EXPORTS, export
from maxgrad_service.backend import Backend
from maxgrad_service.gate import Gate
from maxgrad_service.signing import LIFETIME_SECONDS

_IMAGE_NAME = re.compile(r"[0-9a-f]{1,64}\.[a-z]{3,4}")


def result_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("results", __name__)

    @routes.get("/jobs/<job_id>/images/<name>")
    def image(job_id: str, name: str) -> Response:
        if "signature" in request.args:
            expires = request.args.get("expires", "")
            backend.signer.verify(request.path, expires, request.args["signature"])
            job = backend.find(job_id, owner=None).record
        else:
            job = backend.find(job_id, gate.owner(request)).record
        try:
            if job.bundle is None or not _IMAGE_NAME.fullmatch(name):
                raise FileNotFoundError
            content = backend.store.read(f"{job.bundle}/{IMAGE_FOLDER}/{name}")
        except FileNotFoundError:
            detail = "This job has no such image. Use an 'image_url' from its result."
            raise MaxgradError(Code.UNKNOWN_IMAGE, detail, 404) from None
        response = Response(content, content_type=mimetypes.guess_type(name)[0])
        response.headers["Cache-Control"] = f"private, max-age={LIFETIME_SECONDS}, immutable"
        return response

    @routes.get("/jobs/<job_id>/export")
    def download(job_id: str) -> Response:
        job = backend.find(job_id, gate.owner(request)).record
        name = request.args.get("format", "")
        if name not in EXPORTS:
            raise MaxgradError(
                Code.UNKNOWN_FORMAT, f"'format' must be one of {', '.join(EXPORTS)}."
            )
        response = Response(export(backend.bundle(job), name), mimetype=EXPORTS[name].media_type)
        response.headers.set("Content-Disposition", "attachment", filename=EXPORTS[name].filename)
        return response

    return routes
