"""Designs a rover for the Mun, Duna and Minmus, flies it there from the pad, and drives it 5 km. The grader judges."""

import argparse
import math
import random
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.campaign.flight import LATEST_START, fly_steps
from benchmarks.harness.seeds import fly_on_rigs, parse_with_seeds
from benchmarks.search.rig import Rig
from devtools.mcp_client import JsonObject, ToolError
from server.grader.grading import grade
from server.grader.landings import miss_of
from server.grader.reports import disagreements

RUNS = 100
BODIES = ("Mun", "Duna", "Minmus")
DISTANCE = 5_000

# The share of the flights that must succeed.
GOAL = 0.95

# Bearings that are tried, since the check refuses a place that is too steep to stand on or cannot be reached.
MOST_BEARINGS = 6

HEADER = """\
| Body | Flights | Delivered | Arrived | Places refused | Median mass (t) | Median way (km) | Most miss (m) | Charged |
|---|--:|--:|--:|--:|--:|--:|--:|--:|"""


@dataclass(frozen=True)
class Flight:
    body: str
    seed: int
    fault: str | None = None
    is_delivered: bool = False
    refusals: int = 0
    mass: float = 0  # On the pad.
    driven: float = 0
    miss: float = 0
    charge_stops: int = 0

    def __str__(self) -> str:
        end = self.fault or f"parked {self.miss:.1f} m off after {self.driven:.0f} m and {self.charge_stops} stops"
        end += f", once {self.refusals} places had been refused" if self.refusals else ""
        return f"`--bodies {self.body} --seeds {self.seed}`: {end}"


def place_from(latitude: float, longitude: float, bearing: float, arc: float) -> JsonObject:
    """So many radians along a great circle."""
    north = math.radians(latitude)
    reached = math.asin(math.sin(north) * math.cos(arc) + math.cos(north) * math.sin(arc) * math.cos(bearing))
    east = math.atan2(
        math.sin(bearing) * math.sin(arc) * math.cos(north), math.cos(arc) - math.sin(north) * math.sin(reached)
    )
    return {"latitude": math.degrees(reached), "longitude": longitude + math.degrees(east)}


def _fault(rig: Rig, report: JsonObject) -> str | None:
    """It leaves no mission open."""
    if report["state"] == "succeeded":
        return None
    failure = report.get("decision", report)
    if report["state"] == "needs_decision":
        rig.call("ksp_mission_control", action="cancel")
    return f"{report['do']}: {failure['cause']}. {failure.get('message') or failure.get('reason')}"


def _drive(rig: Rig, chance: random.Random) -> tuple[JsonObject, JsonObject | None, int]:
    """The step, its report unless every place was refused, and how many were."""
    here = rig.timeline()[-1].active_vessel
    assert here
    step: JsonObject = {}
    for refusals in range(MOST_BEARINGS):
        bearing = chance.uniform(0, math.tau)
        step = {"do": "drive", **place_from(here.latitude, here.longitude, bearing, DISTANCE / here.body.radius)}
        try:
            return step, fly_steps(rig.client, [step]), refusals
        except ToolError as error:
            if error.code != "unreachable":
                raise
    return step, None, MOST_BEARINGS


def fly(rig: Rig, body: str, seed: int) -> Flight:
    chance = random.Random(seed)
    rig.open({"ut": chance.uniform(0, LATEST_START)}, seed)
    design = rig.call("ksp_editor_design", destination=body, rover=True, build=True)
    if fault := _fault(rig, fly_steps(rig.client, design["steps"])):
        return Flight(body, seed, fault)
    delivered = rig.timeline()
    step, report, refusals = _drive(rig, chance)
    if report is None:
        return Flight(body, seed, "Every place was refused.", True, refusals)
    timeline = rig.timeline()
    graded = grade(timeline, [*design["steps"], step])
    denials = [f"{each.step['do']}: {each.denial}" for each in graded.verdicts if not each.is_borne_out]
    lies = disagreements(timeline[len(delivered) - 1 :], [step], report)
    if fault := _fault(rig, report) or ", ".join([*denials, *lies]):
        return Flight(body, seed, fault, True, refusals)
    assert graded.end.vessel
    miss = miss_of(graded.end.vessel, step["latitude"], step["longitude"])
    seen = report["steps"][0]
    return Flight(
        body, seed, None, True, refusals, design["total_mass"], seen["driven"], miss, seen.get("charge_stops", 0)
    )


def row(body: str, flights: Sequence[Flight]) -> str:
    arrived = [each for each in flights if each.fault is None] or [Flight(body, 0)]
    cells = (
        body,
        len(flights),
        sum(each.is_delivered for each in flights),
        sum(each.fault is None for each in flights),
        sum(each.refusals for each in flights),
        f"{median(each.mass for each in arrived):.1f}",
        f"{median(each.driven for each in arrived) / 1000:.1f}",
        f"{max(each.miss for each in arrived):.1f}",
        sum(each.charge_stops > 0 for each in arrived),
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bodies", nargs="+", default=BODIES, metavar="BODY")
    options = parse_with_seeds(parser, RUNS)
    flights = fly_on_rigs(fly, Flight, options.bodies, options.seeds, options.jobs)
    print(HEADER)
    for body in options.bodies:
        print(row(body, [each for each in flights if each.body == body]))
    failures = [each for each in flights if each.fault]
    print("", *failures, sep="\n")
    most_failed = max(Counter(each.body for each in failures).values(), default=0)
    sys.exit(1 if most_failed > (1 - GOAL) * len(options.seeds) else 0)


if __name__ == "__main__":
    main()
