"""What an orchestrator and a monitor ask. None needs a key, and none shows a caller's data."""

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_LATEST

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import Health
from maxgrad.jobs.connection import check_writable
from maxgrad_service.backend import Backend
from maxgrad_service.metrics import Metrics
from maxgrad_service.responses import as_json


def health_routes(backend: Backend, metrics: Metrics) -> Blueprint:
    routes = Blueprint("health", __name__)

    @routes.get("/healthz")
    def alive() -> Response:
        return as_json(Health())

    @routes.get("/readyz")
    def ready() -> Response:
        check_writable(backend.redis)  # first: a full Redis also refuses the workers' heartbeats
        if not backend.leases.live_workers():
            detail = "No worker has its model loaded. Start 'maxgrad worker', or read its log."
            raise MaxgradError(Code.NO_WORKER, detail)
        return as_json(Health())

    @routes.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.render(), content_type=CONTENT_TYPE_LATEST)

    return routes
