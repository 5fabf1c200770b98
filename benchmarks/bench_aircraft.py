"""Five aircraft take off, pass a waypoint 100 km away and stop on the runway; three fly to orbit and back."""

import argparse
import io
import math
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.bench_rovers import place_from
from benchmarks.campaign.flight import LATEST_START, fly_steps
from benchmarks.search.rig import Rig
from devtools.mcp_client import JsonObject, ToolError
from server.grader.grading import grade
from server.grader.reports import disagreements
from server.itinerary.steps import SPACE_CENTER
from server.rehearsal.executors import flight_executor

RUNS = 100
DISTANCE = 100_000
KERBIN_RADIUS = 600_000

ROOT = Path(__file__).resolve().parent.parent
GAME_CRAFT = ROOT.parent / "shared" / "real" / "craft"
SHUTTLE = "Dynawing"
SPACEPLANES = ("spaceplane", "Aeris_4A")

# The game's own are not part of the repository.
CRAFT = {
    "Aeris_3A": GAME_CRAFT / "Aeris_3A.craft",
    **{
        name: ROOT / "examples" / "aircraft" / f"{name}.json"
        for name in ("trainer", "interceptor", "airliner", "drone", "spaceplane")
    },
    "Aeris_4A": GAME_CRAFT / "Aeris_4A.craft",
    SHUTTLE: GAME_CRAFT / f"{SHUTTLE}.craft",
}

# Flights on one pair of processes.
BATCH = 20

# The share of the flights that must succeed.
GOAL = 0.95

HEADER = """\
| Craft | Flights | On the runway, whole | Median minutes | Median sink (m/s) | Hardest sink (m/s) |
|---|--:|--:|--:|--:|--:|"""


@dataclass(frozen=True)
class Flight:
    craft: str
    seed: int
    fault: str | None = None
    minutes: float = 0
    sink: float = 0

    def __str__(self) -> str:
        end = self.fault or f"landed at {self.sink:.1f} m/s after {self.minutes:.0f} minutes"
        return f"`--craft {self.craft} --seeds {self.seed}`: {end}"


def steps_for(craft: str, chance: random.Random, orbit: JsonObject | None = None) -> list[JsonObject]:
    """The waypoint lies in any direction, some of them beyond the mountains."""
    launch = {"do": "launch", "craft": str(CRAFT[craft])}
    there_and_back = [{"do": "orbit", **(orbit or {})}, {"do": "return", "site": "runway"}]
    if craft == SHUTTLE:
        return [launch, *there_and_back]
    if craft in SPACEPLANES:
        return [launch, {"do": "take_off"}, *there_and_back]
    waypoint = place_from(*SPACE_CENTER, chance.uniform(0, math.tau), DISTANCE / KERBIN_RADIUS)
    return [launch, {"do": "take_off"}, {"do": "fly", **waypoint}, {"do": "land", "site": "runway"}]


def fly(rig: Rig, craft: str, seed: int, orbit: JsonObject) -> Flight:
    chance = random.Random(seed)
    rig.open({"ut": chance.uniform(0, LATEST_START)}, seed)
    steps = steps_for(craft, chance, orbit)
    report = fly_steps(rig.client, steps)
    if report["state"] == "needs_decision":
        rig.call("ksp_mission_control", action="cancel")
    if report["state"] != "succeeded":
        failure = report.get("decision", report)
        return Flight(craft, seed, f"{report['do']}: {failure['cause']}. {failure.get('message') or failure['reason']}")
    timeline = rig.timeline()
    graded = grade(timeline, steps)
    faults = [f"{each.step['do']}: {each.denial}" for each in graded.verdicts if not each.is_borne_out]
    faults += disagreements(timeline, steps, report)
    landing = graded.verdicts[-1].landing
    if faults or landing is None or landing.parts_lost:
        return Flight(craft, seed, ", ".join(faults) or "It lost parts.")
    minutes = (graded.end.moment.ut - graded.verdicts[0].progress.moment.ut) / 60
    return Flight(craft, seed, None, minutes, landing.hardest_sink)


def fly_batch(orbit: JsonObject, cases: Sequence[tuple[str, int]]) -> list[Flight]:
    flights = []
    with tempfile.TemporaryDirectory() as home, closing(Rig(Path(home))) as rig:
        for craft, seed in cases:
            try:
                flights.append(fly(rig, craft, seed, orbit))
            except ToolError as error:
                flights.append(Flight(craft, seed, f"{error.code}. {error.message}"))
            # On stderr, so that the table stays whole.
            print(flights[-1], file=sys.stderr, flush=True)
    return flights


def row(craft: str, flights: Sequence[Flight]) -> str:
    landed = [each for each in flights if each.fault is None]
    sinks = [each.sink for each in landed] or [0]
    minutes = median([each.minutes for each in landed] or [0])
    cells = (craft, len(flights), len(landed), f"{minutes:.0f}", f"{median(sinks):.1f}", f"{max(sinks):.1f}")
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    at_hand = [name for name, path in CRAFT.items() if path.exists()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=RUNS, help=f"fly seeds 1 to this (default {RUNS})")
    parser.add_argument("--seeds", type=int, nargs="+", metavar="SEED", help="fly only these, in place of --runs")
    parser.add_argument("--craft", nargs="+", default=at_hand, choices=at_hand)
    parser.add_argument("--altitude", type=float, help="metres, of the orbit of a shuttle or a spaceplane")
    parser.add_argument("--inclination", type=float, help="degrees, of that orbit")
    parser.add_argument("--jobs", type=int, help="flights at a time (default: one a core)")
    options = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    seeds = options.seeds or range(1, options.runs + 1)
    cases = [(craft, seed) for seed in seeds for craft in options.craft]
    batches = [cases[start : start + BATCH] for start in range(0, len(cases), BATCH)]
    orbit = {name: value for name in ("altitude", "inclination") if (value := getattr(options, name)) is not None}
    with flight_executor(options.jobs) as executor:
        flights = [flight for batch in executor.map(partial(fly_batch, orbit), batches) for flight in batch]
    print(HEADER)
    for craft in options.craft:
        print(row(craft, [each for each in flights if each.craft == craft]))
    failures = [each for each in flights if each.fault]
    print("", *failures, sep="\n")
    most_failed = max(Counter(each.craft for each in failures).values(), default=0)
    sys.exit(1 if most_failed > (1 - GOAL) * len(seeds) else 0)


if __name__ == "__main__":
    main()
