"""An owner's learning platforms: connecting, editing and removing them."""

from datetime import UTC, datetime, timedelta

from flask import Blueprint, Response, request

from maxgrad.contract.lti import (
    PlatformChange,
    PlatformList,
    PlatformRequest,
    RegistrationLink,
    ToolUrls,
)
from maxgrad.courses.lti.registration_links import LINK_SECONDS, new_link
from maxgrad_service.backend import Backend
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.courses.addresses import origin, reach_warnings
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json


def tool_urls(origin: str) -> ToolUrls:
    return ToolUrls(
        login_url=f"{origin}/lti/login",
        launch_url=f"{origin}/lti/launch",
        keys_url=f"{origin}/lti/keys",
    )


def platform_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("platforms", __name__)
    access, platforms = CourseAccess(backend, gate), backend.courses.platforms
    settings = backend.settings

    @routes.post("/lti/registration-links")
    def registration_link() -> Response:
        owner = access.owner(request)
        url = f"{origin(request, settings)}/lti/register/{new_link(backend.redis, owner)}"
        expires_at = datetime.now(UTC) + timedelta(seconds=LINK_SECONDS)
        warnings = reach_warnings(request, settings)
        return as_json(RegistrationLink(url=url, expires_at=expires_at, warnings=warnings), 201)

    @routes.post("/lti/platforms")
    def add() -> Response:
        owner = access.owner(request)
        body = exchange.small_body(request, PlatformRequest, settings)
        return as_json(platforms.add(owner, body), 201)

    @routes.get("/lti/platforms")
    def listing() -> Response:
        found = platforms.of_owner(access.owner(request))
        return as_json(PlatformList(platforms=found, tool=tool_urls(origin(request, settings))))

    @routes.patch("/lti/platforms/<platform_id>")
    def change(platform_id: str) -> Response:
        owner = access.owner(request)
        body = exchange.small_body(request, PlatformChange, settings)
        return as_json(platforms.change(owner, platform_id, body))

    @routes.delete("/lti/platforms/<platform_id>")
    def remove(platform_id: str) -> Response:
        platforms.remove(access.owner(request), platform_id)
        return Response(status=204)

    return routes
