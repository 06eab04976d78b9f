"""Sending a score to a platform's gradebook."""

from http import HTTPStatus
from typing import Final

from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.service_connector import ServiceConnector
from requests import JSONDecodeError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.lti.platforms import Platforms
from maxgrad.courses.lti.pylti.guarded_requests import guarded_session
from maxgrad.courses.lti.pylti.identity import registration_for
from maxgrad.courses.lti.scores import Score
from maxgrad.jobs.outbox import Message

SCORE_SCOPE: Final = "https://purl.imsglobal.org/spec/lti-ags/scope/score"


class _Connector(ServiceConnector):
    """It asks for an access token each time: scores are few, and a kept token can go stale."""

    def _get_cached_access_token(self, scope_key: str) -> None:
        return None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        return None


def deliver_score(message: Message, platforms: Platforms) -> int:
    """Returns an HTTP status for the courier. The platform is read now: it may have been edited."""
    score = Score.model_validate_json(message.body)
    if (platform := platforms.by_id(score.platform.id)) is None:
        return HTTPStatus.GONE
    grade = (
        Grade()
        .set_user_id(score.user_id)
        .set_score_given(score.percent)
        .set_score_maximum(100)
        .set_timestamp(score.at.isoformat(timespec="milliseconds"))
        .set_activity_progress("Completed")
        .set_grading_progress("FullyGraded")
    )
    registration = registration_for(platform, platforms.secrets)
    connector = _Connector(registration, guarded_session(platforms.settings))
    service = AssignmentsGradesService(connector, {"scope": [SCORE_SCOPE], "lineitem": message.url})
    try:
        service.put_grade(grade)
    except LtiServiceException as error:
        status = int(error.response.status_code)
        if error.response.url == platform.token_url:
            detail = (
                f"The platform gave no access token (HTTP {status}). Check its token_url, "
                "client_id and token_audience."
            )
            raise MaxgradError(Code.PLATFORM_REFUSED, detail) from None
        # It has this score already, or a later one. Canvas and Open edX say so with a 400.
        if status == 409 or (status == 400 and "timestamp" in error.response.text.lower()):
            return HTTPStatus.OK
        return status if status >= 300 else HTTPStatus.BAD_GATEWAY
    except KeyError:
        raise MaxgradError(Code.PLATFORM_REFUSED, "The platform gave no access token.") from None
    except JSONDecodeError:  # it took the score, and answered with something other than JSON
        return HTTPStatus.OK
    return HTTPStatus.OK
