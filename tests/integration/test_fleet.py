"""Several vessels in one save: releasing, refuelling, names, crews and the briefing."""

import json

import pytest

from benchmarks.campaign.flight import fly_steps
from devtools.mcp_client import ROOT
from server.grader.grading import grade
from server.grader.history import read_timeline
from server.grader.reports import disagreements
from tests.integration.mission_support import FERRY_PARTS, refused_start
from tests.integration.support import refusal

VESSELS = "ksp_flight_vessels"
EMPTY = {"LiquidFuel": 0, "Oxidizer": 0}

# It has the ids `core`, `nose` and `tank` in common with a ferry, and is the lighter.
DEPOT = [
    {"id": "core", "part": "probeStackSmall"},
    {"id": "nose", "part": "dockingPort2", "parent_id": "core", "place": "above"},
    {"id": "tank", "part": "fuelTankSmallFlat", "parent_id": "core", "place": "below", "resources": EMPTY},
    {"id": "spare", "part": "fuelTankSmall", "parent_id": "tank", "place": "below", "resources": EMPTY},
]
CAPSULE = [
    {"id": "pod", "part": "mk1pod.v2"},
    {"id": "chute", "part": "parachuteSingle", "parent_id": "pod", "place": "above"},
]
WITH_ENGINE = [
    *CAPSULE,
    {"id": "ring", "part": "Decoupler.1", "parent_id": "pod", "place": "below"},
    {"id": "tank", "part": "fuelTankSmall", "parent_id": "ring", "place": "below"},
    {"id": "engine", "part": "liquidEngine2.v2", "parent_id": "tank", "place": "below"},
]
DOCK = {"do": "dock", "target": "Depot"}


def orbiting(name, parts, ahead_deg=0, **orbit):
    elements = {"periapsis": 150_000, "mean_anomaly": ahead_deg, **orbit}
    return {"craft": {"name": name, "parts": parts}, "orbit": elements}


def flown(client, steps):
    report = fly_steps(client, steps)
    assert report["state"] == "succeeded", report
    return report["steps"]


def names(client, **arguments):
    return {row["vessel_id"]: row["name"] for row in client.call(VESSELS, **arguments)["vessels"]}


def fuel_in(client, part_id):
    return client.call("ksp_flight_part_action", part_id=part_id)["resources"]["LiquidFuel"]["amount"]


@pytest.fixture
def beside_depot(placed):
    return placed(orbiting("Tanker", FERRY_PARTS), orbiting("Depot", DEPOT, 0.002))


def test_a_heavier_visitor_leaves_the_depot_its_name_and_goes_with_its_own(beside_depot):
    client = beside_depot
    tanker = client.call(VESSELS)["active"]
    assert flown(client, [DOCK, {"do": "checkpoint", "name": "docked"}])[0]["name"] == "Depot"
    assert names(client) == {tanker: "Depot"}
    client.call("ksp_checkpoint", action="restore", name="docked", confirm=True)
    client.call("ksp_wait_for_scene", scene="FLIGHT")
    assert client.call(VESSELS, action="rename", name="Harbour")["previous_name"] == "Depot"
    parted = client.call(VESSELS, action="undock", port="nose")
    assert names(client) == {tanker: "Tanker", parted["other_vessel_id"]: "Harbour"}


def test_parts_are_listed_with_their_vessel_and_an_id_that_both_have_is_refused(beside_depot):
    client = beside_depot
    flown(client, [DOCK])
    owners = {row["part_id"]: row["vessel"] for row in client.call("ksp_flight_part_action")["parts"]}
    assert (owners["tank"], owners["tank~2"], owners["spare"]) == ("Tanker", "Depot", "Depot")

    pump = {"resource": "LiquidFuel", "from": "tank", "to": "spare", "amount": 10}
    for error in (
        refusal(client.call, VESSELS, action="transfer_resource", **pump),
        refusal(client.call, "ksp_flight_part_action", part_id="tank"),
        refused_start(client, [{"do": "transfer_resource", **pump}]),
    ):
        assert (error.code, error.hint) == ("ambiguous_part_id", "Give one of: Tanker/tank, Depot/tank~2.")
    flown(client, [{"do": "transfer_resource", **pump, "from": "Tanker/tank", "to": "depot/tank"}])
    client.call(VESSELS, action="transfer_resource", **pump | {"to": "tank~2"})
    assert fuel_in(client, "Depot/tank") == pytest.approx(20)


def test_refuel_fills_every_tank_alike_and_the_check_follows_the_fuel(beside_depot):
    client = beside_depot
    refuel = {"do": "refuel", "from": "Tanker", "to": "Depot"}
    assert refused_start(client, [refuel]).code == "not_docked"
    # Further than its RCS would take it.
    leave = [{"do": "undock"}, {"do": "orbit", "altitude": 2_000_000}]
    assert refused_start(client, [DOCK, refuel, *leave]).code == "not_enough_delta_v"

    evidence = flown(client, [DOCK, refuel])[-1]
    assert evidence["moved"] == {"LiquidFuel": 45, "Oxidizer": 55}
    assert evidence["unfilled"] == ["LiquidFuel", "Oxidizer"]
    assert [fuel_in(client, each) for each in ("Tanker/tank", "tank~2", "spare")] == pytest.approx([0, 15, 30])
    dry = refusal(client.call, VESSELS, action="refuel", **{"from": "Tanker", "to": "Depot"})
    assert dry.code == "not_transferable"


def test_the_grader_judges_a_refuelling_and_ids_that_name_their_vessel(placed, tmp_path):
    history = tmp_path / "history.jsonl"
    pod = {"id": "pod", "part": "mk1pod.v2", "parent_id": "spare", "place": "below"}
    cabin = {"id": "cabin", "part": "landerCabinSmall", "parent_id": "pod", "place": "below", "crew": 0}
    depot = orbiting("Depot", [*DEPOT, pod | {"crew": 1}, cabin], 0.002)
    client = placed(orbiting("Tanker", FERRY_PARTS), depot, options=("--history", str(history)))
    kerbal = next(row["crew"][0] for row in client.call(VESSELS)["vessels"] if row["name"] == "Depot")
    refuel = {"do": "refuel", "from": "Tanker", "to": "Depot", "resource": "LiquidFuel"}
    move = {"do": "transfer_crew", "kerbal": kerbal, "to_part": "Depot/cabin"}
    steps = [DOCK, refuel, move, {"do": "undock", "keep": "Tanker/tank"}, {"do": "wait", "seconds": 1}]
    report = fly_steps(client, steps)
    timeline = read_timeline(history)
    assert (report["state"], disagreements(timeline, steps, report)) == ("succeeded", [])
    assert all(each.is_borne_out for each in grade(timeline, steps).verdicts)
    for untrue in (
        refuel | {"resource": "Oxidizer"},
        refuel | {"from": "Depot", "to": "Tanker"},
        move | {"to_part": "Tanker/cabin"},
    ):
        assert grade(timeline, [DOCK, refuel, untrue]).verdicts[-1].denial == "not_done"
    kept = grade(timeline, [DOCK, {"do": "undock", "keep": "Depot/tank"}]).end.vessel
    assert kept.name == "Depot"


def test_a_dry_tug_flies_on_the_fuel_that_it_is_given(placed):
    loads = {"tank": EMPTY, "mono": {"MonoPropellant": 20}}  # Its RCS is enough to dock, but not to leave.
    dry = [part | {"resources": loads[part["id"]]} if part["id"] in loads else part for part in FERRY_PARTS]
    full = [part | {"resources": {}} for part in DEPOT]
    client = placed(orbiting("Tug", dry), orbiting("Depot", full, 0.002))
    leave = [{"do": "undock"}, {"do": "orbit", "altitude": 600_000}]
    assert refused_start(client, [DOCK, *leave]).code == "not_enough_delta_v"
    refuelled = flown(client, [DOCK, {"do": "refuel", "from": "Depot", "to": "Tug"}, *leave])[1]
    assert (refuelled["moved"]["LiquidFuel"], refuelled["unfilled"]) == (45, ["MonoPropellant"])


def test_ids_and_labels_follow_two_vessels_of_one_name_through_a_docking(placed):
    client = placed(orbiting("Tug", DEPOT, 0.002), orbiting("Tug", FERRY_PARTS))
    empty, full = names(client)
    steps = [
        {"do": "switch", "vessel": full, "label": "empty"},
        {"do": "dock", "target": "empty"},
        {"do": "refuel", "from": full, "to": "empty"},
        {"do": "undock"},
        {"do": "switch", "vessel": "empty"},
    ]
    assert flown(client, steps)[-1]["vessel_id"] not in (empty, full)
    assert fuel_in(client, "tank") == pytest.approx(15)


@pytest.mark.parametrize("separator", ["Decoupler.1", "Separator.1"])
def test_a_released_vessel_takes_its_label_and_can_be_flown_later_in_the_plan(separator, placed, tmp_path):
    history = tmp_path / "history.jsonl"
    probe = [
        {"id": "ring", "part": separator, "parent_id": "engine", "place": "below"},
        {"id": "probe", "part": "probeStackSmall", "parent_id": "ring", "place": "below"},
        {"id": "probe_tank", "part": "fuelTankSmallFlat", "parent_id": "probe", "place": "below"},
        {"id": "probe_power", "part": "rtg", "parent_id": "probe_tank", "place": "side", "symmetry": 2},
        {"id": "probe_engine", "part": "liquidEngine3.v2", "parent_id": "probe_tank", "place": "below"},
    ]
    client = placed(orbiting("Carrier", [*FERRY_PARTS, *probe]), options=("--history", str(history)))
    assert "ring" in refused_start(client, [{"do": "release", "part_id": "probe"}]).hint
    steps = [
        {"do": "release", "part_id": "ring", "label": "Relay"},
        {"do": "wait", "seconds": 300},
        {"do": "switch", "vessel": "Relay"},
        {"do": "orbit", "altitude": 200_000},
    ]
    report = check = client.call("ksp_mission_start", steps=steps, confirm=True)
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    assert report["state"] == "succeeded", report
    assert disagreements(read_timeline(history), steps, report) == []
    assert check["delta_v_margin"] == pytest.approx(report["steps"][-1]["delta_v_left"], abs=10)
    assert sorted(names(client).values()) == ["Carrier", "Relay"]
    assert client.call(VESSELS, vessel="Relay")["vessels"][0]["orbit"]["periapsis"] > 195_000


def test_ports_that_do_not_fit_are_refused_before_any_burn(placed):
    large = [each | {"part": "dockingPortLarge"} if each["id"] == "nose" else each for each in DEPOT]
    client = placed(orbiting("Tanker", FERRY_PARTS), orbiting("Depot", large, 90))
    assert "do not fit" in refused_start(client, [DOCK]).message
    by_guidance = refusal(client.call, "ksp_flight_guidance_start", profile="dock", target="Depot", confirm=True)
    assert by_guidance.code == "unreachable" and "size" in by_guidance.message


def test_terminate_names_the_crew_before_and_after(placed):
    client = placed(orbiting("Tanker", FERRY_PARTS), orbiting("Capsule", CAPSULE, 90))
    unconfirmed = refusal(client.call, VESSELS, action="terminate", vessel="Capsule")
    assert unconfirmed.code == "confirm_required" and "Jebediah Kerman" in unconfirmed.message
    assert refusal(client.call, VESSELS, action="terminate", vessel="Tanker", confirm=True).code == "invalid_target"
    for name in (" ", "a { b", "x" * 129):
        refusal(client.call, VESSELS, action="rename", vessel="Capsule", name=name)
    assert list(names(client, kind="ship").values()) == ["Capsule"]
    assert client.call(VESSELS, action="terminate", vessel="Capsule", confirm=True)["crew_lost"] == ["Jebediah Kerman"]
    (row,) = client.call(VESSELS, detail="compact")["vessels"]
    assert row["name"] == "Tanker" and "position" not in row
    assert row["orbit"] == {"apoapsis": 150_000, "periapsis": 150_000, "inclination": 0}


def test_the_briefing_lists_every_vessel_and_those_who_cannot_come_home(placed):
    probes = [orbiting(f"Probe {number}", DEPOT, 100 + number) for number in range(22)]
    client = placed(*probes, orbiting("Able", WITH_ENGINE), orbiting("Adrift", CAPSULE, 45))
    briefing = client.call("ksp_journal")
    assert len(briefing["vessels"]) == 24
    (stranded,) = briefing["stranded"]
    assert (stranded["name"], stranded["crew"]) == ("Adrift", ["Bill Kerman"])
    assert "lacks" in stranded["reason"]


def test_a_crew_is_chosen_by_name(game):
    craft = {"name": "Hopper", "parts": WITH_ENGINE}
    game.call("ksp_editor_apply_craft", craft=craft, wait_for_completion=True)
    for crew in (["Nobody"], ["Bob", "Bill"], ["Bob", "bob kerman"]):
        refusal(game.call, "ksp_editor_launch", crew=crew, confirm=True)
        refused_start(game, [{"do": "launch", "crew": crew}])
    game.call("ksp_editor_launch", crew=["valentina"], confirm=True)
    game.call("ksp_wait_for_scene", scene="FLIGHT")
    assert game.call("ksp_flight_state")["crew"] == ["Valentina Kerman"]

    again = {"do": "launch", "craft": craft, "crew": ["Bob"]}
    assert flown(game, [{"do": "recover"}, again])[-1]["crew"] == ["Bob Kerman"]


def test_the_apollo_example_is_one_list_of_steps_and_brings_its_crew_home(connect, tmp_path):
    launch, *rest = json.loads((ROOT / "examples" / "missions" / "apollo.json").read_bytes())["steps"]
    steps = [launch | {"craft": str(ROOT / launch["craft"])}, *rest]
    history = tmp_path / "history.jsonl"
    client = connect("--sim", "--history", str(history))
    client.call("ksp_wait_for_scene", scene="EDITOR")
    report = fly_steps(client, steps)
    assert report["state"] == "succeeded", report
    assert next(step for step in report["steps"] if step["do"] == "land")["body"] == "Mun"
    assert sorted(report["steps"][-1]["crew"]) == ["Bill Kerman", "Bob Kerman", "Valentina Kerman"]
    assert disagreements(read_timeline(history), steps, report) == []


def test_a_vessel_that_is_controlled_from_a_port_that_faces_aft_still_flies(placed):
    client = placed({"file": "mun_two_ships.json", "stage": 2, "orbit": {"periapsis": 100_000}})
    before = client.call("ksp_flight_state")["heading"]
    client.call("ksp_flight_part_action", part_id="lander_port", action="MakeReferenceTransform")
    assert abs(client.call("ksp_flight_state")["heading"] - before) == pytest.approx(180, abs=1)
    flown(client, [{"do": "orbit", "altitude": 120_000}])
