"""The server's own simulator: started by the first tool call, and started again if it dies."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from server.bridge.endpoint import LOOPBACK, Endpoint
from server.bridge.errors import BridgeError, LinkError
from server.bridge.products import SIMULATOR

if TYPE_CHECKING:
    from server.bridge.client import Bridge
    from server.bridge.simulator_process import SimulatorProcess

# A dying process drops its connections a moment before its exit can be seen.
DEATH_NOTICE_S = 1.0

REOPENS = "The next call opens its world again, as it was last saved. Read ksp_status."
STARTS_AFRESH = "The next call starts a new one. The briefing of ksp_journal gives the call that brings its world back."


class EmbeddedSimulator:
    def __init__(
        self,
        seed: int,
        pace: str,
        build_folder: Path = SIMULATOR,
        scenario: str | None = None,
        history: str | None = None,
        save: str | None = None,
        withheld: Sequence[str] = (),
    ) -> None:
        self._settings = seed, pace, scenario, history, save
        self._rules = ["--withhold", ",".join(withheld)] if withheld else []
        self._after_death = REOPENS if save else STARTS_AFRESH
        self._build_folder = build_folder
        self._lock = threading.Lock()
        self._running: tuple[SimulatorProcess, Bridge] | None = None
        self._has_run = False

    @contextmanager
    def reached(self) -> "Iterator[Bridge]":
        with self._lock:
            process, bridge = self._running = self._running or self._start()
        self._raise_if_dead(process, 0)
        try:
            yield bridge
        except LinkError:
            self._raise_if_dead(process, DEATH_NOTICE_S)
            raise

    def close(self) -> None:
        if running := self._running:
            running[0].stop()
            running[1].close()

    def _start(self) -> "tuple[SimulatorProcess, Bridge]":
        # On first use, to keep HTTP and processes out of start-up.
        from server.bridge.client import Bridge
        from server.bridge.simulator_process import SimulatorProcess, simulator_options

        token = os.urandom(16).hex()
        # From zero, a seeded run repeats exactly. After a restart, the old cursors must fall outside the ring.
        cursors = [] if self._has_run else ["--cursor-base", "0"]
        options = [*simulator_options(0, *self._settings), *self._rules, *cursors]
        process = SimulatorProcess(options, token, self._build_folder)
        endpoint = Endpoint(LOOPBACK, process.wait_for_port(), token)
        self._has_run = True
        return process, Bridge(endpoint)

    def _raise_if_dead(self, process: "SimulatorProcess", wait_s: float) -> None:
        code = process.exit_code(wait_s)
        if code is None:
            return
        with self._lock:
            if self._running and self._running[0] is process:
                self.close()
                self._running = None
        raise BridgeError("simulator_died", f"The simulator has ended (exit code {code}).", self._after_death)
