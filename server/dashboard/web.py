"""Serves the site on loopback, to its own page and to no other."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from server.bridge.endpoint import LOOPBACK
from server.bridge.errors import BridgeError
from server.dashboard import DEFAULT_PORT
from server.dashboard.site import Reply, Site

# No other site can set a header without asking first, and the question is never answered.
CONTROL_HEADER = "X-Mission-Control"

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Dashboard(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 32
    allow_reuse_address = sys.platform != "win32"  # There it would let two programs share the port.

    def __init__(self, site: Site, port: int) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.site = site
        self.port: int = self.server_address[1]
        self.url = f"http://{LOOPBACK}:{self.port}/"

    @staticmethod
    def listening(site: Site, port: int | None) -> "Dashboard":
        """With no port named: the usual one, or a free one if that is taken."""
        try:
            return Dashboard(site, DEFAULT_PORT if port is None else port)
        except OSError as error:
            if port is None:
                return Dashboard(site, 0)
            message = f"The dashboard cannot listen on port {port} ({error.strerror})."
            raise BridgeError("port_taken", message, "Name another port, or 0 for any free one.") from None

    @contextmanager
    def in_background(self) -> Iterator[None]:
        with self:
            threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
            try:
                yield
            finally:
                self.shutdown()

    def admits(self, method: str, headers: Message) -> bool:
        """The Host is checked too, since another site's name can be made to point at loopback."""
        host, origin = headers.get("Host", "").lower(), headers.get("Origin")
        is_ours = host in (f"{LOOPBACK}:{self.port}", f"localhost:{self.port}") and origin in (None, f"http://{host}")
        return is_ours and (method == "GET" or CONTROL_HEADER in headers)


class _Handler(BaseHTTPRequestHandler):
    server: Dashboard
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # The page was closed.

    def do_GET(self) -> None:
        if self.server.admits(self.command, self.headers):
            reply = self.server.site.answer(self.command, self.path)
        else:
            refusal = BridgeError("forbidden", "Only the dashboard's own page may ask this.", f"Open {self.server.url}")
            reply = Reply.refusal(HTTPStatus.FORBIDDEN, refusal)
        self.send_response(reply.status)
        content = {"Content-Type": f"{reply.media_type}; charset=utf-8", "Content-Length": str(len(reply.content))}
        # No body is ever read, so one that was sent must not be taken for the next request.
        has_body = self.headers.get("Content-Length", "0") != "0" or "Transfer-Encoding" in self.headers
        for name, value in (HEADERS | content | ({"Connection": "close"} if has_body else {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.content)

    def do_POST(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: object) -> None:
        """A page asks several times a second, which would bury the server's log."""
