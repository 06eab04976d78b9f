"""The Flask app."""

import re
from functools import partial

from flask import Flask, request
from flask_cors import CORS

from maxgrad.settings import Settings, load_settings
from maxgrad_service.backend import Backend
from maxgrad_service.filters import KnownFilters
from maxgrad_service.gate import Gate
from maxgrad_service.metrics import Metrics
from maxgrad_service.observing import JOB_ID, ROUTE, observed
from maxgrad_service.problems import respond_with_problem
from maxgrad_service.routes.courses import course_routes
from maxgrad_service.routes.health import health_routes
from maxgrad_service.routes.job_images import job_image_routes
from maxgrad_service.routes.jobs import job_routes
from maxgrad_service.routes.learn import learn_routes
from maxgrad_service.routes.learners import learner_routes
from maxgrad_service.routes.links import link_routes
from maxgrad_service.routes.lti import lti_routes
from maxgrad_service.routes.lti_platforms import platform_routes
from maxgrad_service.routes.messages import message_routes
from maxgrad_service.routes.pages import page_routes
from maxgrad_service.routes.results import result_routes
from maxgrad_service.routes.review import review_routes
from maxgrad_service.routes.roster import roster_routes
from maxgrad_service.routes.sessions import session_routes
from maxgrad_service.routes.uploads import upload_routes
from maxgrad_service.routes.versions import version_routes
from maxgrad_service.routes.work import work_routes
from maxgrad_service.spec import PATHS

_ROUTES = (
    job_routes,
    result_routes,
    review_routes,
    job_image_routes,
    upload_routes,
    course_routes,
    version_routes,
    link_routes,
    learner_routes,
    roster_routes,
    session_routes,
    learn_routes,
    message_routes,
    platform_routes,
    lti_routes,
    work_routes,
)
_PROBES = ("/healthz", "/readyz")  # orchestrators ask these by whatever address the pod has
_EXPOSED = [
    "Location",
    "ETag",
    "Retry-After",
    "Preference-Applied",
    "Content-Disposition",
    "X-Request-ID",
]


def create_app(settings: Settings | None = None, *, chores: bool = False) -> Flask:
    """`chores` starts the courses' background thread, which runs as long as the process."""
    settings = settings or load_settings()
    backend, gate = Backend(settings), Gate(settings)
    metrics, filters = Metrics(backend), KnownFilters(PATHS)
    if chores:
        backend.courses.keep_doing_chores()

    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.extensions["backend"] = backend
    for routes in _ROUTES:
        app.register_blueprint(routes(backend, gate))
    app.register_blueprint(health_routes(backend, metrics))
    app.register_blueprint(page_routes())
    app.register_error_handler(Exception, partial(respond_with_problem, settings))

    @app.before_request
    def admit() -> None:
        current = request._get_current_object()  # type: ignore[attr-defined]
        if current.url_rule:
            current.environ[ROUTE] = current.url_rule.rule
            current.environ[JOB_ID] = current.view_args.get("job_id")
        if current.path not in _PROBES:
            gate.admit(current)
            filters.check(current)

    if settings.cors_origins:
        # Escaped here, because Flask-CORS would take "[::1]" for a regular expression.
        origins = [
            re.compile(".*" if origin == "*" else re.escape(origin) + "$")
            for origin in settings.cors_origins
        ]
        CORS(app, origins=origins, expose_headers=_EXPOSED, max_age=3600, always_send=False)
    app.wsgi_app = observed(app.wsgi_app, metrics)  # type: ignore[method-assign,assignment]
    return app
