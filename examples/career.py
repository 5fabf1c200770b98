"""Plays a new Normal career in the simulator, until a kerbal has planted a flag on the Mun and come home.

    python examples/career.py [--seed N]

It uses only the public tools, as a model would: it reads the briefing, and does what that suggests.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SERVER = Path(__file__).resolve().parents[1] / "server" / "launch.py"

# A career that needs more launches than this is going nowhere.
MOST_LAUNCHES = 30


class StuckError(Exception):
    """The career cannot go on by the briefing's advice."""


@dataclass
class Career:
    call: Callable[..., Json]  # A tool by its name, with its arguments.
    say: Callable[[str], None] = print
    launches: int = 0

    def play(self) -> None:
        self.call("ksp_game", action="new_game", name="To the Mun", mode="career", difficulty="normal")
        while not {"flag_plant", "landing_return"} <= set(self.call("ksp_career")["milestones"].get("Mun", ())):
            self._take_turn()

    def _take_turn(self) -> None:
        """Spends if there is anything to spend on, and otherwise makes the best flight."""
        briefing = self.call("ksp_journal")["career"]
        if not briefing["next"] or self.launches >= MOST_LAUNCHES:
            raise StuckError(f"Nothing leads on after {self.launches} launches.")
        purchases = [each for each in briefing["next"] if "design" not in each]
        for suggestion in purchases or briefing["next"][:1]:
            self.say(f"{briefing['funds']:>9,.0f} funds {briefing['science']:>4.0f} science  {suggestion['do']}")
            for call in suggestion.get("calls", ()):
                self.call(call["tool"], **call["arguments"])
            if "design" in suggestion:
                self._fly(suggestion["design"])

    def _fly(self, design: Json) -> None:
        craft = self.call("ksp_editor_design", **design, build=True)
        mission = self.call("ksp_mission_start", steps=craft["steps"], gather_science=True, confirm=True)
        self.launches += 1
        while mission["state"] == "running":
            mission = self.call("ksp_mission_wait")
        if mission["state"] != "succeeded":
            raise StuckError(f"A mission stopped: {mission.get('decision') or mission}")


class Client:
    """The least that an MCP client needs: one request at a time, on the server's standard input and output."""

    def __init__(self, server: "subprocess.Popen[str]") -> None:
        assert server.stdin
        assert server.stdout
        self._requests, self._replies = server.stdin, server.stdout
        me = {"name": "career-example", "version": "1"}
        self._ask("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": me})
        self._send({"method": "notifications/initialized"})

    def call(self, tool: str, /, **arguments: object) -> Json:
        result = self._ask("tools/call", {"name": tool, "arguments": arguments})
        answer: Json = result["structuredContent"]
        if result.get("isError"):
            raise StuckError(f"{tool}: {answer['error']}")
        return answer

    def _ask(self, method: str, params: Json) -> Json:
        self._send({"id": 1, "method": method, "params": params})
        reply = next(message for message in map(json.loads, self._replies) if "id" in message)
        return dict(reply["result"])

    def _send(self, message: Json) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self._requests, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", default="1", help="of the simulator's errors and its contracts (default 1)")
    command = [sys.executable, str(SERVER), "--sim", "--toolset", "mission", "--seed", parser.parse_args().seed]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"KSP_MCP_HOME": home}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, encoding="utf-8") as server:
            career = Career(Client(server).call)
            try:
                career.play()
            except StuckError as error:
                sys.exit(str(error))
    print(f"A flag stands on the Mun after {career.launches} launches, and everyone is home.")


if __name__ == "__main__":
    main()
