"""What the tests of missions share."""

import json
import sqlite3
from contextlib import closing

from benchmarks.campaign.flight import fly_steps
from benchmarks.campaign.missions import CLIMB
from devtools.mcp_client import ROOT
from server.bridge.home import home_folder
from server.grader.grading import grade
from server.grader.history import read_timeline
from server.grader.reports import disagreements
from tests.integration.support import refusal

IN_ORBIT = {"file": "orbiter.json", "stage": 2, "orbit": {"periapsis": 100_000}}
STATION = {"file": "space_station_core.json", "name": "Station", "orbit": {"periapsis": 150_000}}

# Lighter than the station, so that the pair goes by the station's id; and 130 m from it.
FERRY_PARTS = [
    {"id": "core", "part": "probeStackSmall"},
    {"id": "nose", "part": "dockingPort2", "parent_id": "core", "place": "above"},
    {"id": "battery", "part": "batteryBank", "parent_id": "core", "place": "below"},
    {"id": "mono", "part": "RCSFuelTank", "parent_id": "battery", "place": "below"},
    {"id": "tank", "part": "fuelTankSmallFlat", "parent_id": "mono", "place": "below"},
    {"id": "engine", "part": "liquidEngine3.v2", "parent_id": "tank", "place": "below"},
    {"id": "rcs", "part": "RCSBlock.v2", "parent_id": "mono", "place": "side", "height": -0.2, "symmetry": 4},
    {"id": "power", "part": "rtg", "parent_id": "tank", "place": "side", "symmetry": 2},
]
FERRY = {"craft": {"name": "Ferry", "parts": FERRY_PARTS}, "orbit": {"periapsis": 150_000}}
NEAR_STATION = {**STATION, "orbit": {"periapsis": 150_000, "mean_anomaly": 0.01}}

ASK = {"do": "ask", "message": "Ready?"}


def stacked(*parts, beside=()):
    """Craft JSON. Each part is its id, its kind and any more fields, and hangs below the one before."""
    entries = []
    for part_id, kind, *more in parts:
        joint = {"parent_id": entries[-1]["id"], "place": "below"} if entries else {}
        entries.append({"id": part_id, "part": kind, **joint, **dict(*more)})
    return {"name": "Stack", "parts": [*entries, *beside]}


CAPSULE = stacked(
    ("pod", "mk1pod.v2"),
    ("shield", "HeatShield1"),
    ("release", "Decoupler.1", {"stage": 1}),
    ("tank", "Rockomax8BW"),
    ("engine", "liquidEngine3.v2", {"stage": 2}),
    beside=[{"id": "chute", "part": "parachuteSingle", "parent_id": "pod", "place": "above", "stage": 0}],
)
LEGS = {"id": "leg", "part": "landingLeg1", "parent_id": "tank", "place": "side", "symmetry": 4, "height": -0.3}
LANDER = CAPSULE | {"parts": [*CAPSULE["parts"], LEGS]}

TWO_SHIPS = [
    *CLIMB,
    {"do": "transfer", "body": "Mun"},
    {"do": "transfer_crew", "kerbal": "Jebediah", "to_part": "cabin"},
    {"do": "undock", "port": "pod_port", "keep": "cabin"},
    {"do": "land"},
    {"do": "orbit"},
    {"do": "dock"},
    {"do": "transfer_crew", "kerbal": "Jebediah", "to_part": "pod"},
    {"do": "undock", "port": "pod_port", "keep": "pod"},
    {"do": "return"},
    {"do": "recover"},
]


def relay_steps(period):
    """For three_relays.json: each relay is let go in turn, and takes its place a third of an orbit on."""

    def release(relay):
        return {"do": "undock", "port": f"port_{relay}", "keep": f"relay_{relay}", "label": "carrier"}

    steps = [{"do": "launch"}, {"do": "orbit", "altitude": 750_000}]
    steps += [release("a"), {"do": "maneuver", "goal": "set_period", "period": period}]
    for relay, before in ("ba", "cb"):
        steps += [{"do": "switch", "vessel": "carrier", "label": before}, release(relay)]
        steps += [{"do": "maneuver", "goal": "space_out", "target": before, "angle": 120}]
    return steps


def write_scenario(folder, *vessels, faults=()):
    """The first vessel is in flight. A file is one of the examples."""
    entries = [each | {"file": str(ROOT / "examples" / each["file"])} if "file" in each else each for each in vessels]
    path = folder / "scenario.json"
    path.write_text(json.dumps({"vessels": [{**entries[0], "active": True}, *entries[1:]], "faults": faults}))
    return str(path)


def fly_truly(client, history, steps):
    """The evidence of each step, once the grader has borne it out."""
    report = fly_steps(client, steps)
    assert report["state"] == "succeeded", json.dumps(report)
    timeline = read_timeline(history)
    assert disagreements(timeline, steps, report) == []
    assert all(verdict.is_borne_out for verdict in grade(timeline, steps).verdicts)
    return report["steps"]


def refused_start(client, steps, **arguments):
    return refusal(client.call, "ksp_mission_start", steps=steps, **{"confirm": True, **arguments})


def answer(client, action, **arguments):
    """The mission's report at its next stop."""
    report = client.call("ksp_mission_control", action=action, **arguments)
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    return report


def refused_answer(client, action, **arguments):
    return refusal(client.call, "ksp_mission_control", action=action, **arguments)


def states(report):
    return [step["state"] for step in report["steps"]]


def await_phase(client, phase):
    while (client.call("ksp_realtime_state")["flight"] or {}).get("guidance", {}).get("phase") != phase:
        client.call("ksp_wait_for_event", timeout_s=1)


def journal_of(report):
    """Each step that the journal holds for that mission, and whether it was undone."""
    with closing(sqlite3.connect(home_folder() / "journal.sqlite")) as journal:
        assert journal.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        sql = "SELECT kind, undone IS NOT NULL FROM steps WHERE mission_id = ? ORDER BY rowid"
        return journal.execute(sql, (report["mission_id"],)).fetchall()
