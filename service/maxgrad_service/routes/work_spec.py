"""The OpenAPI description of `work`."""

from maxgrad.contract.work import (
    CheckFileRequest,
    ChecksReceipt,
    ChecksRequest,
    GoldReceipt,
    GoldRequest,
    Watch,
    WatchList,
    WatchRequest,
    WorkCallback,
)
from maxgrad_service.openapi import COURSE_ID, answer, body, holding, operation, parameter, webhook
from maxgrad_service.routes.sessions_spec import BAD_BODY

_WATCH = parameter("watch", "path", "The watch's id.")
_SAVED = {200: answer("Saved.", holding(ChecksReceipt))}
_PROBLEMS = (404, 409, *BAD_BODY)

PATHS = {
    "/courses/{id}/checks": {
        "parameters": [COURSE_ID],
        "post": operation(
            "addChecks",
            "Record answers that people gave in their real work",
            _SAVED,
            *_PROBLEMS,
            requestBody=body(ChecksRequest),
        ),
    },
    "/courses/{id}/checks/file": {
        "parameters": [COURSE_ID],
        "post": operation(
            "addChecksFromFile",
            "Take one person's export from an annotation tool as their checks",
            _SAVED,
            *_PROBLEMS,
            requestBody=body(CheckFileRequest),
        ),
    },
    "/courses/{id}/watches": {
        "parameters": [COURSE_ID],
        "post": operation(
            "watchProject",
            "Turn a Label Studio project's annotations into checks from now on",
            {
                200: answer("It was watched already, and has this token now.", holding(Watch)),
                201: answer("Watched.", holding(Watch)),
            },
            *_PROBLEMS,
            requestBody=body(WatchRequest),
        ),
        "get": operation(
            "listWatches", "List a course's watches", {200: answer("All.", holding(WatchList))}, 404
        ),
    },
    "/courses/{id}/watches/{watch}": {
        "parameters": [COURSE_ID, _WATCH],
        "delete": operation(
            "stopWatch", "Stop a watch; its checks stay", {204: answer("Stopped.")}, 404
        ),
    },
    "/courses/{id}/watches/{watch}/gold": {
        "parameters": [COURSE_ID, _WATCH],
        "post": operation(
            "addGoldTasks",
            "Mix images whose classes the course knows into a watched project",
            {200: answer("The project has them.", holding(GoldReceipt))},
            *_PROBLEMS,
            requestBody=body(GoldRequest) | {"required": False},
        ),
    },
}

WEBHOOKS = {"learnerSlipped": webhook("A learner has slipped, or recovered", WorkCallback)}
