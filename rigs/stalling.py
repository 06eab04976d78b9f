"""Connections that stop half-way, for servers that a test or benchmark has started."""

import socket
from urllib.parse import urlsplit

SILENT = b""
HALF_A_HEADER = b"GET /healthz HTTP/1.1\r\nHost: loc"
HALF_AN_UPLOAD = b"POST /uploads HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\nPK"
NEVER_CLOSES = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"


def stall(service, opening):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", urlsplit(service.url).port))
    connection.sendall(opening)
    return connection


def read_to_end(connection):
    """Returns once the server has closed the connection."""
    received = bytearray()
    with connection:
        try:
            while chunk := connection.recv(1 << 16):
                received += chunk
        except ConnectionResetError:
            pass
    return received
