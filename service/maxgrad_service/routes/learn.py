"""What anyone with a link can reach: the learner's page, starting, and coming back."""

from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

from maxgrad.contract.codes import Code
from maxgrad.contract.course_session import JoinRequest, ReturnRequest, Welcome
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.links import LinkRecord
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.records import SESSION_ID_LENGTH
from maxgrad.settings import Settings
from maxgrad_service.backend import Backend
from maxgrad_service.courses import exchange
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json
from maxgrad_service.routes.pages import CONTENT_SECURITY_POLICY

_PAGE = Path(__file__).parents[1] / "learn_page"


def learn_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("learn", __name__)
    courses, settings = backend.courses, backend.settings

    def open_link(
        link_id: str, *, even_if_revoked: bool = False
    ) -> tuple[LinkRecord, CourseRecord]:
        courses.machines.check()
        link = courses.links.find(link_id, "learner")
        if not even_if_revoked:
            link.check_live()
        courses.links.count_request(link, request.remote_addr or "")
        course = courses.catalog.find(link.course)
        course.check_open()
        return link, course

    @routes.get("/learn/<link_id>")
    def page(link_id: str) -> Response:
        platform: list[str] = []
        try:
            if len(link_id) == SESSION_ID_LENGTH:
                courses.machines.check()
                platform = courses.platforms.origins_framing(link_id)
                courses.sessions.find(link_id)[0].course.check_open()
            else:
                open_link(link_id)
        except MaxgradError as refusal:
            if "text/html" not in request.headers.get("Accept", ""):
                raise
            return learner_page(settings, platform, refusal.status)  # it shows the reason
        return learner_page(settings, platform)

    @routes.get("/learn/page/<name>")
    def page_file(name: str) -> Response:
        return send_from_directory(_PAGE, name)

    @routes.get("/learn/<link_id>/course")
    def welcome(link_id: str) -> Response:
        link, course = open_link(link_id)
        study = course.rules.study
        consent = study.consent if study else None
        return as_json(
            Welcome(
                course=course.id,
                title=course.guide.title,
                is_study=bool(study),
                consent=consent,
                language=link.language,
            )
        )

    @routes.post("/learn/<link_id>/sessions")
    def join(link_id: str) -> Response:
        link, course = open_link(link_id)
        body = exchange.optional_body(request, JoinRequest, settings)
        if 0 < len(request.headers.get("Idempotency-Key", "")) < exchange.SHORTEST_LINK_KEY:
            detail = "On a shared link the Idempotency-Key must be hard to guess. Send a UUID."
            raise MaxgradError(Code.INVALID_REQUEST, detail)
        opened = courses.enrolment.join(course, link, body, exchange.idempotency_of(request, body))
        return exchange.respond_with_opened(request, opened, settings, is_owner=False)

    @routes.post("/learn/<link_id>/return")
    def come_back(link_id: str) -> Response:
        _, course = open_link(link_id, even_if_revoked=True)
        code = exchange.small_body(request, ReturnRequest, settings).code
        opened = courses.enrolment.come_back(course, code)
        return exchange.respond_with_opened(request, opened, settings, is_owner=False)

    return routes


def learner_page(settings: Settings, platform: list[str], status: int = 200) -> Response:
    """`platform` has the origins of the learning platform that launched the learner, if one did."""
    framing = "frame-ancestors " + (" ".join(settings.frame_ancestors + platform) or "'none'")
    policy = CONTENT_SECURITY_POLICY.replace("frame-ancestors 'none'", framing)
    content = (_PAGE / "index.html").read_bytes()
    return Response(content, status, {"Content-Security-Policy": policy}, mimetype="text/html")
