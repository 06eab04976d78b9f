"""Who a request comes from, and whether it may come in."""

import hashlib
import hmac
import ipaddress
import re
from functools import lru_cache
from urllib.parse import urlsplit

from flask import Request

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import Settings

KEYLESS_OWNER = "default"

_API_KEY = re.compile(r"([\w.@-]{1,64}):([!-~]+)", re.ASCII)


@lru_cache(maxsize=256)
def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


@lru_cache(maxsize=256)
def _host_name(host_and_port: str) -> str:
    try:
        return (urlsplit(f"//{host_and_port}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()  # equal lengths, so timing reveals no length


def _parse_keys(settings: Settings) -> dict[bytes, str]:
    owners: dict[bytes, str] = {}
    for place, pair in enumerate(settings.api_keys, 1):
        match = _API_KEY.fullmatch(pair.get_secret_value())
        if match is None or owners.setdefault(_digest(match[2]), match[1]) != match[1]:
            detail = (
                f"Entry {place} of MAXGRAD_API_KEYS must be 'name:secret' in ASCII without "
                "spaces, with a secret that no other name has."
            )
            raise MaxgradError(Code.BAD_SETTING, detail)
    return owners


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._owners = _parse_keys(settings)
        self._hosts = {_host_name(host) for host in settings.trusted_hosts}
        public = urlsplit(settings.public_url or "")
        if public.hostname:
            self._hosts.add(public.hostname)
        self._origins = {*settings.cors_origins, f"{public.scheme}://{public.netloc}"}
        is_keyless = not self._owners
        self._loopback_only = is_keyless and not settings.allow_no_keys
        self._checks_host = (is_keyless or bool(settings.trusted_hosts)) and "*" not in self._hosts
        self._trusts_addresses = is_keyless and settings.allow_no_keys  # DNS rebinding needs a name

    def admit(self, request: Request) -> None:
        """For all but the health probes. The Host check stops DNS rebinding."""
        environ = request.environ
        if self._loopback_only and not is_loopback(environ.get("REMOTE_ADDR") or "localhost"):
            detail = "This service has no keys, so it serves only its own machine. Set "
            raise MaxgradError(Code.KEYS_REQUIRED, detail + "MAXGRAD_API_KEYS.")
        if self._checks_host and "HTTP_HOST" in environ:
            host = _host_name(environ["HTTP_HOST"])
            if not self._trusts(host):
                detail = f"The Host '{host[:100]}' is not trusted. Add it to MAXGRAD_TRUSTED_HOSTS."
                raise MaxgradError(Code.UNTRUSTED_HOST, detail)

    def owner(self, request: Request) -> str:
        if not self._owners:
            self._refuse_cross_site(request)
            return KEYLESS_OWNER
        scheme, _, secret = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        given = _digest(secret.strip())
        names = [name for key, name in self._owners.items() if hmac.compare_digest(key, given)]
        if scheme.lower() != "bearer" or not names:
            cause = "That key is not known." if secret else "This service needs a key."
            detail = f"{cause} Send 'Authorization: Bearer SECRET', without the key's name."
            raise MaxgradError(Code.UNAUTHORIZED, detail)
        return names[0]

    def _trusts(self, host: str) -> bool:
        is_known = is_loopback(host) or host in self._hosts
        return is_known or (self._trusts_addresses and _is_address(host))

    def _refuse_cross_site(self, request: Request) -> None:
        """Without keys, any page that the user visits could otherwise act as the user."""
        environ = request.environ
        origin, site = environ.get("HTTP_ORIGIN"), environ.get("HTTP_SEC_FETCH_SITE")
        if origin and (origin in self._origins or "*" in self._origins):
            return
        if site:
            is_own = site in ("same-origin", "none")
        else:
            is_own = origin is None or origin.partition("://")[2] == environ.get("HTTP_HOST")
        if not is_own:
            detail = "Another site's page sent this request. To allow it, add its origin to "
            raise MaxgradError(Code.CROSS_SITE, detail + "MAXGRAD_CORS_ORIGINS.")
