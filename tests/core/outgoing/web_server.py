"""A loopback web server whose answers a test scripts."""

import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Answer:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def setup(self):
        super().setup()
        self.server.connections += 1

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.path, self.headers, self.body))
        answer = self.server.routes.get(self.path.partition("?")[0], Answer(status=404))
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        with suppress(OSError):
            if callable(answer):
                self.close_connection = True
                return answer(self)
            answer = Answer(answer) if isinstance(answer, bytes) else answer
            self.send_response(answer.status)
            for name, value in {"Content-Length": len(answer.body), **answer.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(answer.body)
        return None

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


@contextmanager
def web_server(routes=None, tls=None):
    """A route is bytes, an Answer, a function of the handler, or a list of them to use in turn."""
    server = Server(("127.0.0.1", 0), Handler)
    server.routes, server.requests, server.connections = routes or {}, [], 0
    server.host = f"127.0.0.1:{server.server_port}"
    server.url = f"{'https' if tls else 'http'}://{server.host}"
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
