"""Where the service may connect. Pure: nothing here touches the network."""

import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

Address = IPv4Address | IPv6Address

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Ranges that `is_global` passes in some Python releases, and Azure's host services.
_NOT_PUBLIC = [
    ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "3fff::/20")
]
_HOST_AND_PORT = re.compile(r"(?:\[(?P<v6>[^\]]+)\]|(?P<host>[\w.-]+))(?::(?P<port>\d{1,5}))?")


@dataclass(frozen=True)
class _Listed:
    place: str | IPv4Network | IPv6Network
    port: int | None = None


def may_connect(scheme: str, host: str, port: int, address: Address, listed: Sequence[str]) -> bool:
    """HTTPS to a public address, or anything to a place that the operator has listed."""
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    for entry in _entries(tuple(listed), port):
        if entry == _canonical(host) if isinstance(entry, str) else address in entry:
            return True
    return scheme == "https" and is_public(address)


def might_connect(scheme: str, host: str, port: int, listed: Sequence[str]) -> bool:
    """False if the URL is forbidden whatever its host's name resolves to."""
    if addresses := _known_addresses(_canonical(host)):
        return any(may_connect(scheme, host, port, address, listed) for address in addresses)
    entries = _entries(tuple(listed), port)
    return scheme == "https" or any(
        not isinstance(entry, str) or entry == _canonical(host) for entry in entries
    )


def check_listed(listed: Sequence[str]) -> None:
    for entry in listed:
        _parsed(entry)


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        inner = address.ipv4_mapped or address.sixtofour
        if address in _NAT64:
            inner = IPv4Address(int(address) & 0xFFFFFFFF)
        if inner:
            return is_public(inner)
        if address not in _GLOBAL_UNICAST:
            return False
    special = address.is_multicast or any(address in network for network in _NOT_PUBLIC)
    return address.is_global and not special


def is_this_machine(host: str) -> bool:
    addresses = [getattr(a, "ipv4_mapped", None) or a for a in _known_addresses(_canonical(host))]
    return any(address.is_loopback or address.is_unspecified for address in addresses)


def _canonical(host: str) -> str:
    return host.strip("[]").rstrip(".").lower()


def _known_addresses(host: str) -> list[Address]:
    if host == "localhost" or host.endswith(".localhost"):
        return [ip_address("127.0.0.1"), ip_address("::1")]
    try:
        # Resolvers also take `127.1`, `0x7f000001` and the like.
        return [ip_address(host) if ":" in host else ip_address(socket.inet_aton(host))]
    except (OSError, ValueError):
        return []


@lru_cache(maxsize=64)
def _entries(listed: tuple[str, ...], port: int) -> list[str | IPv4Network | IPv6Network]:
    return [entry.place for entry in map(_parsed, listed) if entry.port in (None, port)]


def _parsed(entry: str) -> _Listed:
    try:
        return _Listed(ip_network(entry, strict=False))
    except ValueError:
        match = _HOST_AND_PORT.fullmatch(entry)
    if not match:
        raise MaxgradError(
            Code.BAD_SETTING,
            "MAXGRAD_FETCH_HOSTS has an entry that is not a host, a host:port pair or a network. "
            "Write them like images.internal, 10.0.0.5:9000 or 10.0.0.0/8, with no scheme.",
        )
    host, port = match["v6"] or match["host"], int(match["port"]) if match["port"] else None
    try:
        return _Listed(ip_network(host), port)
    except ValueError:
        return _Listed(_canonical(host), port)
