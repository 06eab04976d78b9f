"""The OpenAPI description of `sessions` and `learn`."""

from maxgrad.contract.course_session import (
    AnswerReply,
    JoinRequest,
    NextRequest,
    OpenedSession,
    PhaseRequest,
    ReturnRequest,
    Session,
    SessionGuide,
    Welcome,
)
from maxgrad.contract.course_step import Answer
from maxgrad_service.courses.exchange import SHORTEST_LINK_KEY
from maxgrad_service.openapi import (
    FILE,
    IDEMPOTENCY_KEY,
    answer,
    body,
    holding,
    operation,
    parameter,
)

BAD_BODY = (400, 413, 415, 422)
IMAGE = {200: answer("The picture.", {"application/octet-stream": {"schema": FILE}, "image/*": {}})}
IMAGE_NAME = parameter("name", "path", "As in an `image_url`.")
SIGNATURE = [
    parameter(name, "query", "As in the `image_url`.") for name in ("expires", "signature")
]
OPENED = {
    200: answer("A session that was there already.", holding(OpenedSession), "Location"),
    201: answer("A new session.", holding(OpenedSession), "Location"),
}

_ID = parameter("id", "path", "The session's id. Its token serves as the key.")
_LINK = parameter("link", "path", "The link's id.")
_SESSION = {200: answer("The session.", holding(Session))}
_REFUSALS = (404, 409, 410)
_LINK_REFUSALS = (403, 429, 503, *_REFUSALS)
_SECRET_KEY = IDEMPOTENCY_KEY | {
    "schema": IDEMPOTENCY_KEY["schema"] | {"minLength": SHORTEST_LINK_KEY}
}

PATHS = {
    "/sessions/{id}": {
        "parameters": [_ID],
        "get": operation(
            "getSession",
            "Read a session's current step, or its result",
            _SESSION,
            *_REFUSALS,
        ),
    },
    "/sessions/{id}/guide": {
        "parameters": [_ID],
        "get": operation(
            "getGuide",
            "Read the guide, with an example of each class",
            {200: answer("The guide.", holding(SessionGuide))},
            *_REFUSALS,
        ),
    },
    "/sessions/{id}/answers": {
        "parameters": [_ID],
        "post": operation(
            "answerStep",
            "Answer the current step; the same answer again gets the same reply",
            {200: answer("It is saved.", holding(AnswerReply))},
            *(507, *_REFUSALS, *BAD_BODY),
            requestBody=body(Answer),
        ),
    },
    "/sessions/{id}/phase": {
        "parameters": [_ID],
        "post": operation(
            "changePhase",
            "Go to the exam now, practise on, or finish practising",
            _SESSION,
            *(*_REFUSALS, *BAD_BODY),
            requestBody=body(PhaseRequest),
        ),
    },
    "/sessions/{id}/consent": {
        "parameters": [_ID],
        "post": operation("giveConsent", "Agree to a study's consent text", _SESSION, *_REFUSALS),
    },
    "/sessions/{id}/next": {
        "parameters": [_ID],
        "post": operation(
            "nextSession",
            "Start more practice, a retest or a refresher, or find where the learner stands",
            OPENED,
            *(*_REFUSALS, *BAD_BODY),
            requestBody=body(NextRequest) | {"required": False},
        ),
    },
    "/sessions/{id}/images/{name}": {
        "parameters": [_ID, IMAGE_NAME],
        "get": operation(
            "getSessionImage",
            "Fetch an image that the session has shown; a signed URL needs no token",
            IMAGE,
            *_REFUSALS,
            parameters=SIGNATURE,
        ),
    },
    "/learn/{link}/course": {
        "parameters": [_LINK],
        "get": operation(
            "getWelcome",
            "Read what a shared link shows before a session starts",
            {200: answer("The title and any consent text.", holding(Welcome))},
            *_LINK_REFUSALS,
            security=[],
        ),
    },
    "/learn/{link}/return": {
        "parameters": [_LINK],
        "post": operation(
            "comeBack",
            "Come back to a shared link with a return code",
            {200: OPENED[200]},
            *(*_LINK_REFUSALS, *BAD_BODY),
            security=[],
            requestBody=body(ReturnRequest),
        ),
    },
    "/learn/{link}/sessions": {
        "parameters": [_LINK],
        "post": operation(
            "joinCourse",
            "Start as a new learner through a shared link",
            {201: OPENED[201]},
            *(507, *_LINK_REFUSALS, *BAD_BODY),
            security=[],
            parameters=[_SECRET_KEY],
            requestBody=body(JoinRequest) | {"required": False},
        ),
    },
}
