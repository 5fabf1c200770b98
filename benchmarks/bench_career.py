"""Plays examples/career.py on many seeds. The simulator's history says whether it came to the Mun, and who died."""

import argparse
import math
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from devtools.mcp_client import JsonObject, McpClient, ToolError
from examples.career import Career, StuckError
from server.grader.history import Timeline, read_timeline
from server.grader.kerbals import fates
from server.rehearsal.executors import flight_executor

RUNS = 10
SECONDS_A_DAY = 21_600

HEADER = """\
| Seed | Launches | Calls | Least funds | Funds at the end | Game days | Outcome |
|--:|--:|--:|--:|--:|--:|---|"""


@dataclass(frozen=True)
class Outcome:
    seed: int
    launches: int
    calls: int
    least_funds: float
    funds: float
    days: float
    fault: str | None

    def __str__(self) -> str:
        figures = (self.seed, self.launches, self.calls, self.least_funds, self.funds, self.days)
        return f"| {' | '.join(f'{each:,.0f}' for each in figures)} | {self.fault or 'home, with a flag on the Mun'} |"


class Accountant:
    """Passes the calls on, counts them, and keeps the least that the funds come to, a launch's price taken off."""

    def __init__(self, client: McpClient) -> None:
        self._client = client
        self.calls = 0
        self.least_funds = math.inf

    def call(self, tool: str, /, **arguments: object) -> JsonObject:
        self.calls += 1
        answer = self._client.call(tool, **arguments)
        due = answer["total_cost"] if tool == "ksp_editor_design" else 0
        self.least_funds = min(self.least_funds, self._client.call("ksp_status")["funds"] - due)
        return answer


def fault_in(timeline: Timeline) -> str | None:
    if away := {name: fate.state for name, fate in fates(timeline).items() if fate.state != "recovered"}:
        return f"Not everyone is home: {away}."
    flags = (moment.vessels[each.other] for moment in timeline for each in moment.happened("planted"))
    return None if any(flag.body.name == "Mun" for flag in flags) else "The history has no flag on the Mun."


def play(seed: int, is_told: bool = False) -> Outcome:
    with tempfile.TemporaryDirectory() as home:
        history = Path(home, "history.jsonl")
        options = ("--sim", "--toolset", "mission", "--seed", str(seed), "--history", str(history))
        with McpClient(*options, environment={"KSP_MCP_HOME": home}) as client:
            client.open()
            accountant = Accountant(client)
            career = Career(accountant.call, say=lambda line: print(line, file=sys.stderr) if is_told else None)
            fault = None
            try:
                career.play()
            except (StuckError, ToolError) as error:
                fault = str(error)
            end = client.call("ksp_status")
        fault = fault or fault_in(read_timeline(history))
    fault = fault or (None if accountant.least_funds > 0 else "It went bankrupt.")
    days = end["ut"] / SECONDS_A_DAY
    return Outcome(seed, career.launches, accountant.calls, accountant.least_funds, end["funds"], days, fault)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, RUNS + 1), metavar="SEED")
    parser.add_argument("--jobs", type=int, help="careers at a time (default: one a core)")
    parser.add_argument("--tell", action="store_true", help="print each turn of a career")
    options = parser.parse_args()
    print(HEADER)
    with flight_executor(options.jobs) as executor:
        for outcome in executor.map(play, options.seeds, [options.tell] * len(options.seeds)):
            print(outcome, flush=True)


if __name__ == "__main__":
    main()
