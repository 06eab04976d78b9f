"""A request's `dataset.headers`, each of which goes to one host and no other."""

from collections.abc import Callable, Iterable

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import Headers
from maxgrad.contract.errors import MaxgradError
from maxgrad.outgoing.urls import host_and_port, parse


class HostHeaders:
    def __init__(self, headers: Headers) -> None:
        self._without_host = {name: v for name, v in headers.items() if isinstance(v, str)}
        self._by_host = {h.lower(): dict(v) for h, v in headers.items() if isinstance(v, dict)}
        self._renewed: dict[str | None, Callable[[], dict[str, str]]] = {}

    def keep_renewing(self, url: str, headers: Callable[[], dict[str, str]]) -> None:
        """For a token that expires: this URL's host gets what `headers` gives at the time."""
        self._renewed[_host_of(url)] = headers

    def name_host(self, urls: Iterable[str]) -> None:
        """Headers that were given without a host go to the one host of `urls`.

        Only the first call that has any URL counts.
        """
        if not self._without_host:
            return
        hosts = sorted({host for url in urls if (host := _host_of(url))})
        if len(hosts) > 1:
            raise MaxgradError(
                Code.INVALID_REQUEST,
                f"The images lie on several hosts, such as {hosts[0]} and {hosts[1]}. Say which "
                f'gets \'dataset.headers\': {{"{hosts[0]}": {{"Authorization": "…"}}}}.',
            )
        if hosts:
            self._by_host[hosts[0]] = self._without_host | self._by_host.get(hosts[0], {})
            self._without_host = {}

    def for_url(self, url: str) -> dict[str, str]:
        """A host that was given without a port means any port."""
        host, port = host_and_port(parse(url))
        fixed = self._by_host.get(host, {}) | self._by_host.get(f"{host}:{port}", {})
        return fixed | self._renewed.get(f"{host}:{port}", dict)()


def _host_of(url: str) -> str | None:
    try:
        host, port = host_and_port(parse(url))
    except MaxgradError:
        return None  # A path or a malformed URL, which no header is sent to.
    return f"{host}:{port}"
