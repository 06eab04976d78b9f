"""What a learning platform and its users' browsers call: registration, login and launch."""

from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Response, jsonify, redirect, request, send_from_directory

from maxgrad.contract.codes import Code
from maxgrad.contract.course import CourseStatus
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.lti.launches import Launch, cohort_of, launched_course, open_session
from maxgrad.courses.lti.pylti import registering
from maxgrad.courses.lti.pylti.identity import public_keys
from maxgrad.courses.lti.pylti.launching import CourseChoice, log_in, verify_launch
from maxgrad.courses.lti.registration_links import using_link
from maxgrad.courses.lti.roles import Role
from maxgrad.courses.results.learner_views import learner_view
from maxgrad_service import lti_pages
from maxgrad_service.backend import Backend
from maxgrad_service.courses.addresses import origin
from maxgrad_service.gate import Gate
from maxgrad_service.problems import respond_with_problem
from maxgrad_service.routes.lti_platforms import tool_urls

MOST_COURSES_OFFERED = 200
_LONGEST_FORM_BYTES = 256 * 1024
_COOKIE_TRIAL = "maxgrad-cookie-trial"
_NOT_IN_THE_CLASS = (
    "You are neither a learner nor an instructor in this class, so nothing is recorded for you. "
    "To take the course, open it in a student's role."
)


class _Offer(NamedTuple):
    title: str
    classes: int
    published: str
    answer: str


def lti_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("lti", __name__)
    courses, settings = backend.courses, backend.settings
    platforms = courses.platforms

    def here() -> str:
        return origin(request, settings)

    @routes.before_request
    def admit() -> None:
        courses.machines.check()
        request.max_content_length = _LONGEST_FORM_BYTES

    @routes.errorhandler(MaxgradError)
    def refuse(error: MaxgradError) -> Response:
        if "text/html" not in request.headers.get("Accept", ""):
            return respond_with_problem(settings, error)
        title = "This could not be opened"
        return lti_pages.render("page", title, here(), error.status, text=error.detail)

    @routes.get("/lti/keys")
    def keys() -> Response:
        return jsonify(public_keys(courses.secrets))

    @routes.get("/lti/register/<secret>")
    def register(secret: str) -> Response:
        if not (configuration := request.args.get("openid_configuration")):
            detail = "This link is for a learning platform. Paste it where that adds an LTI tool."
            raise MaxgradError(Code.INVALID_REQUEST, detail)
        token = request.args.get("registration_token")
        with using_link(backend.redis, secret) as owner:
            found = registering.register(configuration, token, tool_urls(here()), settings)
            platforms.add(owner, found)
        return lti_pages.render("registered", "maxgrad is connected", here())

    @routes.route("/lti/login", methods=["GET", "POST"])
    def login() -> Any:
        is_framed = request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame")
        if is_framed and _COOKIE_TRIAL not in request.cookies:
            return _try_a_cookie(here())
        return log_in(platforms, tool_urls(here()).launch_url)

    @routes.post("/lti/launch")
    def launch() -> Any:
        launch, choice = verify_launch(platforms, tool_urls(here()).launch_url)
        if choice:
            return offer_courses(launch, choice)
        if launch.role is Role.INSTRUCTOR:
            return show_class(launch)
        if launch.role is not Role.LEARNER:
            title = _title(launched_course(courses, launch))
            return lti_pages.render("page", title, here(), text=_NOT_IN_THE_CLASS)
        return redirect(open_session(courses, launch).history.personal_url(here()), 303)

    @routes.get("/lti/page/<name>")
    def page_file(name: str) -> Response:
        return send_from_directory(lti_pages.FOLDER / "static", name)

    def offer_courses(launch: Launch, choice: CourseChoice) -> Response:
        if launch.role not in (Role.INSTRUCTOR, Role.ADMINISTRATOR):
            raise MaxgradError(Code.LAUNCH_REFUSED, "Only an instructor can choose a course.")
        offers = [
            _Offer(
                _title(course),
                len(course.classes),
                f"{datetime.fromtimestamp(course.created_at, UTC):%Y-%m-%d}",
                choice.signed_answer(course.id, _title(course), tool_urls(here()).launch_url),
            )
            for course in courses.catalog.page(launch.owner, MOST_COURSES_OFFERED)[0]
            if course.status is CourseStatus.READY and not course.rules.study
        ]
        values = {"offers": offers, "return_url": choice.return_url}
        return lti_pages.render("choose", "Choose a course", here(), 200, **values)

    def show_class(launch: Launch) -> Response:
        course = launched_course(courses, launch)
        histories = courses.roster.everyone(course, cohort=cohort_of(courses, course, launch))
        learners = [learner_view(history, here()) for history in histories]
        values = {"launch": launch, "learners": learners, "classes": len(course.classes)}
        return lti_pages.render("roster", _title(course), here(), 200, **values)

    return routes


def _title(course: CourseRecord) -> str:
    more = ", …" if len(course.classes) > 3 else ""
    return course.guide.title or ", ".join(course.classes[:3]) + more or "A course"


def _try_a_cookie(origin: str) -> Any:
    """Before the platform spends its one-time hint, learn whether this frame keeps cookies."""
    sent = {name: value for name, value in request.values.items() if name != _COOKIE_TRIAL}
    url = f"{origin}/lti/login?{urlencode(sent)}"
    if _COOKIE_TRIAL in request.args:
        return lti_pages.render("new-window", "Open the course", origin, url=url)
    response = redirect(f"{url}&{_COOKIE_TRIAL}=1", 303)
    # The same attributes as the library gives the login's own cookie.
    secure: dict[str, Any] = {"secure": True, "samesite": "None", "partitioned": True}
    attributes = secure if origin.startswith("https://") else {}
    response.set_cookie(_COOKIE_TRIAL, "1", max_age=60, httponly=True, **attributes)
    return response
