"""A launch: the login that begins it, and the signed message that ends it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from pylti1p3.contrib.flask import FlaskMessageLaunch, FlaskOIDCLogin, FlaskRequest
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.deployment import Deployment
from pylti1p3.exception import LtiException, OIDCException
from pylti1p3.lineitem import LineItem
from pylti1p3.registration import Registration
from pylti1p3.session import SessionService
from pylti1p3.tool_config import ToolConfAbstract
from redis import Redis

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.lti.launches import COURSE_PARAMETER, Launch
from maxgrad.courses.lti.platforms import OwnedPlatform, Platforms
from maxgrad.courses.lti.pylti.gradebook import SCORE_SCOPE
from maxgrad.courses.lti.pylti.guarded_requests import guarded_session
from maxgrad.courses.lti.pylti.identity import registration_for
from maxgrad.courses.lti.roles import role_of

_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
_LOGIN_SECONDS = 600
_LONGEST_NAME = 200
_SECONDS_LATE, _SECONDS_EARLY = 60, 300  # clocks differ
# The audience and the times are judged in `_Message`.
_TOKEN_CHECKS: Any = {f"verify_{claim}": False for claim in ("aud", "iat", "nbf", "exp")}


@dataclass(frozen=True)
class CourseChoice:
    """A deep linking request: the instructor is to choose a course."""

    return_url: str
    _answer: DeepLink

    def signed_answer(self, course_id: str, title: str, launch_url: str) -> str:
        resource = DeepLinkResource().set_title(title).set_url(launch_url)
        resource.set_custom_params({COURSE_PARAMETER: course_id})
        resource.set_lineitem(LineItem().set_score_maximum(100))
        return self._answer.get_response_jwt([resource])


def log_in(platforms: Platforms, launch_url: str) -> Any:
    """A Flask response that sends the browser to the platform, with a cookie to know it by."""
    request = _request(launch_url)
    login = FlaskOIDCLogin(request, _Configuration(platforms), session_service=_nonces(platforms))
    try:
        return login.redirect(launch_url)
    except OIDCException as error:
        raise _refused(error) from None


def verify_launch(platforms: Platforms, launch_url: str) -> tuple[Launch, CourseChoice | None]:
    configuration = _Configuration(platforms)
    message = _Message(
        _request(launch_url),
        configuration,
        session_service=_nonces(platforms),
        requests_session=guarded_session(platforms.settings),
    )
    try:
        message.set_jwt_verify_options(_TOKEN_CHECKS).validate()
        claims: Any = message.get_launch_data()
        launch = _read(claims, configuration.found)
        if not message.is_deep_link_launch():
            return launch, None
        return_url = claims[_DEEP_LINKING]["deep_link_return_url"]
        if not return_url.startswith(("https://", "http://")):
            raise LtiException("Its return URL is no web address.")
        return launch, CourseChoice(return_url, message.get_deep_link())
    except LtiException as error:
        raise _refused(error) from None
    except (AttributeError, LookupError, TypeError, ValueError):  # the library trusts their shape
        raise _refused("Its claims, or the platform's keys, are malformed.") from None


def _read(claims: Mapping[str, Any], found: OwnedPlatform) -> Launch:
    context, grades = claims.get(_CLAIM + "context") or {}, claims.get(_GRADES) or {}
    parts = filter(None, (claims.get("given_name"), claims.get("family_name")))
    name = (claims.get("name") or "").strip() or " ".join(parts)
    return_url = (claims.get(_CLAIM + "launch_presentation") or {}).get("return_url") or ""
    course_id = (claims.get(_CLAIM + "custom") or {}).get(COURSE_PARAMETER)
    return Launch(
        *found,
        user_id=claims.get("sub"),
        name=" ".join(name.replace("\0", "").split())[:_LONGEST_NAME] or None,
        role=role_of(claims[_CLAIM + "roles"]),
        deployment=claims[_CLAIM + "deployment_id"],
        context=context.get("id"),
        context_title=context.get("title"),
        activity=(claims.get(_CLAIM + "resource_link") or {}).get("id"),
        course_id=course_id.strip() if course_id else None,
        line_item=grades.get("lineitem") if SCORE_SCOPE in grades.get("scope", ()) else None,
        return_url=return_url if return_url and return_url.isprintable() else None,
    )


def _refused(cause: Exception | str) -> MaxgradError:
    detail = (
        "This launch was refused. Go back to your learning platform and open the activity again. "
        f"The cause: {str(cause).partition('Must be JSON')[0][:200]}"
    )
    return MaxgradError(Code.LAUNCH_REFUSED, detail)


def _request(launch_url: str) -> FlaskRequest:
    # Behind a proxy, only the public URL says that the browser is on HTTPS.
    return FlaskRequest(session={}, request_is_secure=launch_url.startswith("https://"))


def _nonces(platforms: Platforms) -> Any:
    return _Nonces(platforms.redis)


class _Message(FlaskMessageLaunch):
    def get_client_id(self) -> str:
        """The library takes the first audience, where `azp` says which of several is meant."""
        claims: Any = self._get_jwt_body()
        audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
        if (client_id := claims.get("azp") or audiences[0]) not in audiences:
            raise LtiException("It is meant for another tool.")
        return str(client_id)

    def validate_message(self) -> Any:
        claims: Any = self._get_jwt_body()
        if claims["exp"] + _SECONDS_LATE < time.time():
            raise LtiException("It has expired.")
        if claims.get("nbf", 0) - _SECONDS_EARLY > time.time():
            raise LtiException("It is not valid yet. Check the clocks of both servers.")
        return super().validate_message()


class _Nonces(SessionService):
    """Each is good for one launch. The library would let one be used again, and keep the launch."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def save_nonce(self, nonce: str) -> None:
        self._redis.set(f"maxgrad:lti:nonce:{nonce}", "", ex=_LOGIN_SECONDS)

    def check_nonce(self, nonce: str) -> bool:
        return bool(self._redis.delete(f"maxgrad:lti:nonce:{nonce}"))

    def _get_value(self, key: str) -> None:
        return None

    def _set_value(self, key: str, value: object) -> None:
        return None


class _Configuration(ToolConfAbstract[FlaskRequest]):
    """For one request. It remembers which platform the library asked for."""

    found: OwnedPlatform

    def __init__(self, platforms: Platforms) -> None:
        self._platforms = platforms

    def check_iss_has_one_client(self, iss: str) -> bool:
        return False

    def find_registration_by_issuer(self, *_: Any, **__: Any) -> NoReturn:
        raise LtiException("It names no client.")

    def find_deployment(self, *_: Any, **__: Any) -> NoReturn:
        raise LtiException("It names no client.")

    def find_registration_by_params(
        self, iss: str, client_id: str, *_: Any, **__: Any
    ) -> Registration:
        self.found = self._platforms.find(iss, client_id)
        return registration_for(self.found.platform, self._platforms.secrets)

    def find_deployment_by_params(
        self, iss: str, deployment_id: str, *_: Any, **__: Any
    ) -> Deployment | None:
        known = self.found.platform.deployment_ids
        is_known = not known or deployment_id in known
        return Deployment().set_deployment_id(deployment_id) if is_known else None
