"""The OpenAPI description of `health`."""

from maxgrad.contract.job import Health
from maxgrad_service.openapi import answer, holding, operation

_HEALTHY = {200: answer("Yes.", holding(Health))}
_METRICS = {200: answer("Prometheus's text format.", {"text/plain": {}})}

PATHS = {
    "/healthz": {"get": operation("alive", "Is the API alive?", _HEALTHY, security=[])},
    "/readyz": {
        "get": operation("ready", "Are Redis and a worker there?", _HEALTHY, 503, 507, security=[])
    },
    "/metrics": {"get": operation("metrics", "Read the metrics", _METRICS, 403, security=[])},
}
