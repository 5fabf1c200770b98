"""Round trips from Kerbin orbit to a low orbit of each world: what they cost, against what the check said."""

import argparse
import json
import math
import random
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.campaign.flight import FRAMES_PER_MINUTE
from devtools.mcp_client import JsonObject, McpClient, ToolError
from server.grader.grading import grade
from server.grader.history import Timeline, read_timeline
from server.grader.reports import disagreements

WORLDS = (
    *("Mun", "Minmus", "Moho", "Eve", "Gilly", "Duna", "Ike"),
    *("Dres", "Laythe", "Vall", "Tylo", "Bop", "Pol", "Eeloo"),
)

# Dates are drawn from the first eleven years.
LATEST_START = 1e8

# The altitude of an apoapsis that is higher than any kick's.
DEPARTED = 9e6

# A trip counts only if it took no more than this many times its price.
MARGIN = 1.1


def stack(*parts: tuple[str, int | None], beside: Sequence[JsonObject] = ()) -> JsonObject:
    """Each part, with its stage, hangs below the one before. Their ids are p0, p1 and so on."""
    entries: list[JsonObject] = []
    for index, (part, stage) in enumerate(parts):
        joint = {"parent_id": f"p{index - 1}", "place": "below"} if index else {}
        entries.append({"id": f"p{index}", "part": part, **joint, **({} if stage is None else {"stage": stage})})
    return {"name": "Voyager", "parts": [*entries, *beside]}


CAPSULE = (("mk1pod.v2", None), ("HeatShield1", None), ("Decoupler.1", 1))
FITTINGS: list[JsonObject] = [
    {"id": "chute", "part": "parachuteSingle", "parent_id": "p0", "place": "above", "stage": 0},
    {"id": "power", "part": "rtg", "parent_id": "p4", "place": "side", "symmetry": 2},
]

# Each with the stage that it starts in.
SHIPS = {
    "chemical": (
        stack(
            *CAPSULE,
            *(("advSasModule", None), ("Rockomax8BW", None), ("liquidEngine3.v2", 2), ("Decoupler.1", 2)),
            *(("asasmodule1-2", None), ("Rockomax64.BW", None), ("liquidEngine2-2.v2", 3)),
            beside=FITTINGS,
        ),
        3,
    ),
    # 1.2 m/s² when it is full.
    "nuclear": (
        stack(
            *CAPSULE,
            *(("asasmodule1-2", None), ("mk3FuselageLF.25", None), ("mk3FuselageLF.50", None), ("nuclearEngine", 2)),
            beside=FITTINGS,
        ),
        2,
    ),
    # 0.3 m/s², with a full tank as its load. It has no parachute, so it goes one way.
    "ion": (
        stack(
            *(
                ("probeStackSmall", None),
                ("advSasModule", None),
                ("batteryBankLarge", None),
                ("batteryBankLarge", None),
            ),
            *(("Rockomax8BW", None), ("xenonTankLarge", None), ("ionEngine", 0)),
            beside=[
                {"id": "sun", "part": "largeSolarPanel", "parent_id": "p4", "place": "side", "symmetry": 2},
                {"id": "power", "part": "rtg", "parent_id": "p2", "place": "side", "symmetry": 2},
            ],
        ),
        0,
    ),
}


@dataclass(frozen=True)
class Trip:
    failure: str | None
    price: float = 0
    delta_v: Sequence[float] = ()  # By step.
    departure: float = 0  # With any kicks.
    minutes: float = 0
    report: JsonObject | None = None
    resumed: int = 0

    @property
    def error(self) -> float:
        """Of the price, as a share of what was flown."""
        return self.price / sum(self.delta_v) - 1


def fly(
    ship: str,
    steps: list[JsonObject],
    seed: int,
    body: str = "Kerbin",
    altitude: float = 80_000,
    stops: Sequence[float] = (),
    inclination: float = 0,
) -> Trip:
    """`stops` are the seconds after the start at which the player takes the stick. The mission is then resumed."""
    chance = random.Random(f"{steps} {seed}")
    craft, stage = SHIPS[ship]
    orbit = {"periapsis": altitude, "inclination": inclination, "mean_anomaly": chance.uniform(0, 360)}
    vessel = {"craft": craft, "stage": stage, "body": body, "orbit": orbit, "active": True}
    with tempfile.TemporaryDirectory() as home:
        scenario, history = Path(home, "scenario.json"), Path(home, "history.jsonl")
        start = chance.uniform(0, LATEST_START)
        hands = [{"ut": start + each, "kind": "player_input"} for each in stops]
        scenario.write_text(json.dumps({"ut": start, "vessels": [vessel], "faults": hands}), "utf-8")
        options = ("--sim", "--seed", str(seed), "--scenario", str(scenario), "--history", str(history))
        with McpClient(*options, environment={"KSP_MCP_HOME": home}) as client:
            client.open()
            client.call("ksp_wait_for_scene", scene="FLIGHT")
            try:
                report = client.call("ksp_mission_start", steps=steps, confirm=True)
            except ToolError as error:
                return Trip(f"{error.code}: {error.message}")
            price = report["delta_v_needed"]
            report, resumed = _see_out(client, report, len(stops))
            minutes = client.call("ksp_status")["frame"] / FRAMES_PER_MINUTE
        timeline = read_timeline(history)
    verdicts = grade(timeline, steps).verdicts
    faults = [*disagreements(timeline, steps, report), *(each.denial for each in verdicts if each.denial)]
    if report["state"] != "succeeded":
        why = report.get("decision", report)
        faults.insert(0, f"{report['do']}: {why.get('message') or why.get('reason')}")
    spent = [each.delta_v for each in verdicts]
    if not faults and sum(spent) > MARGIN * price:
        faults.append(f"it took {sum(spent):.0f} m/s, and was priced at {price}")
    return Trip(", ".join(faults) or None, price, spent, _departure(timeline), minutes, report, resumed)


def _see_out(client: McpClient, report: JsonObject, most_stops: int) -> tuple[JsonObject, int]:
    for stops in range(most_stops + 1):
        while report["state"] == "running":
            report = client.call("ksp_mission_wait")
        if stops == most_stops or report.get("decision", {}).get("cause") != "interrupted":
            break
        report = client.call("ksp_mission_control", action="resume")
    return report, stops


def _departure(timeline: Timeline) -> float:
    """The departure, with any kicks: all that is spent until the vessel coasts on a course that leads far out."""
    spent = 0.0
    for moment in timeline:
        spent += moment.delta_v
        vessel = moment.active_vessel
        if spent > 0 and vessel and not vessel.is_burning and (vessel.orbit.apoapsis or math.inf) > DEPARTED:
            break
    return spent


def _row(world: str, trips: Sequence[Trip]) -> str:
    good = [trip for trip in trips if trip.failure is None]
    if not good:
        return f"| {world} | 0/{len(trips)} |"
    columns = zip(*((trip.departure, trip.delta_v[0] - trip.departure, trip.delta_v[1]) for trip in good), strict=True)
    spans = " | ".join(f"{statistics.median(each):,.0f} ({max(each):,.0f})" for each in columns)
    errors = f"{min(trip.error for trip in good):+.1%} to {max(trip.error for trip in good):+.1%}"
    return f"| {world} | {len(good)}/{len(trips)} | {spans} | {errors} | {max(trip.minutes for trip in good):.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", default=WORLDS)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--ship", choices=SHIPS, default="chemical")
    options = parser.parse_args()
    print("| World | Home | Departure | The rest of the way there | Home again | Error of the price | Most minutes |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for world in options.worlds:
        steps: list[JsonObject] = [{"do": "transfer", "body": world}, {"do": "return"}]
        trips = [fly(options.ship, steps, seed) for seed in options.seeds]
        print(_row(world, trips), flush=True)
        for seed, trip in zip(options.seeds, trips, strict=True):
            if trip.failure:
                print(f"{world}, seed {seed}: {trip.failure}", flush=True)


if __name__ == "__main__":
    main()
