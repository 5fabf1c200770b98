"""One call to the designer, and the steps that it gives, judged by the simulator's history."""

import itertools
import json
import math

import pytest

from benchmarks.bench_worlds import fly
from devtools.mcp_client import ToolError

# The parts of the tech tree's first three nodes, and of the two after them.
FIRST_PARTS = {"mk1pod.v2", "parachuteSingle", "basicFin", "solidBooster.sm.v2", "solidBooster.v2"}
FIRST_PARTS |= {"liquidEngine2.v2", "fuelTankSmallFlat", "Decoupler.1"}


def round_trip(world, crew=1, **more):
    return {"destination": world, "goal": "land", "return_home": True, "crew": crew, **more}


def flown(wish, seed=2, career=None):
    trip = fly(wish, seed, career)
    assert trip.failure is None
    return trip


def all_parts(client):
    pages = [client.call("ksp_parts_list", limit=30)]
    while pages[-1]["next_offset"] is not None:
        pages.append(client.call("ksp_parts_list", limit=30, offset=pages[-1]["next_offset"]))
    return {part["name"]: part["title"] for page in pages for part in page["parts"]}


@pytest.mark.parametrize(
    ("world", "crew", "tonnes"),
    [("Mun", 1, 38), ("Duna", 1, 80), ("Duna", 3, 200), ("Eeloo", 1, 400), ("Vall", 1, 400)],
)
@pytest.mark.long
def test_a_round_trip_is_light_and_flies_whole_by_the_plain_steps(world, crew, tonnes, editor):
    design = editor.call("ksp_editor_design", **round_trip(world, crew))
    assert design["total_mass"] <= tonnes
    kinds = [step["do"] for step in design["steps"]]
    assert kinds == ["launch", "orbit", "transfer", "land", "orbit", "return", "recover"]
    assert design["steps"][0]["craft"] == design["craft"]
    assert design["delta_v_floor"] < design["delta_v_needed"] < design["budget_delta_v"]


def test_a_design_that_is_built_launches_the_editors_craft_and_passes_the_check_at_its_own_price(editor):
    design = editor.call("ksp_editor_design", build=True, **round_trip("Minmus"))
    assert design["steps"][0] == {"do": "launch"}
    rehearsal = editor.call("ksp_mission_start", steps=design["steps"], confirm=True)
    editor.call("ksp_mission_control", action="cancel")
    assert rehearsal["delta_v_needed"] == pytest.approx(design["delta_v_needed"], abs=3)


@pytest.mark.long
def test_a_separate_lander_takes_the_whole_crew_down_and_back_to_their_ship():
    trip = flown(round_trip("Tylo"), seed=1)
    assert trip.design["architecture"] == ["separate_lander", "two_stage_lander"]


def test_the_way_home_from_eve_is_sent_ahead_of_a_lander_with_two_shields(editor):
    kinds = [{"do": kind} for kind in ("land", "orbit", "return", "recover")]
    steps = [{"do": "launch", "crew": ["Valentina"]}, {"do": "transfer", "body": "Eve"}, *kinds]
    design = editor.call("ksp_editor_design", steps=steps)
    assert [step.get("crew") for step in design["steps"] if step["do"] == "launch"] == [None, ["Valentina"]]
    launches = [step["craft"] for step in design["steps"] if step["do"] == "launch"]
    assert (design["architecture"][0], design["launches"], len(launches)) == ("two_ships", 2, 2)
    masses = [editor.call("ksp_editor_analyze", craft=craft)["total_mass"] for craft in launches]
    assert design["total_mass"] == pytest.approx(sum(masses), abs=0.01)
    assert {"entry_shield", "drag_shield"} <= {part["id"] for part in launches[1]["parts"]}


@pytest.mark.long
def test_a_craft_that_is_too_heavy_for_the_pad_is_filled_in_orbit():
    trip = flown({"destination": "Mun", "payload_mass": 12}, career={"max_mass": 90})
    assert trip.design["architecture"] == ["direct", "refuelling"]
    assert trip.design["launches"] > 1


@pytest.mark.long
def test_three_relays_are_evenly_spaced_by_one_mission(connect):
    client = connect("--sim", "--seed", "3")
    client.call("ksp_wait_for_scene", scene="EDITOR")
    report = client.call(
        "ksp_mission_start", steps=client.call("ksp_editor_design", satellites=3)["steps"], confirm=True
    )
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    assert report["state"] == "succeeded"
    places, periods = [], []
    for number in (1, 2, 3):
        client.call("ksp_flight_vessels", action="switch", vessel=f"Satellite {number}")
        client.call("ksp_wait_for_scene", scene="FLIGHT")
        state = client.call("ksp_flight_state")
        places.append(state["longitude"])
        periods.append(state["orbit"]["period"])
    for one, other in itertools.combinations(places, 2):
        assert math.cos(math.radians(one - other)) == pytest.approx(-0.5, abs=0.02)
    assert max(periods) - min(periods) < 0.5


@pytest.mark.long
def test_a_stationary_satellite_is_one_design_and_one_mission():
    trip = flown({"longitude": -74.56})
    assert trip.design["steps"][-1] == {"do": "orbit", "longitude": -74.56}


def test_steps_that_are_given_come_back_with_their_own_fields(editor):
    steps = [{"do": "transfer", "body": "Minmus", "altitude": 30_000}, {"do": "land", "latitude": 1, "longitude": 2}]
    assert editor.call("ksp_editor_design", steps=steps, build=True)["steps"] == [
        {"do": "launch"},
        {"do": "orbit"},
        *steps,
    ]
    with pytest.raises(ToolError, match="steps says where"):
        editor.call("ksp_editor_design", steps=steps, destination="Mun")


@pytest.mark.parametrize("payload", [20, 40])
@pytest.mark.sampled(1)
def test_the_cheapest_launcher_uses_solid_boosters_and_reaches_orbit(payload):
    design = flown({"payload_mass": payload, "minimize": "cost"}).design
    assert design["total_cost"] / payload <= 1500


@pytest.mark.long
def test_the_lightest_probe_for_a_long_way_has_an_ion_engine(editor):
    wish = {"destination": "Moho", "payload_mass": 1}
    lightest, usual = (
        editor.call("ksp_editor_design", minimize="mass", **wish),
        editor.call("ksp_editor_design", **wish),
    )
    assert lightest["stages"][-1]["engine"] == "ionEngine" != usual["stages"][-1]["engine"]
    assert lightest["total_mass"] < usual["total_mass"]


@pytest.mark.long
def test_a_careers_first_parts_take_a_kerbal_to_orbit_and_back(editor):
    locked = sorted(all_parts(editor).keys() - FIRST_PARTS)
    design = flown({"crew": 1, "return_home": True}, career={"locked_parts": locked}).design
    assert {part["part"] for part in design["craft"]["parts"]} <= FIRST_PARTS


def test_a_refusal_names_the_parts_whose_research_would_make_it_possible(editor, connect, tmp_path):
    titles = all_parts(editor)

    def design_with(parts):
        scenario = tmp_path / "career.json"
        scenario.write_text(json.dumps({"career": {"locked_parts": sorted(titles.keys() - parts)}}))
        return connect("--sim", "--scenario", str(scenario)).call("ksp_editor_design", **round_trip("Minmus"))

    with pytest.raises(ToolError, match="landing leg") as caught:
        design_with(FIRST_PARTS)
    advised = {name for name, title in titles.items() if title in caught.value.hint}
    assert 0 < len(advised) <= 4
    assert design_with(FIRST_PARTS | advised)["craft"]["parts"]


def test_many_satellites_have_a_launcher_that_passes_the_check(editor):
    report = editor.call(
        "ksp_mission_start", steps=editor.call("ksp_editor_design", satellites=5)["steps"], confirm=True
    )
    editor.call("ksp_mission_control", action="cancel")
    assert not any("would be spare" in warning for warning in report["warnings"])


def test_a_career_that_cannot_pump_fuel_gets_no_tankers_and_flies_no_refuelling(connect, tmp_path):
    (tmp_path / "career.json").write_text(json.dumps({"career": {"max_mass": 90, "resource_transfer": False}}))
    client = connect("--sim", "--scenario", str(tmp_path / "career.json"))
    with pytest.raises(ToolError, match=r"over_career_limit.*payload of 3 t"):
        client.call("ksp_editor_design", destination="Mun", payload_mass=12)
    steps = client.call("ksp_editor_design")["steps"]
    with pytest.raises(ToolError, match=r"transfer_locked.*Step 3"):
        client.call("ksp_mission_start", steps=[*steps, {"do": "refuel", "from": "a", "to": "b"}], confirm=True)


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        ({"destination": "Duna", "longitude": 0}, "Ike crosses it"),
        ({"longitude": 0, "inclination": 45}, "does not go with"),
        ({"crew": 3, "steps": [{"do": "launch", "crew": ["Bob"]}]}, "the launch step has 1"),
        ({"steps": [{"do": "transfer", "body": "Mun"}, {"do": "land"}, {"do": "return"}]}, "Step 3: The vessel is on"),
    ],
)
def test_a_wish_that_cannot_hold_is_refused_in_its_own_words(wish, words, editor):
    with pytest.raises(ToolError, match=words):
        editor.call("ksp_editor_design", **wish)


def test_a_craft_that_is_too_large_to_give_twice_is_given_whole_once(editor):
    struts = [
        {"id": f"strut_{index}", "part": "strutCube", "parent_id": "tank", "place": "side"} for index in range(18)
    ]
    struts = [each | {"height": index / 10 - 0.8, "symmetry": 8} for index, each in enumerate(struts)]
    tank = {
        "id": "tank",
        "part": "fuelTank",
        "parent_id": "core",
        "place": "below",
        "locked": ["LiquidFuel", "Oxidizer"],
    }
    craft = {"name": "Burr", "parts": [{"id": "core", "part": "probeStackSmall"}, tank, *struts]}
    editor.call("ksp_editor_apply_craft", craft=craft, speed="fast", wait_for_completion=True)
    design = editor.call("ksp_editor_design", carry_editor_craft=True, destination="Mun")
    assert "truncated" not in design
    assert design["steps"][0] == {"do": "launch"}
    assert "craft_not_in_steps" in [warning["code"] for warning in design["warnings"]]


@pytest.mark.long
def test_a_design_for_eve_says_that_one_kerbal_lands_and_may_topple(game):
    design = game.call("ksp_editor_design", destination="Eve", goal="land", return_home=True, crew=3)
    assert design["architecture"][0] == "two_ships"
    assert {"crew_stays_in_orbit", "may_topple"} <= {warning["code"] for warning in design["warnings"]}


@pytest.mark.long
def test_a_lander_for_a_flag_on_eve_has_one_line_of_fixed_rungs_and_fuel_enough(game):
    design = game.call("ksp_editor_design", destination="Eve", plant_flag=True, return_home=True)
    (lander,) = (step["craft"] for step in design["steps"][1:] if "craft" in step)
    rungs = [part for part in lander["parts"] if part["id"].startswith("ladder")]
    assert {(part["part"], part["twins"]) for part in rungs} == {("ladder1", False)}
    assert not {"not_enough_delta_v", "thin_margin"} & {warning["code"] for warning in design["warnings"]}
