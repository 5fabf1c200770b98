"""The check foresees the heat of an entry, and `return` takes a way down that is cool enough."""

import pytest

from benchmarks.bench_mun_ships import TRIPS, fly
from benchmarks.campaign.fleet import REAL_CRAFT
from benchmarks.campaign.flight import fly_steps
from benchmarks.campaign.missions import CLIMB

RETURN = [{"do": "return"}]
MUN_ORBIT = {"body": "Mun", "orbit": {"periapsis": 14_000}}
CABIN, SHIELD, LABORATORY = "landerCabinSmall", "HeatShield1", "science.module"


def ship(*under_the_pod, fuel=180):
    """A capsule of those parts, on a stage with that much liquid fuel."""
    parts = [
        {"id": "pod", "part": "mk1pod.v2"},
        {"id": "chute", "part": "parachuteSingle", "parent_id": "pod", "place": "above", "stage": 0},
    ]
    stack = [
        *({"id": name, "part": name} for name in under_the_pod),
        {"id": "release", "part": "Decoupler.1", "stage": 1},
        {"id": "tank", "part": "fuelTank", "resources": {"LiquidFuel": fuel, "Oxidizer": fuel * 11 / 9}},
        {"id": "engine", "part": "liquidEngine3.v2", "stage": 2},
    ]
    for above, part in zip([parts[0], *stack], stack, strict=False):
        parts.append(part | {"parent_id": above["id"], "place": "below"})
    return {"craft": {"name": "Ship", "parts": parts}, "stage": 2}


def finish(client, report):
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    return report


def heat_warnings(client, steps):
    started = client.call("ksp_mission_start", steps=steps, confirm=True)
    return [text for text in started["warnings"] if "heat" in text]


@pytest.mark.parametrize(
    ("under_the_pod", "fuel", "least", "most"),
    [(CABIN, 180, 600, 1400), (CABIN, 26, 280, 380), (SHIELD, 180, 260, 300)],
    ids=["by braking", "in passes", "straight in"],
)
@pytest.mark.sampled(1)
def test_a_capsule_comes_home_whole_from_the_mun(placed, under_the_pod, fuel, least, most):
    client = placed(ship(under_the_pod, fuel=fuel) | MUN_ORBIT, options=("--seed", "3"))
    crew = client.call("ksp_flight_state")["crew"]
    started = client.call("ksp_mission_start", steps=RETURN, confirm=True)
    assert started["warnings"] == []
    (home,) = finish(client, started)["steps"]
    assert (home["crew"], home["touchdown"]["parts_lost"]) == (crew, 0)
    assert least < home["delta_v"] < most
    assert least < started["delta_v_needed"] < most


def test_a_return_that_is_begun_between_two_passes_with_no_fuel_goes_on_with_them(placed):
    between = {"orbit": {"periapsis": 50_000, "apoapsis": 2_000_000, "mean_anomaly": 90}}
    (home,) = fly_steps(placed(ship(CABIN, fuel=0) | between), RETURN)["steps"]
    assert home["touchdown"]["parts_lost"] == 0


def test_a_return_that_loses_its_safe_way_stops_before_the_air_and_only_once(placed):
    leak = {"ut": 6000, "kind": "leak", "part_id": "tank", "rate": 0.01}
    client = placed(ship(CABIN) | MUN_ORBIT, faults=[leak])
    assert fly_steps(client, RETURN)["decision"]["cause"] == "hot_entry"
    report = finish(client, client.call("ksp_mission_control", action="resume"))
    assert report.get("decision", report).get("cause") != "hot_entry"


def test_a_return_that_no_way_makes_safe_is_warned_of_by_its_part(placed):
    (warning,) = heat_warnings(placed(ship(LABORATORY) | MUN_ORBIT), RETURN)
    assert warning.startswith(f"Step 1: It may burn up in the air of Kerbin: {LABORATORY} could reach")


def test_a_periapsis_that_is_asked_for_is_kept_and_warned_of(placed):
    assert heat_warnings(placed(ship(CABIN, fuel=26) | MUN_ORBIT), [{"do": "return", "altitude": 20_000}])


@pytest.mark.parametrize(
    ("body", "under_the_pod", "fuel", "count"), [("Eve", CABIN, 26, 1), ("Eve", SHIELD, 26, 0), ("Duna", CABIN, 180, 0)]
)
def test_a_landing_through_air_is_warned_of_where_it_burns(placed, body, under_the_pod, fuel, count):
    client = placed(ship(under_the_pod, fuel=fuel) | {"body": body, "orbit": {"periapsis": 100_000}})
    assert len(heat_warnings(client, [{"do": "land"}])) == count


def test_a_deadly_entry_is_warned_of_before_the_launch(game):
    game.call("ksp_editor_design", destination="Mun", crew=1, return_home=True, build=True)
    craft = game.call("ksp_editor_get_craft")["craft"]
    for part in craft["parts"]:
        if part["id"] == "shield":
            part.update(part=LABORATORY, resources={})
    steps = [{"do": "launch", "craft": craft}, *CLIMB[1:], {"do": "transfer", "body": "Mun"}, *RETURN]
    (warning,) = heat_warnings(game, steps)
    assert warning.startswith("Step 4: It may burn up")


def test_a_capsule_that_keeps_its_stage_and_may_turn_into_a_dart_is_warned_of(placed):
    parts = [
        {"id": "pod", "part": "mk1-3pod"},
        {"id": "chute", "part": "parachuteLarge", "parent_id": "pod", "place": "above", "stage": 0},
        {"id": "shield", "part": "HeatShield2", "parent_id": "pod", "place": "below"},
        {"id": "tank", "part": "Rockomax8BW", "parent_id": "shield", "place": "below"},
        {"id": "engine", "part": "liquidEngine3.v2", "parent_id": "tank", "place": "below", "stage": 1},
    ]
    client = placed({"craft": {"name": "Dart", "parts": parts}, "stage": 1, "orbit": {"periapsis": 80_000}})
    (warning,) = heat_warnings(client, RETURN)
    assert "hit the ground before" in warning


@pytest.mark.skipif(not REAL_CRAFT.is_dir(), reason=f"no real craft in {REAL_CRAFT}")
@pytest.mark.long
def test_a_players_mun_ship_whose_side_pods_have_no_shield_brings_its_crew_home():
    trip = fly("Munar_Lander_MK1", TRIPS["landing"], seed=2)
    assert trip.outcome == "home", trip.detail
