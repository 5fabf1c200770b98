"""Flights through air, from orbit: returns and landings at a place, the way back up, and aerocaptures."""

import argparse
import json
import random
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.bench_far_worlds import LATEST_START, SHIPS, stack
from benchmarks.campaign.flight import FRAMES_PER_MINUTE
from devtools.mcp_client import ROOT, JsonObject, McpClient, ToolError
from server.grader.grading import grade
from server.grader.history import read_timeline
from server.grader.landings import place_of
from server.grader.reports import disagreements

LOW_ORBITS = {"Kerbin": 80_000, "Mun": 14_000, "Minmus": 12_000, "Duna": 60_000, "Eve": 100_000, "Laythe": 60_000}


def fitting(part_id: str, part: str, parent_id: str, **more: object) -> JsonObject:
    return {"id": part_id, "part": part, "parent_id": parent_id, "place": "side", **more}


CHUTE: JsonObject = {"id": "chute", "part": "parachuteSingle", "parent_id": "p0", "place": "above", "stage": 0}
CAPSULE = (("mk1pod.v2", None), ("HeatShield1", None), ("Decoupler.1", 1))


def lander(engine: str, canopies: int) -> JsonObject:
    legs = fitting("leg", "landingLeg1-2", "p3", symmetry=4, height=-0.85)
    chutes = [fitting("canopy", "parachuteRadial", "p3", symmetry=canopies, height=0.7, angle=45, stage=1)]
    return stack(*CAPSULE, ("Rockomax16.BW", None), (engine, 2), beside=[CHUTE, legs, *chutes[:canopies]])


def tapered_lander() -> JsonObject:
    """Blunt enough below for the air to slow it, and sharp enough above to climb again."""
    legs = fitting("leg", "landingLeg1-2", "p4", symmetry=4, height=-0.4)
    chutes = fitting("canopy", "parachuteRadial", "p3", symmetry=8, height=0.5, stage=1)
    tanks = ("adapterSize2-Size1", None), ("Rockomax8BW", None)
    return stack(*CAPSULE, *tanks, ("toroidalAerospike", 2), beside=[CHUTE, legs, chutes])


def shielded() -> JsonObject:
    """It meets the air nose first, behind a wide shield, and its fins keep it so."""
    shield = {"id": "shield", "part": "HeatShield3", "parent_id": "p0", "autostrut": "heaviest"}
    shield |= {"parent_attach_node": "top", "attach_node": "top"}
    fins = fitting("fin", "deltaWing", "p4", symmetry=4, height=-1)
    tanks = (("Rockomax32.BW", None), ("mk1pod.v2", None), ("asasmodule1-2", None), ("Rockomax8BW", None))
    return stack(*tanks, ("Rockomax32.BW", None), ("liquidEngine2-2.v2", 0), beside=[shield, fins])


# Each with the stage that it starts in.
CRAFT: dict[str, tuple[JsonObject, int]] = {
    "capsule": (stack(*CAPSULE, ("Rockomax8BW", None), ("liquidEngine3.v2", 2), beside=[CHUTE]), 2),
    "lander": (lander("toroidalAerospike", canopies=8), 2),
    "tapered lander": (tapered_lander(), 2),
    "bare lander": (lander("SSME", canopies=0), 2),
    "Eve lander": ({"parts": json.loads((ROOT / "examples" / "eve_lander.json").read_bytes())["parts"]}, 7),
    "voyager": SHIPS["chemical"],
    "shielded": (shielded(), 0),
}


@dataclass(frozen=True)
class Case:
    craft: str
    start: str
    steps: Sequence[JsonObject]
    most_miss: float | None = None  # Metres.
    orbit: JsonObject = field(default_factory=dict)


HOME: JsonObject = {"do": "return", "site": "KSC"}
DOWN_AND_UP: list[JsonObject] = [{"do": "land"}, {"do": "orbit"}]


def spot(latitude: float, longitude: float) -> list[JsonObject]:
    return [{"do": "land", "latitude": latitude, "longitude": longitude}]


def aerocapture(body: str) -> list[JsonObject]:
    return [{"do": "transfer", "body": body, "aerocapture": True}]


CASES = {
    "Home from orbit": Case("capsule", "Kerbin", [HOME], 5000),
    "Home from 250 km at 30°": Case("capsule", "Kerbin", [HOME], 5000, {"periapsis": 250_000, "inclination": 30}),
    "70° north": Case("capsule", "Kerbin", [{"do": "return", "latitude": 70, "longitude": 40}], 5000),
    "Home from the Mun": Case("capsule", "Mun", [HOME], 5000),
    "Home from Minmus": Case("capsule", "Minmus", [HOME], 5000),
    "Home from Duna": Case("capsule", "Duna", [HOME], 5000),
    "Spot on Kerbin": Case("bare lander", "Kerbin", spot(0, -76), 200),
    "Spot on Duna": Case("lander", "Duna", spot(3, 100), 200),
    "Spot on Laythe": Case("lander", "Laythe", spot(0.9, 109.9), 200),
    "Duna and up": Case("lander", "Duna", DOWN_AND_UP),
    "Laythe and up": Case("tapered lander", "Laythe", DOWN_AND_UP),
    "Eve and up": Case("Eve lander", "Eve", DOWN_AND_UP),
    "Capture at Duna": Case("voyager", "Kerbin", aerocapture("Duna")),
    "Capture at Eve, shielded": Case("shielded", "Kerbin", aerocapture("Eve")),
    "Capture at Laythe": Case("voyager", "Kerbin", aerocapture("Laythe")),
    "Capture at Laythe, shielded": Case("shielded", "Kerbin", aerocapture("Laythe")),
}


@dataclass(frozen=True)
class Flight:
    failure: str | None
    price: float = 0
    delta_v: float = 0
    departure: float = 0
    miss: float = 0
    minutes: float = 0
    warnings: Sequence[str] = ()


def vessel_of(case: Case, chance: random.Random) -> JsonObject:
    craft, stage = CRAFT[case.craft]
    orbit = {"periapsis": LOW_ORBITS[case.start], "mean_anomaly": chance.uniform(0, 360), **case.orbit}
    return {"craft": craft, "stage": stage, "body": case.start, "orbit": orbit, "active": True}


def fly(case: Case, seed: int) -> Flight:
    chance = random.Random(f"{case.steps} {seed}")
    with tempfile.TemporaryDirectory() as home:
        scenario, history = Path(home, "scenario.json"), Path(home, "history.jsonl")
        start = {"ut": chance.uniform(0, LATEST_START), "vessels": [vessel_of(case, chance)]}
        scenario.write_text(json.dumps(start), "utf-8")
        options = ("--sim", "--seed", str(seed), "--scenario", str(scenario), "--history", str(history))
        with McpClient(*options, environment={"KSP_MCP_HOME": home}) as client:
            client.open()
            client.call("ksp_wait_for_scene", scene="FLIGHT")
            try:
                report = checked = client.call("ksp_mission_start", steps=case.steps, confirm=True)
            except ToolError as error:
                return Flight(f"{error.code}: {error.message}")
            while report["state"] == "running":
                report = client.call("ksp_mission_wait")
            minutes = client.call("ksp_status")["frame"] / FRAMES_PER_MINUTE
        timeline = read_timeline(history)

    graded = grade(timeline, case.steps)
    faults = [*disagreements(timeline, case.steps, report), *(each.denial for each in graded.verdicts if each.denial)]
    if report["state"] != "succeeded":
        why = report.get("decision", report)
        faults.insert(0, f"{report['do']}: {why.get('message') or why.get('reason')}")
    landing, place = graded.verdicts[0].landing, place_of(case.steps[0])
    miss = landing.miss(*place) if landing and place else 0
    if case.most_miss and miss > case.most_miss:
        faults.append(f"it missed by {miss:.0f} m")
    departure = sum(each.delta_v for each in timeline if (ship := each.active_vessel) and ship.body.name == case.start)
    price, warnings = checked["delta_v_needed"], checked["warnings"]
    return Flight(", ".join(faults) or None, price, graded.delta_v, departure, miss, minutes, warnings)


def _row(name: str, case: Case, flights: Sequence[Flight]) -> str:
    good = [flight for flight in flights if flight.failure is None]
    if not good:
        return f"| {name} | 0/{len(flights)} |"
    is_capture = case.steps[0]["do"] == "transfer"
    spent = [flight.delta_v - flight.departure * is_capture for flight in good]
    over = [flight.price - flight.delta_v for flight in good]
    cells = [
        f"{len(good)}/{len(flights)}",
        f"{max(flight.miss for flight in good):,.0f}" if case.most_miss else "",
        f"{statistics.median(spent):,.0f} ({max(spent):,.0f})",
        f"{min(over):+,.0f} to {max(over):+,.0f}",
        f"{max(flight.minutes for flight in good):.0f}",
    ]
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="words of which a flight's name must have one")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 6, 7])
    parser.add_argument("--warnings", action="store_true", help="print the check's")
    options = parser.parse_args()
    print("| Flight | Succeeded | Worst miss (m) | Median m/s (most) | Price less flown | Most minutes |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, case in CASES.items():
        if options.cases and not any(words in name for words in options.cases):
            continue
        flights = [fly(case, seed) for seed in options.seeds]
        print(_row(name, case, flights), flush=True)
        for seed, flight in zip(options.seeds, flights, strict=True):
            for text in filter(None, (flight.failure, *(flight.warnings if options.warnings else ()))):
                print(f"{name}, seed {seed}: {text}", flush=True)


if __name__ == "__main__":
    main()
