"""Joins an agent's MCP clients to the episode's one server, on loopback.

The sweep owns the server. So a client that kills what it started cannot lose the score, and one that connects again
finds the same world, not a second try.
"""

import hmac
import json
import os
import socket
import threading
from contextlib import suppress
from typing import Any

from server.bridge.endpoint import LOOPBACK
from server.mcp.stdio import read_lines
from server.sweep.task_server import TaskServer

TOKEN_BYTES = 16


class Relay:
    def __init__(self, server: TaskServer) -> None:
        self.token = os.urandom(TOKEN_BYTES).hex()
        self.was_used = False
        self._server = server
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port: int = self._listener.getsockname()[1]
        self._links: list[socket.socket] = []
        self._is_closed = False
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def close(self) -> None:
        self._is_closed = True
        # Closing a listener does not wake its `accept` on every system, and a connection does.
        with suppress(OSError):
            socket.create_connection((LOOPBACK, self.port)).close()
        self._acceptor.join()
        self._listener.close()
        for link in self._links:
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with suppress(OSError):
            while not self._is_closed:
                link, _ = self._listener.accept()
                self._links.append(link)
                threading.Thread(target=self._serve, args=(link,), daemon=True).start()

    def _serve(self, link: socket.socket) -> None:
        def deliver(message: Any) -> None:
            with suppress(OSError):
                if message is None:
                    link.shutdown(socket.SHUT_RDWR)
                else:
                    link.sendall(json.dumps(message, separators=(",", ":")).encode() + b"\n")

        with suppress(OSError), link, link.makefile("rb") as source:
            if not hmac.compare_digest(source.readline(len(self.token) + 1).strip(), self.token.encode()):
                return
            self.was_used = True
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            channel = self._server.open_channel(deliver)
            for line in read_lines(source):
                channel.send(line)
