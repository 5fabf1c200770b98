"""Lands on random spots of the Mun and Minmus from an equatorial orbit. Each must be reached, or refused in orbit."""

import argparse
import math
import random
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.campaign.fleet import EXAMPLES
from benchmarks.campaign.flight import LATEST_START, fly_steps
from benchmarks.harness.seeds import parse_with_seeds
from benchmarks.search.rig import Rig
from devtools.mcp_client import JsonObject, ToolError
from server.grader.grading import grade
from server.grader.history import Timeline
from server.grader.reports import disagreements
from server.rehearsal.executors import flight_executor

RUNS = 200

# Spots on one pair of processes, whose start costs several landings.
BATCH = 50

ALTITUDES = {"Mun": 14_000, "Minmus": 12_000}

# A fair draw from a sphere would seldom fall near a pole, so one spot in so many is put within these degrees of one.
POLAR_EVERY, POLAR_CAP = 5, 5.0

# Of those, one in so many is the pole itself.
POLE_EVERY = 5

# Each with the stage that has fired last by the time that it is in orbit there.
LANDERS = (("mun_lander.json", 2), ("mun_lander.json", 3), ("duna_interplanetary.json", 1))

# What a refusal may be for. Any other failure is a fault, even if it comes in orbit.
REFUSALS = ("not_enough_delta_v", "out_of_fuel", "unreachable")

HEADER = """\
| Body | Spots | Landed | Refused | Failed | Median Δv (m/s) | Most Δv (m/s) | Median miss (m) | Most miss (m) |
|---|--:|--:|--:|--:|--:|--:|--:|--:|"""


@dataclass(frozen=True)
class Attempt:
    seed: int
    body: str
    latitude: float
    longitude: float
    end: str  # "landed", "refused" or "failed".
    why: str = ""
    delta_v: float = 0
    miss: float = 0

    def __str__(self) -> str:
        place = f"{self.body} at {self.latitude:.1f}, {self.longitude:.1f}"
        return f"`--seeds {self.seed}` ({place}): {self.end}. {self.why}"


def _latitude(seed: int, chance: random.Random) -> float:
    if seed % POLAR_EVERY:
        return math.degrees(math.asin(chance.uniform(-1, 1)))
    off_pole = chance.uniform(0, POLAR_CAP) if seed % (POLAR_EVERY * POLE_EVERY) else 0
    return chance.choice((-1, 1)) * (90 - off_pole)


def _scenario(seed: int, body: str, chance: random.Random) -> JsonObject:
    file, stage = LANDERS[seed % len(LANDERS)]
    orbit = {"periapsis": ALTITUDES[body], "mean_anomaly": chance.uniform(0, 360)}
    vessel = {"file": str(EXAMPLES / file), "active": True, "body": body, "orbit": orbit, "stage": stage}
    return {"ut": chance.uniform(0, LATEST_START), "vessels": [vessel]}


def _fly(rig: Rig, step: JsonObject) -> tuple[JsonObject, Timeline]:
    """The last report, or a refusal in the form of one; and what really happened. It leaves no mission open."""
    try:
        report = fly_steps(rig.client, [step])
    except ToolError as error:
        report = {"state": "refused", "cause": error.code, "message": error.message}
    timeline = rig.timeline()
    if report["state"] == "needs_decision":
        rig.call("ksp_mission_control", action="cancel")
    return report, timeline


def attempts_at(seeds: Sequence[int]) -> list[Attempt]:
    with tempfile.TemporaryDirectory() as home, closing(Rig(Path(home))) as rig:
        return [attempt(rig, seed) for seed in seeds]


def attempt(rig: Rig, seed: int) -> Attempt:
    chance = random.Random(seed)
    body = list(ALTITUDES)[seed % len(ALTITUDES)]
    spot = _latitude(seed, chance), chance.uniform(-180, 180)
    step = {"do": "land", "latitude": spot[0], "longitude": spot[1]}
    rig.open(_scenario(seed, body, chance), seed)
    report, timeline = _fly(rig, step)
    graded = grade(timeline, [step])
    (verdict,) = graded.verdicts
    if report["state"] != "refused" and (lies := disagreements(timeline, [step], report)):
        return Attempt(seed, body, *spot, "failed", ", ".join(lies))
    if report["state"] == "succeeded" and verdict.is_borne_out and verdict.landing:
        if verdict.landing.parts_lost:
            return Attempt(seed, body, *spot, "failed", "It lost parts.")
        return Attempt(seed, body, *spot, "landed", delta_v=verdict.delta_v, miss=verdict.landing.miss(*spot))
    failure = report.get("decision", report)
    is_safe = graded.loss is None and graded.end.vessel is not None and graded.end.vessel.is_in_orbit
    end = "refused" if is_safe and failure.get("cause") in REFUSALS else "failed"
    return Attempt(seed, body, *spot, end, failure.get("message") or failure.get("reason") or str(verdict.denial))


def row(body: str, attempts: Sequence[Attempt]) -> str:
    counts = [sum(each.end == end for each in attempts) for end in ("landed", "refused", "failed")]
    landed = [each for each in attempts if each.end == "landed"]
    spent, misses = [each.delta_v for each in landed] or [math.nan], [each.miss for each in landed] or [math.nan]
    figures = (len(attempts), *counts, median(spent), max(spent), median(misses), max(misses))
    return f"| {body} | {' | '.join(f'{each:,.0f}' for each in figures)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    options = parse_with_seeds(parser, RUNS)
    seeds = options.seeds
    batches = [seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)]
    attempts = []
    with flight_executor(options.jobs) as executor:
        for batch in executor.map(attempts_at, batches):
            attempts += batch
            # On stderr, so that the table stays whole.
            print(*batch, sep="\n", file=sys.stderr, flush=True)
    print(HEADER)
    for body in ALTITUDES:
        print(row(body, [each for each in attempts if each.body == body]))
    failures = [each for each in attempts if each.end == "failed"]
    print("", *failures, sep="\n")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
