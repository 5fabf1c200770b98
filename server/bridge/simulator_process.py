"""Starts and stops the simulator's process."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from server.bridge import runtime
from server.bridge.errors import BridgeError
from server.bridge.home import home_folder
from server.bridge.products import RENEW_HINT, SIMULATOR

PROGRAM = "KspMcp.Simulator.exe"
LAUNCHER_VERSION = 1
START_TIMEOUT_S = 30.0

# Seconds in which a simulator may save its world and end.
EXIT_GRACE_S = 2.0

# The cause and the mend, by the number of the error with which Windows refuses to start a program.
WITHOUT_IT = "Without the simulator, the game can still be played, but not rehearsed."
BLOCKED_BY_WINDOWS = {
    4551: (
        "Smart App Control, or an administrator's policy, blocks programs that are not signed",
        "Installing again will not help, and it makes no exceptions. Its switch is in Windows Security, under "
        f"App & browser control. With it on, the server can run the simulator in WSL. {WITHOUT_IT}",
    ),
    1260: ("an administrator's policy forbids it", f"Ask the administrator to allow {PROGRAM}. {WITHOUT_IT}"),
    225: (
        "the virus scanner has blocked it",
        f"Compare your download with its .sha256 file. If they match, allow {PROGRAM} in the scanner. {WITHOUT_IT}",
    ),
}


def simulator_options(
    port: int, seed: int, pace: str, scenario: str | None, history: str | None = None, save: str | None = None
) -> list[str]:
    files = {"--scenario": scenario, "--history": history, "--save": save}
    options = {"--port": str(port), "--seed": str(seed), "--pace": pace, **files}
    return [word for name, value in options.items() if value for word in (name, value)]


class SimulatorProcess:
    """Its input is a pipe from this process, so it ends even when this process is killed."""

    def __init__(
        self, options: Sequence[str], token: str, build_folder: Path = SIMULATOR, scratch_home: Path | None = None
    ) -> None:
        """With a `scratch_home` it keeps no world, and removes that folder as it ends."""
        home = ["--scratch-home", str(scratch_home)] if scratch_home else ["--home", str(home_folder())]
        program, environment = _read_launcher(build_folder)
        try:
            self._process = subprocess.Popen(
                [*program, *options, *home, "--exit-with-stdin"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **environment, "KSP_MCP_TOKEN": token},
            )
        except OSError as error:
            raise _cannot_run(error) from None
        self._first_line: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._read_output, daemon=True).start()

    def wait_for_port(self) -> int:
        try:
            greeting = json.loads(self._first_line.get(timeout=START_TIMEOUT_S))
            if "error" in greeting:
                self.stop()
                raise BridgeError.from_json(greeting["error"])
            return int(greeting["port"])
        except (queue.Empty, ValueError, KeyError, TypeError):
            self.stop()
            raise BridgeError(
                "simulator_failed",
                f"The simulator did not start (exit code {self._process.returncode}).",
                f"Its own message is in the server's log (stderr). {RENEW_HINT}",
            ) from None

    def exit_code(self, wait_s: float | None = 0) -> int | None:
        """None while it runs."""
        try:
            return self._process.wait(wait_s)
        except subprocess.TimeoutExpired:
            return None

    def stop(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        if self.exit_code(EXIT_GRACE_S) is None:
            self._process.kill()
            self._process.wait()

    def _read_output(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            self._first_line.put(output.readline())
            for line in output:
                sys.stderr.write(line.decode(errors="replace"))


def require_built(folder: Path = SIMULATOR) -> None:
    if not (folder / PROGRAM).is_file():
        raise BridgeError("simulator_not_built", f"There is no build of the simulator in {folder}.", RENEW_HINT)


def _cannot_run(error: OSError) -> BridgeError:
    cause, mend = BLOCKED_BY_WINDOWS.get(getattr(error, "winerror", 0), (str(error), RENEW_HINT))
    return BridgeError("simulator_not_built", f"The simulator cannot be run: {cause}.", mend)


def _read_launcher(folder: Path) -> tuple[list[str], dict[str, str]]:
    """A build in a checkout names the runtime that it was made with. A released one takes what is here."""
    require_built(folder)
    program = folder / PROGRAM
    with suppress(OSError, ValueError, LookupError, TypeError):
        launcher = json.loads((folder / "launcher.json").read_bytes())
        if launcher["version"] == LAUNCHER_VERSION and shutil.which(launcher["runtime"][0]):
            return [*launcher["runtime"], str(program)], dict(launcher["environment"])
    return [*runtime.find_or_fetch(), str(program)], runtime.ENVIRONMENT
