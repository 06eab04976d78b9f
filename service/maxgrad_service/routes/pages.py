"""The web page, the lesson player, the spec and its browser. All are files without secrets."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

from maxgrad.player.catalogues import catalogues_module
from maxgrad.player.packing import folder_of
from maxgrad_service.spec import spec_yaml

_HERE = Path(__file__).parents[1]
_PAGE, _DOCS = _HERE / "static", _HERE / "docs_page"
_SWAGGER = Path(str(files("flask_openapi_swagger") / "templates" / "swagger"))

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def page_routes() -> Blueprint:
    routes = Blueprint("pages", __name__)
    spec = cache(spec_yaml)

    @routes.get("/")
    def home() -> Response:
        return send_from_directory(_PAGE, "index.html")

    @routes.get("/static/<path:name>")
    def page_file(name: str) -> Response:
        return send_from_directory(_PAGE, name)

    @routes.get("/player/catalogues.js")
    def player_words() -> Response:
        response = Response(catalogues_module(), mimetype="text/javascript")
        response.cache_control.no_cache = True
        response.add_etag()
        response.make_conditional(request)
        return response

    @routes.get("/player/<path:name>")
    def player_file(name: str) -> Response:
        return send_from_directory(folder_of(name), name)

    @routes.get("/openapi.yaml")
    def openapi() -> Response:
        return Response(spec(), mimetype="application/yaml")

    @routes.get("/docs")
    def docs() -> Response:
        response = send_from_directory(_DOCS, "index.html")
        response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY.replace(
            "style-src",
            "style-src 'unsafe-inline'",  # Swagger UI styles its elements inline
        )
        return response

    @routes.get("/docs/<path:name>")
    def docs_file(name: str) -> Response:
        return send_from_directory(_DOCS if name == "start.js" else _SWAGGER, name)

    return routes
