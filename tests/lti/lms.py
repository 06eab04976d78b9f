"""A learning platform on loopback. Its protocol is lti1p3platform's, and not ours."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import escape
from urllib.parse import urlencode

import jwt
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from flask import Flask, redirect, request
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService
from werkzeug.serving import make_server

ROLES = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"


@dataclass(frozen=True)
class Visit:
    """Someone follows an activity. Without a course, it asks for deep linking."""

    user: str = "learner-1"
    name: str = "Learner 1"
    role: str = "Learner"
    context: str = "class-a"
    course: str = ""
    deployment: str = "deployment-1"
    lifetime: int = 300
    claims: dict = field(default_factory=dict)
    """They replace the library's own."""


def key_pair():
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(True, None).decode(), key.export_to_pem().decode()


class _Request(Request):
    def build_metadata(self, request):
        return {
            "method": request.method,
            "form_data": request.form,
            "get_data": request.args,
            "headers": request.headers,
            "json": request.get_json(force=True, silent=True),
        }


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    claims: dict

    def render_launch_form(self, launch):
        token = launch["id_token"]
        claims = jwt.decode(token, options={"verify_signature": False}) | self.claims
        key = self._platform_config.key
        launch["id_token"] = jwt.encode(claims, key, "RS256", jwt.get_unverified_header(token))
        return (
            f'<form method="post" action="{escape(launch["launch_url"])}">'
            f'<input type="hidden" name="state" value="{escape(launch["state"])}">'
            f'<input type="hidden" name="id_token" value="{launch["id_token"]}"></form>'
            "<script>document.forms[0].submit()</script>"
        )


class _Gradebook(AssignmentsGradesService):
    find_lineitems = find_lineitem = create_lineitem = None
    update_lineitem = delete_lineitem = get_results = None

    def update_score(self, line_item_id, score):
        self.platform_config.scores.append({"column": line_item_id, **score})
        return UpdateScoreStatus.SUCCESS


class Lms(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, url):
        private, public = key_pair()
        self.url, self.visits, self.scores, self.chosen, self.outages = url, [], [], [], 0
        self.key = load_pem_private_key(private.encode(), None)
        self.configuration, self.registered, self.audiences, self.refusal = {}, None, [], None
        self._registration = (
            Registration()
            .set_iss(url)
            .set_client_id("client-1")
            .set_platform_private_key(private)
            .set_platform_public_key(public)
        )

    def get_registration_by_params(self):
        return self._registration

    @property
    def details(self):
        """For registering by hand."""
        return {
            "issuer": self.url,
            "client_id": "client-1",
            "login_url": f"{self.url}/authorise",
            "token_url": f"{self.url}/token",
            "keys_url": f"{self.url}/keys",
            "deployment_ids": ["deployment-1"],
        }

    def add_tool(self, login_url, launch_url, keys_url):
        self._registration.set_oidc_login_url(login_url).set_tool_key_set_url(keys_url)
        self._registration.set_launch_url(launch_url).set_deeplink_launch_url(launch_url)

    def activity(self, **visit):
        """The URL that starts a launch."""
        self.visits.append(Visit(**visit))
        return f"{self.url}/activity/{len(self.visits) - 1}"

    def registration_query(self):
        return urlencode({"openid_configuration": f"{self.url}/openid", "registration_token": "t"})


def _app(lms):
    app = Flask(__name__)

    @app.get("/frame")
    def frame():
        return f'<iframe src="{escape(request.args["url"])}" width="900" height="700"></iframe>'

    @app.get("/activity/<int:number>")
    def activity(number):
        login = _Login(request, lms)
        login.set_lti_message_hint(str(number))
        return redirect(login.initiate_login(lms.visits[number].user))

    @app.get("/authorise")
    def authorise():
        visit = lms.visits[int(request.args["lti_message_hint"])]
        lms.get_registration().set_deployment_id(visit.deployment)
        launch = _Launch(_Request(request), lms).set_id_token_expiration(visit.lifetime)
        launch.claims = visit.claims
        launch.set_user_data(visit.user, [ROLES + visit.role], visit.name)
        launch.set_launch_context_claim(visit.context, context_title=visit.context)
        if visit.course:
            launch.set_resource_link_claim(f"{visit.context}-activity")
            launch.set_custom_parameters_claim({"course": visit.course})
            launch.set_ags(f"{lms.url}/columns", f"{lms.url}/columns/{visit.context}")
        else:
            launch.set_dl(f"{lms.url}/chosen", accept_types={"ltiResourceLink"})
        return launch.lti_launch()

    @app.post("/chosen")
    def chosen():
        lms.chosen += lms.validate_deeplinking_resp(request.form)
        return "Added"

    @app.post("/columns/<column>/scores")
    def score(column):
        if lms.outages:
            lms.outages -= 1
            return "", 503
        if refusal := lms.refusal:
            lms.refusal = None
            return refusal, 400
        service = _Gradebook(_Request(request), lms, f"{lms.url}/columns")
        return "", service.handle_resp(service.handle_update_score, line_item_id=column).code

    app.get("/keys", endpoint="keys")(lambda: lms.get_jwks())

    @app.post("/token")
    def token():
        claims = jwt.decode(request.form["client_assertion"], options={"verify_signature": False})
        lms.audiences.append(claims["aud"])
        return lms.get_access_token(request.form)

    # The library has no dynamic registration, so these two follow the specification.
    @app.get("/openid")
    def openid():
        if request.headers.get("Authorization") != "Bearer t":  # as Canvas does
            return "", 401
        return {
            "issuer": lms.url,
            "authorization_endpoint": f"{lms.url}/authorise",
            "token_endpoint": f"{lms.url}/token",
            "jwks_uri": f"{lms.url}/keys",
            "registration_endpoint": f"{lms.url}/register",
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {},
            **lms.configuration,
        }

    @app.post("/register")
    def register():
        if request.headers["Authorization"] != "Bearer t":
            return "", 401
        tool = lms.registered = request.json
        lms.add_tool(tool["initiate_login_uri"], tool["redirect_uris"][0], tool["jwks_uri"])
        return {**tool, "client_id": "client-1", TOOL: {"deployment_id": "deployment-1"}}

    return app


@contextmanager
def running_lms(host="127.0.0.1"):
    """With the host `localhost`, a browser takes it for another site than the service."""
    server = make_server("127.0.0.1", 0, None, threaded=True)
    lms = Lms(url=f"http://{host}:{server.port}")
    server.app = _app(lms)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield lms
    finally:
        server.shutdown()
