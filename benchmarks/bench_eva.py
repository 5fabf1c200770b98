"""Designs and flies flags and rescues from the pad, at a random date and a seed's scatter. The grader judges."""

import argparse
import random
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.campaign.flight import LATEST_START, fly_steps
from benchmarks.harness.seeds import parse_with_seeds
from benchmarks.search.rig import Rig
from devtools.mcp_client import JsonObject, ToolError
from server.grader.grading import grade
from server.grader.reports import disagreements
from server.rehearsal.executors import flight_executor

RUNS = 10

# The nodes of 45 science or less with which a career takes its first rescue: no RCS, no port and no probe core.
EARLY = ["basicRocketry", "engineering101", "survivability", "stability", "generalRocketry", "advRocketry", "aviation"]
BUILDINGS = {"AstronautComplex": 2, "LaunchPad": 2, "TrackingStation": 2, "MissionControl": 2}

# A scenario, and the request to the designer.
Case = Callable[[random.Random], tuple[JsonObject, JsonObject]]


def flag_on(body: str, **wish: object) -> Case:
    return lambda _: ({}, {"destination": body, "plant_flag": True, **wish})


def rescue(body: str, altitudes: tuple[float, float], career: JsonObject | None = None) -> Case:
    def case(chance: random.Random) -> tuple[JsonObject, JsonObject]:
        low = chance.uniform(*altitudes)
        orbit = {"periapsis": low, "apoapsis": 1.1 * low, "inclination": chance.uniform(0, 3)}
        wreck = {"name": "Wreck", "body": body, "orbit": orbit | {"mean_anomaly": chance.uniform(0, 360)}}
        pod = {"name": "Wreck", "parts": [{"id": "pod", "part": "mk1pod.v2"}]}
        away = [] if body == "Kerbin" else [{"do": "transfer", "body": body}]
        steps = [*away, {"do": "rescue", "target": "Wreck"}, {"do": "return"}, {"do": "recover"}]
        return {"vessels": [wreck | {"craft": pod}], **({"career": career} if career else {})}, {"steps": steps}

    return case


EARLY_CAREER = {"difficulty": "normal", "funds": 100_000, "researched": EARLY, "facilities": BUILDINGS}

CASES = {
    "mun": ("A flag on the Mun, and home", flag_on("Mun", return_home=True)),
    "minmus": ("A flag on Minmus, and home", flag_on("Minmus", return_home=True)),
    "duna": ("A flag on Duna by ladder, and home", flag_on("Duna", return_home=True)),
    "tylo": ("A flag on Tylo by ladder", flag_on("Tylo")),
    "moho": ("A flag on Moho by ladder", flag_on("Moho")),
    "laythe": ("A flag on Laythe, and home", flag_on("Laythe", return_home=True)),
    "early": ("A rescue from Kerbin's orbit, with early parts", rescue("Kerbin", (80_000, 110_000), EARLY_CAREER)),
    "rescue": ("A rescue from the Mun's orbit, by a probe", rescue("Mun", (20_000, 200_000))),
}


def fault_of(rig: Rig, name: str, seed: int) -> str | None:
    chance = random.Random(seed)
    scenario, request = CASES[name][1](chance)
    rig.open({"ut": chance.uniform(0, LATEST_START), **scenario}, seed)
    steps = rig.call("ksp_editor_design", build=True, **request)["steps"]
    report = fly_steps(rig.client, steps)
    if report["state"] != "succeeded":
        failure = report.get("decision", report)
        if report["state"] == "needs_decision":
            rig.call("ksp_mission_control", action="cancel")
        return f"{report['do']}: {failure['cause']}. {failure.get('message') or failure.get('reason')}"
    timeline = rig.timeline()
    denials = [f"{each.step['do']}: {each.denial}" for each in grade(timeline, steps).verdicts if each.denial]
    return ", ".join([*denials, *disagreements(timeline, steps, report)]) or None


def fly(batch: tuple[str, Sequence[int]]) -> list[str]:
    """Gives the failures."""
    (name, seeds), failures = batch, []
    with tempfile.TemporaryDirectory() as home, closing(Rig(Path(home))) as rig:
        for seed in seeds:
            try:
                fault = fault_of(rig, name, seed)
            except ToolError as error:
                fault = f"{error.code}. {error.message}"
            failures += [f"`--cases {name} --seeds {seed}`: {fault}"] if fault else []
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    options = parse_with_seeds(parser, RUNS)
    seeds = options.seeds
    with flight_executor(options.jobs) as executor:
        failures = list(executor.map(fly, [(name, seeds) for name in options.cases]))
    print("| Mission | Succeeded |\n|---|--:|")
    for name, own in zip(options.cases, failures, strict=True):
        print(f"| {CASES[name][0]} | {len(seeds) - len(own)}/{len(seeds)} |")
    print("", *(failure for own in failures for failure in own), sep="\n")
    sys.exit(1 if any(failures) else 0)


if __name__ == "__main__":
    main()
