"""The `Client`'s methods for other platforms: checks on real work, and LTI."""

from collections.abc import Iterable, Mapping
from typing import Any

from maxgrad.client.courses import _body, _course, _path
from maxgrad.client.transport import Transport
from maxgrad.contract.lti import Platform, PlatformList, RegistrationLink
from maxgrad.contract.work import Check, ChecksReceipt, GoldReceipt, Watch, WatchList


class PlatformMethods:
    _transport: Transport

    def add_checks(
        self, course_id: str, checks: Iterable[Check | Mapping[str, Any]]
    ) -> ChecksReceipt:
        """Each has `id`, `learner`, `label` and `answer`, and may have `at` and `image`."""
        path, body = _course(course_id, "checks"), _body(checks=list(checks))
        return self._transport.ask(ChecksReceipt, "POST", path, json=body)

    def add_checks_from_file(
        self, course_id: str, learner: str, uri: str, **fields: Any
    ) -> ChecksReceipt:
        """`uri` is one person's export, as `upload` returned it."""
        path, body = _course(course_id, "checks", "file"), _body(learner=learner, uri=uri, **fields)
        return self._transport.ask(ChecksReceipt, "POST", path, json=body)

    def watch(self, course_id: str, url: str, token: str) -> Watch:
        """Watch a Label Studio project. If it is watched already, this sets its token."""
        path = _course(course_id, "watches")
        return self._transport.ask(Watch, "POST", path, json={"url": url, "token": token})

    def watches(self, course_id: str) -> list[Watch]:
        return self._transport.ask(WatchList, "GET", _course(course_id, "watches")).watches

    def stop_watch(self, course_id: str, watch_id: str) -> None:
        self._transport.send("DELETE", _course(course_id, "watches", watch_id))

    def add_gold(self, course_id: str, watch_id: str, **fields: Any) -> GoldReceipt:
        path = _course(course_id, "watches", watch_id, "gold")
        return self._transport.ask(GoldReceipt, "POST", path, json=_body(**fields))

    def create_registration_link(self) -> RegistrationLink:
        return self._transport.ask(RegistrationLink, "POST", "/lti/registration-links")

    def add_platform(self, **fields: Any) -> Platform:
        return self._transport.ask(Platform, "POST", "/lti/platforms", json=_body(**fields))

    def platforms(self) -> PlatformList:
        return self._transport.ask(PlatformList, "GET", "/lti/platforms")

    def change_platform(self, platform_id: str, **changes: Any) -> Platform:
        path = _path("lti", "platforms", platform_id)
        return self._transport.ask(Platform, "PATCH", path, json=_body(**changes))

    def remove_platform(self, platform_id: str) -> None:
        self._transport.send("DELETE", _path("lti", "platforms", platform_id))
