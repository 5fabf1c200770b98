"""What an MCP client starts as its server in a sweep. It joins its input and output to the episode's relay.

Usage: python connector.py PORT TOKEN
"""

import os
import socket
import sys
import threading
from contextlib import suppress

CHUNK_BYTES = 65536


def connect(port: int, token: str) -> socket.socket:
    link = socket.create_connection(("127.0.0.1", port))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    link.sendall(token.encode() + b"\n")
    return link


def main(port: int, token: str) -> None:
    link = connect(port, token)

    def pass_input() -> None:
        with suppress(OSError):
            while chunk := os.read(0, CHUNK_BYTES):
                link.sendall(chunk)
            link.shutdown(socket.SHUT_WR)

    threading.Thread(target=pass_input, daemon=True).start()
    with suppress(OSError):
        while chunk := link.recv(CHUNK_BYTES):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
