"""Lands a crew on each world and brings them home, by one call to the designer and the steps that it gives."""

import argparse
import io
import json
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.bench_far_worlds import LATEST_START, WORLDS
from benchmarks.campaign.flight import FRAMES_PER_MINUTE, fly_steps
from devtools.mcp_client import JsonObject, McpClient, ToolError
from server.grader.grading import grade
from server.grader.history import Timeline, read_timeline
from server.grader.reports import disagreements
from server.rehearsal.executors import flight_executor

CREWS = (1, 3)
SEEDS = 20


@dataclass(frozen=True)
class Trip:
    seed: int
    failure: str | None
    design: JsonObject = field(default_factory=dict)
    design_seconds: float = 0  # Of the wall clock.
    delta_v: float = 0  # By the history.
    minutes: float = 0  # That the game would take.
    report: JsonObject = field(default_factory=dict)


def fly(wish: JsonObject, seed: int, career: JsonObject | None = None) -> Trip:
    """The seed sets the scatter and the date."""
    start = {"ut": random.Random(f"{wish} {seed}").uniform(0, LATEST_START)} | ({"career": career} if career else {})
    with tempfile.TemporaryDirectory() as home:
        scenario, history = Path(home, "scenario.json"), Path(home, "history.jsonl")
        scenario.write_text(json.dumps(start), "utf-8")
        options = ("--sim", "--seed", str(seed), "--scenario", str(scenario), "--history", str(history))
        with McpClient(*options, environment={"KSP_MCP_HOME": home}) as client:
            client.open()
            client.call("ksp_wait_for_scene", scene="EDITOR")
            design: JsonObject = {}
            try:
                started = time.perf_counter()
                design = client.call("ksp_editor_design", **wish)
                seconds = time.perf_counter() - started
                report = fly_steps(client, design["steps"])
            except ToolError as error:
                return Trip(seed, f"{error.code}: {error.message}", design)
            minutes = client.call("ksp_status")["frame"] / FRAMES_PER_MINUTE
        timeline = read_timeline(history)
    delta_v = grade(timeline, design["steps"]).delta_v
    return Trip(seed, _failure(timeline, design["steps"], report), design, seconds, delta_v, minutes, report)


def _failure(timeline: Timeline, steps: list[JsonObject], report: JsonObject) -> str | None:
    """The history must bear out every step, and after a `recover`, show everyone who set out at home."""
    graded = grade(timeline, steps)
    faults = disagreements(timeline, steps, report)
    if report["state"] != "succeeded":
        why = report.get("decision", report)
        return ", ".join([f"{report['do']}: {why['cause']}: {why.get('message') or why.get('reason')}", *faults])
    faults += [f"{each.step['do']}: {each.denial}" for each in graded.verdicts if each.denial]
    if steps[-1]["do"] == "recover":
        faults += [f"{name} is not home" for name, fate in graded.kerbals.items() if fate.state != "recovered"]
    return ", ".join(faults) or None


def _round_trip(world: str, crew: int, seed: int) -> Trip:
    return fly({"destination": world, "goal": "land", "return_home": True, "crew": crew}, seed)


def _row(world: str, crew: int, trips: Sequence[Trip]) -> str:
    good = [trip for trip in trips if trip.failure is None]
    head = f"| {world} | {crew} | {len(good)}/{len(trips)} |"
    if not good:
        return head
    ways = Counter(trip.design["architecture"][0].replace("_", " ") for trip in good)
    medians = [
        median(trip.design["total_mass"] for trip in good),
        median(trip.design["total_cost"] for trip in good),
        median(trip.delta_v for trip in good),
        median(trip.design["delta_v_floor"] for trip in good),
        median(trip.minutes for trip in good),
    ]
    figures = " | ".join(f"{each:,.0f}" for each in medians)
    return f"{head} {', '.join(ways)} | {figures} | {max(trip.design_seconds for trip in good):.1f} |"


def _print(table: dict[tuple[str, int], list[Trip]]) -> None:
    print("| World | Crew | Home | Way | Mass (t) | Cost | Δv (m/s) | Floor (m/s) | Minutes | Longest design (s) |")
    print("|---|--:|--:|---|--:|--:|--:|--:|--:|--:|")
    for (world, crew), trips in table.items():
        print(_row(world, crew, trips), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", default=WORLDS)
    parser.add_argument("--crews", type=int, nargs="+", default=CREWS)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, SEEDS + 1), metavar="SEED")
    parser.add_argument("--jobs", type=int, help="flights at a time (default: one a core)")
    options = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    cases = [(world, crew, seed) for seed in options.seeds for world in options.worlds for crew in options.crews]
    table: dict[tuple[str, int], list[Trip]] = defaultdict(list)
    with flight_executor(options.jobs) as executor:
        trips = executor.map(_round_trip, *zip(*cases, strict=True))
        try:
            for (world, crew, seed), trip in zip(cases, trips, strict=True):
                table[world, crew].append(trip)
                print(f"{world}, crew {crew}, seed {seed}: {trip.failure or 'home'}", file=sys.stderr, flush=True)
        finally:
            _print(table)  # A run takes hours, so one that is interrupted still tells what it has found.


if __name__ == "__main__":
    main()
