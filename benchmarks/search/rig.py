"""A server and a simulator with a lasting world, which fly one seed after another and may be killed in any of them."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from benchmarks.harness.simulator import TOKEN, Simulator
from devtools.mcp_client import TIMEOUT_S, JsonObject, McpClient, ToolError
from server.bridge.client import Bridge
from server.bridge.endpoint import LOOPBACK, Endpoint
from server.bridge.errors import BridgeError
from server.dashboard.stop import stop_and_pause
from server.grader.history import Timeline, read_timeline
from server.wire.worlds import LoadScenario

Result = TypeVar("Result")


class Rig:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._history = home / "history.jsonl"
        self._history_start = 0  # In bytes, of the present seed's.
        self._seed = 0
        self._simulator = self._start_simulator(port=0)
        self.client = self._start_server()

    def close(self) -> None:
        self._kill_server()
        self._simulator.kill()

    def call(self, tool: str, /, **arguments: object) -> JsonObject:
        return self.client.call(tool, **arguments)

    def open(self, scenario: JsonObject, seed: int) -> None:
        """In place of the last world. Starting the two processes again would cost more than most missions do."""
        path = self._home / "scenario.json"
        path.write_text(json.dumps(scenario), "utf-8")
        self._seed = seed
        self._history_start = self._history.read_bytes().rfind(b"\n") + 1
        self._over_bridge(lambda bridge: bridge.call(LoadScenario(path=str(path), seed=seed), _deadline()))
        is_flying = any(vessel.get("active") for vessel in scenario.get("vessels", ()))
        self.call("ksp_wait_for_scene", scene="FLIGHT" if is_flying else "EDITOR")

    def open_editor(self) -> McpClient:
        self.open({}, seed=0)
        return self.client

    def timeline(self) -> Timeline:
        with suppress(ToolError):
            self.call("ksp_flight_vessels")  # By its answer, the frame before has been written.
        own = self._home / "seed.jsonl"
        with self._history.open("rb") as whole:
            header = whole.readline()
            whole.seek(self._history_start)
            own.write_bytes(header + whole.read())
        return read_timeline(own)

    def press_stop(self) -> None:
        with suppress(BridgeError):  # There may be nothing to stop.
            self._over_bridge(stop_and_pause)

    def kill_server(self) -> None:
        self._kill_server()
        self.client = self._start_server()

    def kill_simulator(self, *, with_server: bool) -> None:
        if with_server:
            self._kill_server()
        self._simulator.kill()
        self._simulator = self._start_simulator(self._simulator.port)
        if with_server:
            self.client = self._start_server()

    def _kill_server(self) -> None:
        self.client.process.kill()
        self.client.close()

    def _start_simulator(self, port: int) -> Simulator:
        options = ("--save", "search", "--seed", str(self._seed), "--history", str(self._history))
        return Simulator(self._home, *options, port=port)

    def _start_server(self) -> McpClient:
        client = McpClient(environment=self._simulator.environment)
        client.open()
        return client

    def _over_bridge(self, work: Callable[[Bridge], Result]) -> Result:
        bridge = Bridge(Endpoint(LOOPBACK, self._simulator.port, TOKEN))
        try:
            return work(bridge)
        finally:
            bridge.close()


def _deadline() -> float:
    return time.monotonic() + TIMEOUT_S
