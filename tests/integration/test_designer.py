"""What the designer makes is judged by Core, and flown in the simulator."""

import json
import re
import time

import pytest

from benchmarks.bench_designer import PAYLOADS, fly_to_orbit
from benchmarks.campaign.flight import fly_steps
from devtools.mcp_client import ROOT, ToolError
from server.bridge.embedded import EmbeddedSimulator
from server.design.queries import fetch_catalogue
from server.planning.readings import fetch_system

# Thrust 1.9% low and drag 12% high.
HARD_SEED = "21"

CREWED_LANDING = {"goal": "land", "return_home": True, "crew": 1}
LANDINGS = [
    *({"destination": body, **CREWED_LANDING} for body in ("Mun", "Minmus", "Duna")),
    *({"destination": body, "goal": "land"} for body in ("Duna", "Gilly", "Ike", "Tylo")),
]
RESCUE = {"empty_seats": 1, "docking_port": True, "return_home": True}
WIDE_LANDER = {"destination": "Mun", "goal": "land", "payload_mass": 30}
OTHERS = [
    RESCUE,
    WIDE_LANDER,
    {"crew": 7},
    {"destination": "Eve", "goal": "land"},
    {"destination": "Moho"},
    {"payload_mass": 50},
]


def label(request):
    return " ".join(f"{name}={value}" for name, value in request.items())


def example(name):
    return json.loads((ROOT / "examples" / f"{name}.json").read_bytes())


@pytest.fixture(scope="module")
def ask():
    """Straight to Core, since the designer also uses a command that is no tool."""
    simulator = EmbeddedSimulator(0, "turn")
    try:
        with simulator.reached() as bridge:
            yield lambda command: bridge.call(command, time.monotonic() + 60)
    finally:
        simulator.close()


@pytest.fixture
def hard_game(connect):
    client = connect("--sim", "--seed", HARD_SEED)
    client.call("ksp_wait_for_scene", scene="EDITOR")
    return client


def delta_v_left_in_orbit(client):
    guidance, state = fly_to_orbit(client)
    assert guidance["state"] == "succeeded", guidance["reason"]
    assert state["orbit"]["periapsis"] > 79_000
    return state["delta_v_remaining"]


@pytest.mark.parametrize("wanted", [{"payload_mass": mass} for mass in PAYLOADS[1::2]] + LANDINGS + OTHERS, ids=label)
@pytest.mark.sampled(8)
def test_core_finds_no_fault_with_a_design(wanted, editor):
    result = editor.call("ksp_editor_design", **wanted)
    validation, analysis = (
        editor.call(f"ksp_editor_{each}", craft=result["craft"]) for each in ("validate", "analyze")
    )
    assert validation["errors"] + validation["warnings"] + analysis["errors"] + analysis["warnings"] == []
    assert analysis["total_delta_v_vacuum"] >= result["budget_delta_v"]
    assert analysis["stages"][0]["twr_sea_level"] >= 1.3


@pytest.mark.parametrize(
    "wanted", [*({"payload_mass": mass} for mass in (0.1, 3, 40)), RESCUE, WIDE_LANDER, *LANDINGS[::3]], ids=label
)
@pytest.mark.sampled(3)
def test_a_design_reaches_orbit_with_the_rest_of_its_budget(wanted, hard_game):
    result = hard_game.call("ksp_editor_design", build=True, **wanted)
    assert result["state"] == "completed"
    assert delta_v_left_in_orbit(hard_game) >= sum(leg["with_margin"] for leg in result["budget"][1:])


@pytest.mark.parametrize("mass", [0.1, 2.345, 40])
def test_the_ballast_weighs_what_was_asked_and_is_locked(mass, editor):
    tanks = [part for part in editor.call("ksp_editor_design", payload_mass=mass)["craft"]["parts"] if "locked" in part]
    alone = [{key: value for key, value in tanks[0].items() if key not in ("parent_id", "place")}, *tanks[1:]]
    assert editor.call("ksp_editor_analyze", craft={"parts": alone})["total_mass"] == pytest.approx(mass, abs=1e-4)


@pytest.mark.parametrize("wanted", LANDINGS, ids=label)
@pytest.mark.sampled(3)
def test_a_lander_has_thrust_to_brake_and_feet_below_its_engine(wanted, editor, ask):
    result = editor.call("ksp_editor_design", build=True, **wanted)
    body = fetch_system(ask)[0].named(wanted["destination"])
    braking = [stage for stage in result["stages"] if f"Landing on {body.name}" in stage["legs"]]
    lander = min(braking, key=lambda stage: stage["stage"])
    kinds = fetch_catalogue(ask).by_name
    burn = next(each for each in editor.call("ksp_editor_analyze")["stages"] if each["stage"] == lander["stage"])
    assert kinds[lander["engine"]].engine.thrust / (burn["end_mass"] * body.surface_gravity) > 2.5

    parts = {part["id"]: part for part in editor.call("ksp_editor_get_craft")["craft"]["parts"]}
    engine, leg = parts[burn["engines"][0]], parts["leg"]
    nozzle = engine["position"][1] + kinds[engine["part"]].bottom.position[1]
    assert leg["position"][1] - kinds[leg["part"]].foot.down < nozzle - 0.3
    assert ("lander_parachute" in parts) == (body.air_depth > 0)


@pytest.mark.parametrize("crew", [1, 7])
def test_a_capsule_comes_down_at_under_7_metres_a_second(crew, hard_game):
    hard_game.call("ksp_editor_design", crew=crew, return_home=True, build=True)
    hard_game.call("ksp_editor_launch", confirm=True)
    hard_game.call("ksp_wait_for_scene", scene="FLIGHT")
    hard_game.call("ksp_flight_guidance_start", profile="ascent", target_apoapsis=80_000, confirm=True)
    hard_game.call("ksp_watch", duration_s=30, interval_s=30)
    hard_game.call("ksp_flight_guidance_stop")
    hard_game.call("ksp_flight_set_controls", throttle=0)
    while hard_game.call("ksp_flight_state")["stage"] > 0:
        hard_game.call("ksp_watch", duration_s=5, interval_s=5)
        hard_game.call("ksp_flight_stage")
    (touchdown,) = hard_game.call("ksp_wait_for_event", types=["flight.touchdown"], timeout_s=900)["events"]
    assert -7 < touchdown["data"]["vertical_speed"] < 0
    assert hard_game.call("ksp_flight_state")["crew_count"] == crew


def test_the_station_core_is_carried_to_orbit_with_its_own_fuel_untouched(hard_game):
    assert hard_game.call("ksp_station_build")["state"] == "completed"
    station = {part["id"] for part in hard_game.call("ksp_editor_get_craft")["craft"]["parts"]}
    assert len(station) == 10
    result = hard_game.call("ksp_editor_design", carry_editor_craft=True, build=True)
    assert station < {part["id"] for part in result["craft"]["parts"]}
    assert result["warnings"] == []
    delta_v_left_in_orbit(hard_game)
    while hard_game.call("ksp_flight_state")["stage"] > 0:
        hard_game.call("ksp_watch", duration_s=2, interval_s=2)
        hard_game.call("ksp_flight_stage")
    hard_game.call("ksp_watch", duration_s=2, interval_s=2)
    assert hard_game.call("ksp_flight_state")["mass"] == pytest.approx(
        hard_game.call("ksp_editor_analyze", craft=example("space_station_core"))["total_mass"], abs=0.001
    )


@pytest.mark.parametrize(("name", "needed"), [("mun_lander", 3100), ("duna_interplanetary", 3000)])
@pytest.mark.long
def test_an_example_reaches_orbit_with_enough_to_go_on(name, needed, hard_game):
    hard_game.call("ksp_editor_apply_craft", craft=example(name), speed="fast", wait_for_completion=True)
    assert hard_game.call("ksp_editor_analyze")["warnings"] == []
    assert delta_v_left_in_orbit(hard_game) > needed


def test_a_refusal_in_a_sandbox_advises_a_payload_that_can_be_carried(editor):
    with pytest.raises(ToolError) as caught:
        editor.call("ksp_editor_design", payload_mass=3000)
    (mass,) = re.fullmatch(r"You could carry a payload of (\d+) t.", caught.value.hint).groups()
    assert editor.call("ksp_editor_design", payload_mass=int(mass))["total_mass"] > int(mass)


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({"destination": "Eve", **CREWED_LANDING, "crew": 0}, "landing on Eve"),
        ({"destination": "Jool", "goal": "land"}, "landing on Jool"),
        ({"payload_mass": 3000}, "The launch fails"),
        ({"destination": "Munn"}, "Mun"),
        ({"carry_editor_craft": True, "crew": 1}, "whole payload"),
    ],
)
def test_a_request_that_cannot_be_met_says_why_and_changes_nothing(wanted, words, editor):
    editor.call("ksp_station_build")
    before = editor.call("ksp_editor_get_craft")["craft"]
    with pytest.raises(ToolError, match=words):
        editor.call("ksp_editor_design", build=True, **wanted)
    assert editor.call("ksp_editor_get_craft")["craft"] == before


@pytest.mark.long
def test_a_top_heavy_duna_lander_has_parachutes_high_up_and_they_do_most_of_the_braking(editor, placed):
    found = editor.call("ksp_editor_design", destination="Duna", build=True, **CREWED_LANDING | {"crew": 3})
    stage = next(each["stage"] for each in found["stages"] if "Landing on Duna" in each["legs"])
    craft = editor.call("ksp_editor_get_craft")["craft"]
    client = placed({"craft": craft, "stage": stage, "body": "Duna", "orbit": {"periapsis": 60_000}})
    (landing,) = fly_steps(client, [{"do": "land"}])["steps"]
    assert landing["delta_v"] < 650


def test_an_empty_editor_cannot_be_carried(editor):
    editor.call("ksp_editor_new")
    with pytest.raises(ToolError, match="empty_craft"):
        editor.call("ksp_editor_design", carry_editor_craft=True)
