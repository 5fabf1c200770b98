"""Plays examples/career.py on many seeds. The simulator's history says where its flags stand, and who died."""

import argparse
import math
import sys
import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from devtools.mcp_client import JsonObject, McpClient, ToolError
from examples.career import Career, StuckError
from server.grader.history import Timeline, read_timeline
from server.grader.kerbals import fates
from server.rehearsal.executors import flight_executor

RUNS = 10
SECONDS_A_YEAR = 426 * 21_600
FRAMES_AN_HOUR = 50 * 3600

WORLDS = (
    *("Mun", "Minmus", "Moho", "Eve", "Gilly", "Duna", "Ike", "Dres"),
    *("Laythe", "Vall", "Tylo", "Bop", "Pol", "Eeloo"),
)

HEADER = """\
| Seed | Launches | Reloads | Calls | Spent on craft | Least funds | Funds at the end | Game years | Hours | Outcome |
|--:|--:|--:|--:|--:|--:|--:|--:|--:|---|"""


@dataclass(frozen=True)
class Outcome:
    seed: int
    launches: int
    reloads: int
    calls: int
    spent: float
    least_funds: float
    funds: float
    years: float
    hours: float  # Of play, with the flights that were undone.
    fault: str | None

    def __str__(self) -> str:
        whole = (self.seed, self.launches, self.reloads, self.calls, self.spent, self.least_funds, self.funds)
        cells = [*(f"{each:,.0f}" for each in whole), f"{self.years:.1f}", f"{self.hours:.1f}"]
        return f"| {' | '.join(cells)} | {self.fault or 'completed'} |"


class Accountant:
    """Passes the calls on, counts them, and keeps the least that the funds come to, a launch's price taken off."""

    def __init__(self, client: McpClient) -> None:
        self._client = client
        self.calls = 0
        self.spent = 0.0
        self.least_funds = math.inf

    def call(self, tool: str, /, **arguments: object) -> JsonObject:
        self.calls += 1
        answer = self._client.call(tool, **arguments)
        due = answer["total_cost"] if tool == "ksp_editor_design" else 0
        self.spent += due
        self._client.received.clear()  # It would search them all at each call.
        self.least_funds = min(self.least_funds, self._client.call("ksp_status")["funds"] - due)
        return answer


def fault_in(timeline: Timeline, worlds: Collection[str]) -> str | None:
    if away := {name: fate.state for name, fate in fates(timeline).items() if fate.state != "recovered"}:
        return f"Not everyone is home: {away}."
    flags = (moment.vessels[each.other] for moment in timeline for each in moment.happened("planted"))
    bare = set(worlds) - {flag.body.name for flag in flags}
    return f"The history has no flag on {', '.join(sorted(bare))}." if bare else None


def play(seed: int, is_whole: bool = False, is_told: bool = False) -> Outcome:
    with tempfile.TemporaryDirectory() as home:
        history = Path(home, "history.jsonl")
        options = ("--sim", "--toolset", "mission", "--seed", str(seed), "--history", str(history))
        with McpClient(*options, environment={"KSP_MCP_HOME": home}) as client:
            client.open()
            accountant = Accountant(client)
            career = Career(accountant.call, say=lambda line: print(line, file=sys.stderr) if is_told else None)
            fault = None
            try:
                career.play(is_whole)
            except (StuckError, ToolError) as error:
                fault = str(error)
            end = client.call("ksp_status")
            if is_whole and client.call("ksp_career", action="tech")["nodes"]:
                fault = fault or "There is research left."
        fault = fault or fault_in(read_timeline(history), WORLDS if is_whole else ["Mun"])
    fault = fault or (None if accountant.least_funds > 0 else "It went bankrupt.")
    counts = career.launches, career.reloads, accountant.calls
    funds = accountant.spent, accountant.least_funds, end["funds"]
    return Outcome(seed, *counts, *funds, end["ut"] / SECONDS_A_YEAR, end["frame"] / FRAMES_AN_HOUR, fault)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, RUNS + 1), metavar="SEED")
    parser.add_argument("--jobs", type=int, help="careers at a time (default: one a core)")
    parser.add_argument("--whole", action="store_true", help="to the whole tech tree, and a flag on every world")
    parser.add_argument("--tell", action="store_true", help="print each turn of a career")
    options = parser.parse_args()
    print(HEADER)
    with flight_executor(options.jobs) as executor:
        for outcome in executor.map(partial(play, is_whole=options.whole, is_told=options.tell), options.seeds):
            print(outcome, flush=True)


if __name__ == "__main__":
    main()
