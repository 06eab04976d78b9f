"""Files that callers send ahead of a job."""

from flask import Blueprint, Response, request

from maxgrad.contract.job import UploadPage
from maxgrad.jobs import keys
from maxgrad.jobs.connection import redis_time
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import UploadedFile
from maxgrad_service.gate import Gate
from maxgrad_service.paging import read_page
from maxgrad_service.responses import as_json


def upload_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("uploads", __name__)
    uploads = backend.uploads

    @routes.post("/uploads")
    def add() -> Response:
        owner, file = gate.owner(request), UploadedFile(request, backend.settings)
        backend.stored.check(owner, request.content_length or 0)
        upload_id = uploads.receive(owner, file.chunks())
        now = redis_time(backend.redis)
        expires_at = now + backend.settings.retention_seconds
        response = as_json(uploads.publish(owner, upload_id, file.name, now, expires_at), 201)
        response.location = backend.settings.link(f"/uploads/{upload_id}")
        return response

    @routes.get("/uploads")
    def page() -> Response:
        listing = keys.upload_listing(gate.owner(request))
        found, next_cursor = read_page(request, backend.redis, listing, uploads.get)
        return as_json(UploadPage(uploads=found, next_cursor=next_cursor))

    @routes.delete("/uploads/<upload_id>")
    def delete(upload_id: str) -> Response:
        owner = gate.owner(request)
        uploads.delete(owner, upload_id.removeprefix("upload:"))
        return Response(status=204)

    return routes
