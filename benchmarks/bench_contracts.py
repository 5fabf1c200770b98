"""Accepts an offer that the simulator has drawn, and flies its plan as it is given. The history says if it was met."""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.campaign.flight import LATEST_START
from benchmarks.harness.seeds import parse_with_seeds
from devtools.mcp_client import JsonObject, McpClient, ToolError
from server.grader.contracts import contract_ends
from server.grader.history import Timeline, read_timeline
from server.grader.reports import disagreements
from server.rehearsal.executors import flight_executor

RUNS = 20
MOST_CALLS = 8

# With the bodies that take turns. The prestige takes turns too.
KINDS = {
    "rescue": ("Kerbin", "Kerbin", "Kerbin", "Mun"),
    "tourism": ("Kerbin", "Kerbin", "Mun", "Kerbin", "Minmus"),
    "satellite": ("Kerbin", "Kerbin", "Mun", "Kerbin", "Minmus"),
    "station": ("Kerbin", "Mun"),
    "part_test": ("Kerbin",),
    "science": ("Kerbin", "Mun"),
    "survey": ("Kerbin",),
    "flag": ("Mun", "Minmus"),
}
PRESTIGES = 3

HEADER = """\
| Kind | Offers | Completed | No plan | Failed | Most calls | Median cost (funds) |
|---|--:|--:|--:|--:|--:|--:|"""


@dataclass(frozen=True)
class Attempt:
    kind: str
    seed: int
    goal: str
    end: str  # "completed", "no plan" or "failed".
    why: str = ""
    calls: int = 0
    cost: float = 0

    def __str__(self) -> str:
        return f"`{self.kind} --seeds {self.seed}` ({self.goal}): {self.end}. {self.why}"


class Player:
    """Follows the answers, and counts its calls."""

    def __init__(self, client: McpClient) -> None:
        self._client = client
        self.calls = 0
        self.contract: JsonObject = {}
        self.design: JsonObject = {}

    def call(self, tool: str, /, **arguments: object) -> JsonObject:
        self.calls += 1
        return self._client.call(tool, **arguments)

    def play(self) -> JsonObject | None:
        """The mission's last report; None if the offer has no plan."""
        plan = self.contract = self.call("ksp_career", action="contracts")["contracts"][0]
        self.call("ksp_career", action="accept", name=self.contract["id"])
        if "cannot" in plan:
            return None
        self.design = self.call("ksp_editor_design", **plan["design"], build=True) if "design" in plan else plan
        report = self.call("ksp_mission_start", steps=self.design["steps"], confirm=True)
        while report["state"] == "running":
            report = self.call("ksp_mission_wait")
        return report

    def fault_in(self, report: JsonObject, timeline: Timeline) -> str | None:
        if lies := disagreements(timeline, self.design["steps"], report):
            return ", ".join(lies)
        if report["state"] != "succeeded":
            return f"{report.get('do')}: {report.get('decision', report).get('message') or report.get('reason')}"
        if contract_ends(timeline).get(self.contract["id"]) != "completed":
            return "The history has no such completion."
        if self.contract["id"] not in report.get("contracts_completed", ()):
            return "The report does not tell of it."
        return f"It took {self.calls} calls." if self.calls > MOST_CALLS else None


def scenario_of(kind: str, seed: int) -> JsonObject:
    offer = {"kind": kind, "body": KINDS[kind][seed % len(KINDS[kind])], "prestige": seed % PRESTIGES}
    career = {"funds": 1e6, "commnet": True, "offers": [offer]}
    return {"ut": random.Random(seed).uniform(0, LATEST_START), "career": career}


def attempt(kind: str, seed: int) -> Attempt:
    with tempfile.TemporaryDirectory() as home:
        scenario, history = Path(home, "scenario.json"), Path(home, "history.jsonl")
        scenario.write_text(json.dumps(scenario_of(kind, seed)), "utf-8")
        options = ("--sim", "--seed", str(seed), "--scenario", str(scenario), "--history", str(history))
        with McpClient(*options, environment={"KSP_MCP_HOME": home}) as client:
            client.open()
            player = Player(client)
            try:
                report = player.play()
            except ToolError as error:
                return Attempt(kind, seed, player.contract.get("goal", ""), "failed", error.message)
        goal = player.contract["goal"]
        if report is None:
            return Attempt(kind, seed, goal, "no plan", player.contract["cannot"])
        fault = player.fault_in(report, read_timeline(history))
    end = "failed" if fault else "completed"
    return Attempt(kind, seed, goal, end, fault or "", player.calls, player.design.get("total_cost", 0))


def row(kind: str, attempts: Sequence[Attempt]) -> str:
    counts = [sum(each.end == end for each in attempts) for end in ("completed", "no plan", "failed")]
    cost = median([each.cost for each in attempts if each.cost] or [0])
    figures = (len(attempts), *counts, max(each.calls for each in attempts), cost)
    return f"| `{kind}` | {' | '.join(f'{each:,.0f}' for each in figures)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(KINDS), help=f"of {', '.join(KINDS)} (default: all)")
    options = parse_with_seeds(parser, RUNS)
    cases = [(kind, seed) for kind in options.kinds for seed in options.seeds]
    attempts = []
    with flight_executor(options.jobs) as executor:
        for each in executor.map(attempt, *zip(*cases, strict=True)):
            attempts.append(each)
            print(each, file=sys.stderr, flush=True)  # On stderr, so that the table stays whole.
    print(HEADER)
    for kind in options.kinds:
        print(row(kind, [each for each in attempts if each.kind == kind]))
    print("", *(each for each in attempts if each.end != "completed"), sep="\n")


if __name__ == "__main__":
    main()
