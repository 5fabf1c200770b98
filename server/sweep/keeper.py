"""Runs an agent's command, and ends all that it started once it exits or this script's own input closes.

That input is a pipe from the sweep, so the agent ends even when the sweep is killed.
Usage: python keeper.py INPUT_FILE COMMAND...
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

# Seconds in which an agent may write its own records and end.
GRACE_S = 2.0

# As shells report a command that cannot be run, and one that a signal ended.
CANNOT_RUN = 127
SIGNALLED = 128


if sys.platform == "win32":
    import ctypes

    class Family:
        """A job object, which holds this process and all that descend from it."""

        def __init__(self) -> None:
            self._kernel = ctypes.WinDLL("kernel32")
            self._kernel.CreateJobObjectW.restype = self._kernel.GetCurrentProcess.restype = ctypes.c_void_p
            self._job = ctypes.c_void_p(self._kernel.CreateJobObjectW(None, None))
            self._kernel.AssignProcessToJobObject(self._job, ctypes.c_void_p(self._kernel.GetCurrentProcess()))

        def end(self, agent: "subprocess.Popen[bytes]") -> None:
            """This process ends with the rest, and has the agent's exit code."""
            agent.kill()
            self._kernel.TerminateJobObject(self._job, ctypes.c_uint(agent.wait()))

else:

    class Family:
        """The agent's process group."""

        def end(self, agent: "subprocess.Popen[bytes]") -> None:
            with suppress(OSError, subprocess.TimeoutExpired):
                os.killpg(agent.pid, signal.SIGTERM)
                agent.wait(GRACE_S)
            with suppress(OSError):
                os.killpg(agent.pid, signal.SIGKILL)


def main(input_file: str, command: list[str]) -> int:
    family = Family()
    try:
        with open(input_file, "rb") as given:
            agent = subprocess.Popen(command, stdin=given, start_new_session=True)
    except OSError as error:
        print(f"{command[0]} cannot be run: {error.strerror}.", file=sys.stderr)
        return CANNOT_RUN
    is_over = threading.Event()
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    def end_after(wait: Callable[[], object]) -> None:
        wait()
        is_over.set()

    for wait in (agent.wait, lambda: os.read(0, 1)):
        threading.Thread(target=end_after, args=(wait,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        is_over.wait()
    family.end(agent)
    code = agent.wait()
    return code if code >= 0 else SIGNALLED - code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
