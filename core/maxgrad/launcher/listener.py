"""The API's socket. It is opened before gunicorn starts, so a fault is told in plain words."""

import ipaddress
import socket

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import Settings


def listen(host: str, port: int, settings: Settings) -> socket.socket:
    try:
        found = socket.getaddrinfo(
            host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
        family, *_, address = min(found)  # IPv4 where the name has both
        is_loopback = ipaddress.ip_address(address[0]).is_loopback
        if not (is_loopback or settings.api_keys or settings.allow_no_keys):
            detail = (
                f"Listening on {host} without keys would let anyone on the network in. "
                "Set MAXGRAD_API_KEYS=name:secret, or pass --allow-no-keys."
            )
            raise MaxgradError(Code.KEYS_REQUIRED, detail, 500)
        return socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        detail = f"Cannot listen on {host}:{port}: {error.strerror}. Give another --host or --port."
        raise MaxgradError(Code.CANNOT_LISTEN, detail) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
