"""Plays a new Normal career in the simulator, until a kerbal has planted a flag on the Mun and come home.

    python examples/career.py [--whole] [--seed N]

With --whole it goes on to the end of the tech tree, and to a flag on every world.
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

# A career that needs more flights than this is going nowhere.
MOST_FLIGHTS = 40

# After a failure it loads its checkpoint, as a player would, and tries a craft with the next of these margins.
MARGINS = (0.1, 0.12, 0.08)

# Steps with a checkpoint of their own are first flown again from there, after each of these waits, in hours.
WAITS = (12, 24, 36, 48)


class StuckError(Exception):
    """The career cannot go on by the briefing's advice."""


@dataclass
class Career:
    call: Callable[..., Json]  # A tool by its name, with its arguments.
    say: Callable[[str], None] = print
    launches: int = 0
    flights: int = 0
    reloads: int = 0

    def play(self, whole: bool = False) -> None:
        name = "Grand career" if whole else "To the Mun"
        self.call("ksp_game", action="new_game", name=name, mode="career", difficulty="normal")
        while True:
            briefing = self.call("ksp_journal")["career"]
            left = briefing["worlds_without_flag"]
            if (briefing["is_tree_complete"] and not left) if whole else "Mun" not in left:
                return
            self._take_turn(briefing)

    def _take_turn(self, briefing: Json) -> None:
        """Spends if there is anything to spend on, and otherwise makes the best flight."""
        if not briefing["next"] or self.flights >= MOST_FLIGHTS:
            raise StuckError(f"Nothing leads on after {self.launches} launches.")
        purchases = [each for each in briefing["next"] if "design" not in each]
        for suggestion in purchases or briefing["next"][:1]:
            self.say(f"{briefing['funds']:>9,.0f} funds {briefing['science']:>4.0f} science  {suggestion['do']}")
            for call in suggestion.get("calls", ()):
                self.call(call["tool"], **call["arguments"])
            if "design" in suggestion:
                self._fly_until_home(suggestion["design"])

    def _fly_until_home(self, design: Json) -> None:
        self.flights += 1
        checkpoint = f"before flight {self.flights}"
        self.call("ksp_checkpoint", action="save", name=checkpoint)
        for margin in MARGINS:
            mission = self._fly(design | {"margin": margin})
            if mission["state"] == "succeeded":
                return
            self._note_failure(mission)
            if mission["state"] == "needs_decision":
                self.call("ksp_mission_control", action="cancel")
            self.call("ksp_checkpoint", action="restore", name=checkpoint, confirm=True)
        raise StuckError(f"A flight failed {len(MARGINS)} times.")

    def _fly(self, design: Json) -> Json:
        steps = self.call("ksp_editor_design", **design, build=True)["steps"]
        self.launches += sum(step["do"] == "launch" for step in steps)
        mission = self._see_out(self.call("ksp_mission_start", steps=steps, gather_science=True, confirm=True))
        for hours in WAITS:
            checkpoints = mission["decision"]["facts"].get("checkpoints") if "decision" in mission else None
            if not checkpoints:
                break
            self._note_failure(mission)
            name = checkpoints[-1]
            later = steps[steps.index({"do": "checkpoint", "name": name}) + 1 :]
            again = [{"do": "wait", "seconds": hours * 3600}, *later]
            answer = self.call("ksp_mission_control", action="retry", checkpoint=name, steps=again, confirm=True)
            mission = self._see_out(answer)
        return mission

    def _see_out(self, mission: Json) -> Json:
        while mission["state"] == "running":
            mission = self.call("ksp_mission_wait", detail="compact")
        return mission

    def _note_failure(self, mission: Json) -> None:
        self.reloads += 1
        self.say(f"It stopped: {mission.get('decision', {}).get('message') or mission.get('reason')}")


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
    parser.add_argument("--whole", action="store_true", help="play on until nothing is left to do")
    options = parser.parse_args()
    command = [sys.executable, str(SERVER), "--sim", "--toolset", "mission", "--seed", options.seed]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"KSP_MCP_HOME": home}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, encoding="utf-8") as server:
            career = Career(Client(server).call)
            try:
                career.play(options.whole)
            except StuckError as error:
                sys.exit(str(error))
    where = "every world, and all is researched," if options.whole else "the Mun"
    print(f"A flag stands on {where} after {career.launches} launches, and everyone is home.")


if __name__ == "__main__":
    main()
