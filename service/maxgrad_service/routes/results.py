"""A finished job's pictures and exports."""

import mimetypes
import re

from flask import Blueprint, Response, request

from maxgrad.bundle import IMAGE_FOLDER
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import PendingExport
from maxgrad.exports import FORMATS
from maxgrad.support.signed_urls import LIFETIME_SECONDS
from maxgrad_service.backend import Backend
from maxgrad_service.exporting import Exporter, download_name
from maxgrad_service.gate import Gate
from maxgrad_service.responses import POLL_AFTER_SECONDS, as_download, as_json
from maxgrad_service.waiting import asked_wait, asks_async

_IMAGE_NAME = re.compile(r"[0-9a-f]{1,64}\.[a-z]{3,4}")


def result_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("results", __name__)
    exporter = Exporter(backend)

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
        if name not in FORMATS:
            raise MaxgradError(
                Code.UNKNOWN_FORMAT, f"'format' must be one of {', '.join(FORMATS)}."
            )
        prefer = request.headers.get("Prefer")
        seconds = (asked_wait(prefer) or 0) if asks_async(prefer) else None
        file = exporter.open(job, name, seconds, request.args.get("language"))
        if file is None:
            response = as_json(PendingExport(), 202)
            response.location = backend.settings.link(request.full_path)
            response.headers["Retry-After"] = POLL_AFTER_SECONDS
            response.headers["Preference-Applied"] = "respond-async"
            return response
        response = as_download(file.chunks, FORMATS[name].media_type, download_name(job, name))
        response.content_length = file.size
        return response

    return routes
