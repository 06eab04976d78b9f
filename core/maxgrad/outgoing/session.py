"""Pooled HTTP connections, each made to an address that the guard has judged."""

import socket
import ssl
import threading
import urllib.request
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import unquote
from weakref import WeakSet

import certifi
import urllib3
from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError, NameResolutionError, NewConnectionError
from urllib3.util import Url, create_urllib3_context, make_headers
from urllib3.util.connection import create_connection

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.outgoing.pace import LEAST_BYTES_PER_SECOND, TooSlow, paced_response
from maxgrad.outgoing.rules import may_connect
from maxgrad.outgoing.urls import check_url, forbidden, parse
from maxgrad.settings import Settings

CONNECTIONS_PER_HOST = 16  # enough to hide the round trips, and few enough to be polite
NETWORK_FAULTS = (HTTPError, OSError)


class Session:
    """Thread-safe. A guarded session uses no proxy, which would hide the address from the guard."""

    def __init__(self, settings: Settings, guarded: bool) -> None:
        self._settings = settings
        self._guarded = guarded
        self._connections: WeakSet[HTTPConnection] = WeakSet()
        self._managers: dict[tuple[str | None, str | None], urllib3.PoolManager] = {}
        self._proxies = {} if guarded else urllib.request.getproxies()
        self._lock = threading.Lock()

    def request(
        self,
        method: str,
        url: str,
        timeout: float,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> urllib3.BaseHTTPResponse:
        """One exchange, with no retry and no redirect. The caller reads the body and closes it."""
        if self._guarded:
            check_url(url, self._settings)
        parts = parse(url)
        sent = urllib3.HTTPHeaderDict({"User-Agent": "maxgrad", **_credentials(parts)})
        sent.update(headers or {})
        return self._manager(parts).urlopen(
            method,
            parts._replace(auth=None, fragment=None).url,
            body=body,
            headers=sent,
            timeout=timeout,
            retries=False,
            redirect=False,
            preload_content=False,
        )

    def close(self) -> None:
        """Also ends the exchanges that other threads are waiting on."""
        with self._lock:
            for connection in list(self._connections):
                with suppress(OSError, AttributeError):
                    connection.sock.shutdown(socket.SHUT_RDWR)
            for manager in self._managers.values():
                manager.clear()

    def _manager(self, url: Url) -> urllib3.PoolManager:
        proxy = self._proxies.get(str(url.scheme))
        if proxy and urllib.request.proxy_bypass(str(url.netloc)):
            proxy = None
        with self._lock:
            if (url.scheme, proxy) not in self._managers:
                self._managers[url.scheme, proxy] = self._new_manager(str(url.scheme), proxy)
            return self._managers[url.scheme, proxy]

    def _new_manager(self, scheme: str, proxy: str | None) -> urllib3.PoolManager:
        options: dict[str, Any] = {"num_pools": 32, "maxsize": CONNECTIONS_PER_HOST}
        if scheme == "https":
            options["ssl_context"] = _trusting_context()
        manager: urllib3.PoolManager
        if proxy:
            parts = parse(proxy if "://" in proxy else f"http://{proxy}")
            headers = {f"proxy-{name}": value for name, value in _credentials(parts).items()}
            manager = urllib3.ProxyManager(parts.url, proxy_headers=headers, **options)
        else:
            manager = urllib3.PoolManager(**options)
        pools = manager.pool_classes_by_scheme.items()
        manager.pool_classes_by_scheme = {s: self._watched_pool(pool, s) for s, pool in pools}
        return manager

    def _watched_pool(self, pool: Any, scheme: str) -> Any:
        def connect(connection: HTTPConnection) -> socket.socket:
            with self._lock:
                self._connections.add(connection)
            if self._guarded:
                return _connect(connection, scheme, self._settings)
            return HTTPConnection._new_conn(connection)

        response = paced_response(self._settings.fetch_timeout_seconds)
        overrides = {"_new_conn": connect, "response_class": response}
        watched = type("WatchedConnection", (pool.ConnectionCls,), overrides)
        return type("WatchedPool", (pool,), {"ConnectionCls": watched})


def post(
    url: str, body: bytes, headers: Mapping[str, str], settings: Settings, timeout: float
) -> int:
    """POST under the guard and return the status. No body is read."""
    return exchange("POST", url, body, headers, settings, timeout, most_bytes=0)[0]


def exchange(
    method: str,
    url: str,
    body: bytes | None,
    headers: Mapping[str, str],
    settings: Settings,
    timeout: float,
    most_bytes: int,
) -> tuple[int, bytes]:
    """One request under the guard: its status and the start of its body. No redirects."""
    session = Session(settings, guarded=True)
    # A socket's own time-out starts again with each byte, so a slow peer could outlast it.
    deadline = threading.Timer(timeout, session.close)
    deadline.daemon = True
    deadline.start()
    try:
        with session.request(method, url, timeout, headers, body) as response:
            return response.status, response.read(most_bytes) if most_bytes else b""
    except NETWORK_FAULTS as error:
        raise MaxgradError(Code.UNREACHABLE, f"{parse(url).host}: {explain(error)}.") from None
    finally:
        deadline.cancel()
        session.close()


def explain(error: Exception) -> str:
    """A network fault in plain words. The library's own text may quote a secret URL."""
    if isinstance(error, TooSlow):
        return f"the server is too slow, sending under {LEAST_BYTES_PER_SECOND:,} bytes a second"
    if isinstance(error, NameResolutionError):
        return "the host's name was not found"
    if isinstance(error, urllib3.exceptions.SSLError | ssl.SSLError):
        return "no trusted TLS connection could be made (SSL_CERT_FILE adds a private authority)"
    if isinstance(error, NewConnectionError):
        return "no connection could be made"
    if isinstance(error, urllib3.exceptions.TimeoutError | TimeoutError):
        return "the server did not answer in time"
    return "the connection broke"


def _connect(connection: HTTPConnection, scheme: str, settings: Settings) -> socket.socket:
    """Resolve once, judge, and connect to that very address: a second look-up could differ."""
    host, port = connection.host, connection.port
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except socket.gaierror as error:
        raise NameResolutionError(host, connection, error) from None
    fault: Exception = forbidden(host, port)
    for address in dict.fromkeys(str(place[4][0]) for place in found):
        if may_connect(scheme, host, port, ip_address(address), settings.fetch_hosts):
            try:
                options = connection.socket_options
                return create_connection((address, port), connection.timeout, None, options)
            except OSError:
                fault = NewConnectionError(connection, "no connection")
    raise fault


def _credentials(url: Url) -> dict[str, str]:
    if not url.auth:
        return {}
    user, _, password = url.auth.partition(":")
    return make_headers(basic_auth=unquote(f"{user}:{password}", encoding="latin-1"))


def _trusting_context() -> ssl.SSLContext:
    context = create_urllib3_context()
    context.load_default_certs()
    context.load_verify_locations(certifi.where())
    return context
