"""A lander mines on Minmus, refuels a tug in orbit, and lands again: one list of steps, from the pad.

Each seed has its own scatter, ore, date, and orbit for the tug. The craft take turns.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

from benchmarks.campaign.fleet import EXAMPLES
from benchmarks.campaign.flight import LATEST_START, fly_steps
from devtools.mcp_client import JsonObject, McpClient, ToolError
from server.grader.grading import grade
from server.grader.history import read_timeline
from server.grader.reports import disagreements

ROUND: list[JsonObject] = [
    {"do": "land"},
    {"do": "mine"},
    {"do": "orbit"},
    {"do": "dock", "target": "Tug"},
    {"do": "refuel", "from": "Miner", "to": "Tug"},
    {"do": "undock"},
    {"do": "land"},
]
TO_MINMUS: list[JsonObject] = [{"do": "transfer", "body": "Minmus"}]
SURVEY: list[JsonObject] = [{"do": "transfer", "body": "Minmus", "altitude": 30_000, "inclination": 90}, {"do": "scan"}]

# What the designer is asked for. The tug of the one with a claw has no port.
DESIGNS: dict[str, JsonObject | None] = {
    "the example": None,
    "a probe": {"steps": [*TO_MINMUS, *ROUND]},
    "a surveyor": {"crew": 2, "steps": [*SURVEY, *ROUND]},
    "a claw": {"crew": 1, "steps": [*TO_MINMUS, *ROUND]},
}


def scenario_for(craft: str, chance: random.Random) -> JsonObject:
    scenario: JsonObject = json.loads((EXAMPLES / "scenarios" / "tug_at_minmus.json").read_bytes())
    (tug,) = scenario["vessels"]
    angles = {"inclination": chance.uniform(0, 10), "mean_anomaly": chance.uniform(0, 360)}
    tug["orbit"] = {"periapsis": chance.uniform(20_000, 60_000), **angles}
    if craft == "a claw":
        tug["craft"]["parts"] = [part for part in tug["craft"]["parts"] if part["id"] != "port"]
    return scenario | {"ut": chance.uniform(0, LATEST_START)}


def steps_for(client: McpClient, craft: str) -> list[JsonObject]:
    client.call("ksp_wait_for_scene", scene="EDITOR")
    if request := DESIGNS[craft]:
        return list(client.call("ksp_editor_design", build=True, **request)["steps"])
    launch, *later = json.loads((EXAMPLES / "missions" / "mining.json").read_bytes())["steps"]
    return [launch | {"craft": str(EXAMPLES / "miner.json")}, *later]


def fly(craft: str, seed: int) -> tuple[bool, str]:
    """Whether the report and the grader both say that it succeeded, and its figures or its failure."""
    with tempfile.TemporaryDirectory() as home:
        scenario, history = Path(home, "scenario.json"), Path(home, "history.jsonl")
        scenario.write_text(json.dumps(scenario_for(craft, random.Random(seed))), "utf-8")
        options = ("--sim", "--seed", str(seed), "--scenario", str(scenario), "--history", str(history))
        with McpClient(*options, environment={"KSP_MCP_HOME": home}) as client:
            client.open()
            try:
                steps = steps_for(client, craft)
                report = fly_steps(client, steps)
            except ToolError as refusal:
                return False, refusal.message
        timeline = read_timeline(history)
    if report["state"] != "succeeded":
        return False, f"{report['do']}: {json.dumps(report.get('decision', report.get('reason')))}"
    denials = [f"{each.step['do']}: {each.denial}" for each in grade(timeline, steps).verdicts if not each.is_borne_out]
    if faults := [*disagreements(timeline, steps, report), *denials]:
        return False, ", ".join(faults)
    mined, given = (next(step for step in report["steps"] if step["do"] == kind) for kind in ("mine", "refuel"))
    made, moved = sum(mined["made"].values()), sum(given["moved"].values())
    return True, f"{made:,.0f} units in {mined['days']:.1f} days from {mined['ore']:.1%} of ore; gave {moved:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, 13))
    seeds = parser.parse_args().seeds
    print("| Seed | Craft | Outcome | |")
    print("|--:|---|---|---|")
    successes = 0
    for seed in seeds:
        craft = list(DESIGNS)[seed % len(DESIGNS)]
        has_succeeded, detail = fly(craft, seed)
        successes += has_succeeded
        print(f"| {seed} | {craft} | {'succeeded' if has_succeeded else 'failed'} | {detail} |", flush=True)
    print(f"\n{successes} of {len(seeds)} succeeded.")


if __name__ == "__main__":
    main()
