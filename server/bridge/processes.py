"""Whether a process that left a file behind is still running."""

import os
import sys

LOOPBACK = "127.0.0.1"

# A port on this computer that is open answers at once.
KNOCK_S = 0.5


def is_open(port: int) -> bool:
    import socket  # On first use, to keep it out of start-up.

    with socket.socket() as knock:
        knock.settimeout(KNOCK_S)
        return knock.connect_ex((LOOPBACK, port)) == 0


def is_alive(pid: int) -> bool:
    if sys.platform == "win32":
        import _winapi  # There, os.kill would interrupt the process.

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError as error:
            return isinstance(error, PermissionError)
        try:
            return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        finally:
            _winapi.CloseHandle(handle)
    else:
        try:
            os.kill(pid, 0)
        except OSError:
            return False
        return True
