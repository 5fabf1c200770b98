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


def main(input_file: str, command: list[str]) -> int:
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
    _end_with_descendants(agent)
    code = agent.wait()
    return code if code >= 0 else SIGNALLED - code


def _end_with_descendants(agent: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if agent.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(agent.pid)], capture_output=True, check=False)
            agent.kill()
    else:
        with suppress(OSError, subprocess.TimeoutExpired):
            os.killpg(agent.pid, signal.SIGTERM)
            agent.wait(GRACE_S)
        with suppress(OSError):
            os.killpg(agent.pid, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
