"""Files that callers send ahead of a job."""

from datetime import UTC, datetime

from flask import Blueprint, Response, request

from maxgrad.contract.job import Upload
from maxgrad_service.answers import as_json
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import uploaded_file
from maxgrad_service.gate import Gate


def upload_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("uploads", __name__)

    @routes.post("/uploads")
    def add() -> Response:
        owner = gate.owner(request)
        upload_id, expiry = backend.uploads.add(owner, uploaded_file(request, backend.settings))
        upload = Upload(uri=f"upload:{upload_id}", expires_at=datetime.fromtimestamp(expiry, UTC))
        response = as_json(upload, 201)
        response.location = backend.settings.link(f"/uploads/{upload_id}")
        return response

    @routes.delete("/uploads/<upload_id>")
    def delete(upload_id: str) -> Response:
        backend.uploads.delete(gate.owner(request), upload_id.removeprefix("upload:"))
        return Response(status=204)

    return routes
