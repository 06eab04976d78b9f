"""The `Client`'s methods for other platforms: checks on real work, and LTI."""

from collections.abc import Iterable, Mapping
from typing import Any

from maxgrad.client.calls import Calls, body_of, course_path, path_of
from maxgrad.contract.lti import Platform, PlatformList, RegistrationLink
from maxgrad.contract.work import Check, ChecksReceipt, GoldReceipt, Watch, WatchList


class PlatformMethods(Calls):
    def add_checks(
        self, course_id: str, checks: Iterable[Check | Mapping[str, Any]]
    ) -> ChecksReceipt:
        """Each has `id`, `learner`, `label` and `answer`, and may have `at` and `image`."""
        path, body = course_path(course_id, "checks"), body_of(checks=list(checks))
        return self._transport.ask(ChecksReceipt, "POST", path, json=body)

    def add_checks_from_file(
        self, course_id: str, learner: str, uri: str, **fields: Any
    ) -> ChecksReceipt:
        """`uri` is one person's export, as `upload` returned it."""
        path, body = (
            course_path(course_id, "checks", "file"),
            body_of(learner=learner, uri=uri, **fields),
        )
        return self._transport.ask(ChecksReceipt, "POST", path, json=body)

    def watch(self, course_id: str, url: str, token: str) -> Watch:
        """Watch a Label Studio project. If it is watched already, this sets its token."""
        path = course_path(course_id, "watches")
        return self._transport.ask(Watch, "POST", path, json={"url": url, "token": token})

    def watches(self, course_id: str) -> list[Watch]:
        return self._transport.ask(WatchList, "GET", course_path(course_id, "watches")).watches

    def stop_watch(self, course_id: str, watch_id: str) -> None:
        self._transport.send("DELETE", course_path(course_id, "watches", watch_id))

    def add_gold(self, course_id: str, watch_id: str, **fields: Any) -> GoldReceipt:
        path = course_path(course_id, "watches", watch_id, "gold")
        return self._transport.ask(GoldReceipt, "POST", path, json=body_of(**fields))

    def create_registration_link(self) -> RegistrationLink:
        return self._transport.ask(RegistrationLink, "POST", "/lti/registration-links")

    def add_platform(self, **fields: Any) -> Platform:
        return self._transport.ask(Platform, "POST", "/lti/platforms", json=body_of(**fields))

    def platforms(self) -> PlatformList:
        return self._transport.ask(PlatformList, "GET", "/lti/platforms")

    def change_platform(self, platform_id: str, **changes: Any) -> Platform:
        path = path_of("lti", "platforms", platform_id)
        return self._transport.ask(Platform, "PATCH", path, json=body_of(**changes))

    def remove_platform(self, platform_id: str) -> None:
        self._transport.send("DELETE", path_of("lti", "platforms", platform_id))
