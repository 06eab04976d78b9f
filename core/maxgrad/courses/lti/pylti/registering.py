"""Dynamic registration: the platform and the tool exchange their addresses by themselves."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import requests
from pylti1p3.dynamic_registration import DynamicRegistration
from pylti1p3.exception import LtiException

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.lti import PlatformRequest, ToolUrls
from maxgrad.courses.lti.pylti.gradebook import SCORE_SCOPE
from maxgrad.courses.lti.pylti.guarded_requests import guarded_session
from maxgrad.settings import Settings

_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"
_LINE_ITEM_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
# Canvas offers a tool only at its placements, and gives each to the first message that names it.
_PLACEMENTS = ["ContentArea", "https://canvas.instructure.com/lti/assignment_selection"]
# Every school on these platforms has this issuer, whatever its own host is.
_SHARED_ISSUERS = {
    "canvas.instructure.com",
    "canvas.beta.instructure.com",
    "canvas.test.instructure.com",
    "blackboard.com",
}


def register(
    configuration_url: str, token: str | None, tool: ToolUrls, settings: Settings
) -> PlatformRequest:
    try:
        platform: Any = _Registration(configuration_url, token, tool, settings).register()
        return PlatformRequest.model_validate(platform)
    except (LtiException, AssertionError, LookupError, TypeError, ValueError) as error:
        answer = getattr(error, "response", None)
        cause = "is incomplete" if answer is None else f"has the status {answer.status_code}"
        detail = f"The platform's answer {cause}. Try again, or register the tool by hand."
        raise MaxgradError(Code.PLATFORM_REFUSED, detail) from None


@dataclass
class _Registration(DynamicRegistration):
    configuration_url: str
    token: str | None
    tool: ToolUrls
    settings: Settings

    def get_request_session(self) -> requests.Session:
        session = guarded_session(self.settings)
        if self.token:  # Canvas wants it for the configuration too
            session.headers["Authorization"] = f"Bearer {self.token}"
        return session

    def get_openid_configuration_endpoint(self) -> str:
        return self.configuration_url

    def get_registration_token(self) -> Any:
        return self.token

    def get_openid_configuration(self) -> dict[str, Any]:
        configuration = super().get_openid_configuration()
        issuer = urlsplit(str(configuration["issuer"]))
        if issuer[:2] != urlsplit(self.configuration_url)[:2] and issuer[1] not in _SHARED_ISSUERS:
            detail = "The platform names another host as its issuer. Register the tool by hand."
            raise MaxgradError(Code.PLATFORM_REFUSED, detail)
        return configuration

    def lti_registration_data(self) -> dict[str, Any]:
        launch_url = self.tool.launch_url
        return {
            "application_type": "web",
            "client_name": "maxgrad",
            "response_types": self.response_types,
            "grant_types": self.grant_types,
            "initiate_login_uri": self.tool.login_url,
            "redirect_uris": [launch_url],
            "jwks_uri": self.tool.keys_url,
            "token_endpoint_auth_method": "private_key_jwt",
            # Platforms make a gradebook column for a chosen course only under the second scope.
            "scope": f"{SCORE_SCOPE} {_LINE_ITEM_SCOPE}",
            _TOOL: {
                "domain": urlsplit(launch_url).netloc,
                "target_link_uri": launch_url,
                "description": "Learn to tell image classes apart, with practice and an exam.",
                "claims": ["iss", "sub", "name"],
                "messages": [
                    {
                        "type": "LtiDeepLinkingRequest",
                        "target_link_uri": launch_url,
                        "label": "maxgrad",
                        "placements": _PLACEMENTS,
                    },
                    {"type": "LtiResourceLinkRequest"},
                ],
            },
        }

    def complete_registration(
        self, openid_configuration: dict[str, Any], openid_registration: dict[str, Any]
    ) -> dict[str, Any]:
        deployment = openid_registration[_TOOL].get("deployment_id")
        # Canvas gives a bare host name here, and takes its token URL as the audience.
        audience = str(openid_configuration.get("authorization_server"))
        return {
            "name": openid_configuration[_PLATFORM].get("product_family_code"),
            "issuer": openid_configuration["issuer"],
            "client_id": openid_registration["client_id"],
            "login_url": openid_configuration["authorization_endpoint"],
            "token_url": openid_configuration["token_endpoint"],
            "token_audience": audience if "://" in audience else None,
            "keys_url": openid_configuration["jwks_uri"],
            "deployment_ids": [str(deployment)] if deployment else [],
        }
