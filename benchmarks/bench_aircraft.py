"""Five aircraft take off, pass a waypoint 100 km away and stop on the runway; three fly to orbit and back."""

import argparse
import math
import os
import random
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.bench_rovers import place_from
from benchmarks.campaign.flight import LATEST_START, fly_steps
from benchmarks.harness.seeds import fly_on_rigs, parse_with_seeds
from benchmarks.search.rig import Rig
from devtools.mcp_client import JsonObject
from server.grader.grading import grade
from server.grader.reports import disagreements
from server.itinerary.steps import SPACE_CENTER

RUNS = 100
DISTANCE = 100_000
KERBIN_RADIUS = 600_000

ROOT = Path(__file__).resolve().parent.parent
GAME_CRAFT = ROOT.parent / "shared" / "real" / "craft"
SHUTTLE = "Dynawing"
SPACEPLANES = ("spaceplane", "Aeris_4A")

# Where the game keeps its own craft, which are not part of the repository.
STOCK = {"Aeris_3A": "SPH/Aeris 3A.craft", "Aeris_4A": "SPH/Aeris 4A.craft", SHUTTLE: "VAB/Dynawing.craft"}
EXAMPLES = ("trainer", "interceptor", "airliner", "drone", "spaceplane")


def stock_craft(name: str) -> Path:
    """The copy among the optional test data, or else the game's."""
    copy, game = GAME_CRAFT / f"{name}.craft", os.environ.get("KSP_ROOT")
    return Path(game).resolve() / "Ships" / STOCK[name] if game and not copy.exists() else copy


CRAFT = {
    **{name: ROOT / "examples" / "aircraft" / f"{name}.json" for name in EXAMPLES},
    **{name: stock_craft(name) for name in STOCK},
}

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


def row(craft: str, flights: Sequence[Flight]) -> str:
    landed = [each for each in flights if each.fault is None]
    sinks = [each.sink for each in landed] or [0]
    minutes = median([each.minutes for each in landed] or [0])
    cells = (craft, len(flights), len(landed), f"{minutes:.0f}", f"{median(sinks):.1f}", f"{max(sinks):.1f}")
    return f"| {' | '.join(map(str, cells))} |"


def where_to_get(craft: str) -> str:
    return f"{craft} comes with the game, as Ships/{STOCK[craft]}. Set KSP_ROOT to the game's folder to fly it."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--craft", nargs="+", choices=CRAFT, help="default: all that are at hand")
    parser.add_argument("--altitude", type=float, help="metres, of the orbit of a shuttle or a spaceplane")
    parser.add_argument("--inclination", type=float, help="degrees, of that orbit")
    options = parse_with_seeds(parser, RUNS)
    wanted = options.craft or list(CRAFT)
    absent = [name for name in wanted if not CRAFT[name].exists()]
    if absent and options.craft:
        parser.error(where_to_get(absent[0]))
    for name in absent:
        print(f"Left out: {where_to_get(name)}")
    at_hand = [name for name in wanted if name not in absent]
    orbit = {name: value for name in ("altitude", "inclination") if (value := getattr(options, name)) is not None}
    flights = fly_on_rigs(partial(fly, orbit=orbit), Flight, at_hand, options.seeds, options.jobs)
    print(HEADER)
    for craft in at_hand:
        print(row(craft, [each for each in flights if each.craft == craft]))
    failures = [each for each in flights if each.fault]
    print("", *failures, sep="\n")
    most_failed = max(Counter(each.craft for each in failures).values(), default=0)
    sys.exit(1 if most_failed > (1 - GOAL) * len(options.seeds) else 0)


if __name__ == "__main__":
    main()
