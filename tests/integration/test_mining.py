"""Missions that scan and mine, held against the simulator's history; and the check and the design of them."""

import json

import pytest

from benchmarks.campaign.flight import fly_steps
from devtools.mcp_client import ROOT
from server.grader.grading import grade
from server.grader.history import read_timeline
from tests.integration.mission_support import ASK, answer, fly_truly, refused_start, stacked
from tests.integration.support import refusal
from tests.integration.test_rehearsal import rehearse

EXAMPLES = ROOT / "examples"
(TUG,) = json.loads((EXAMPLES / "scenarios" / "tug_at_minmus.json").read_bytes())["vessels"]
BILL = "Bill Kerman"
MINE, SCAN = {"do": "mine"}, {"do": "scan"}


def side(part_id, part, parent_id="tank", **more):
    return {"id": part_id, "part": part, "parent_id": parent_id, "place": "side", "symmetry": 2, **more}


PLANT = {
    "drill": side("drill", "RadialDrill", height=0.6),
    "ore": side("ore", "RadialOreTank", angle=90),
    "radiator": side("radiator", "foldingRadMed", angle=90, height=0.8),
    "power": side("power", "largeSolarPanel", "head"),
}
CELLS = side("power", "FuelCellArray", "head")


def miner(head="mk1pod.v2", converter="MiniISRU", fuel=0.1, crew=(BILL,), body="Minmus", **changes):
    """On the ground, with its tank nearly dry. A change of None leaves that part out."""
    left = {"resources": {"LiquidFuel": 180 * fuel, "Oxidizer": 220 * fuel}}
    legs = side("leg", "landingLeg1-2", symmetry=4, angle=45, height=-0.6)
    craft = stacked(
        ("head", head),
        ("battery", "batteryBank"),
        ("converter", converter),
        ("tank", "fuelTank", left),
        ("engine", "liquidEngine3.v2"),
        beside=[legs, *filter(None, (PLANT | changes).values())],
    )
    return {"craft": craft, "body": body, "stage": 0, "crew": list(crew), "landed": {"latitude": 0, "longitude": -20}}


def probe(**changes):
    return miner("probeStackSmall", crew=(), **{"power": side("power", "largeSolarPanel", "battery"), **changes})


def test_the_example_mines_on_minmus_refuels_a_tug_and_lands_again(recorded, history):
    steps = json.loads((EXAMPLES / "missions" / "mining.json").read_bytes())["steps"][3:]
    craft = json.loads((EXAMPLES / "miner.json").read_bytes())
    lander = craft["parts"][: [part["id"] for part in craft["parts"]].index("decoupler")]
    parts = [part | {"resources": {"Oxidizer": 40}} if part["part"] == "fuelTank" else part for part in lander]
    start = {"craft": craft | {"parts": parts}, "crew": [BILL], "body": "Minmus", "orbit": {"periapsis": 13_000}}
    # This tug could take it all.
    thirsty = json.loads(json.dumps(TUG).replace('"fuelTank"', '"Rockomax32.BW"'))
    _, mined, _, _, given, _, landed = fly_truly(recorded(start, thirsty), history, steps)
    assert mined["delta_v_left"] > 2000
    assert given["moved"]["Oxidizer"] > 700 and given["unfilled"]
    assert landed["touchdown"]["parts_lost"] == 0 and landed["delta_v_left"] < 150


def test_fuel_cells_power_a_large_converter_and_the_check_counts_on_its_fuel(recorded, history):
    client = recorded(miner(converter="ISRU", power=CELLS))
    climb = [{"do": "orbit", "altitude": 1_500_000}, {"do": "land"}]
    assert refused_start(client, climb).code == "not_enough_delta_v"
    mined = fly_steps(client, [MINE, ASK, *climb])["steps"][0]
    assert grade(read_timeline(history), [MINE]).verdicts[0].is_borne_out
    assert mined["made"]["Oxidizer"] == pytest.approx(198, abs=1)
    state = client.call("ksp_flight_state")
    assert state["commandable"] and state["resources"]["Ore"]["amount"] == 0
    assert mined["delta_v_left"] == pytest.approx(state["delta_v_remaining"], abs=1)


@pytest.mark.long
def test_a_survey_shows_the_ore_and_the_lander_goes_to_the_richest(recorded, history):
    scanners = {
        "survey": {"id": "survey", "part": "SurveyScanner", "parent_id": "head", "place": "above"},
        "surface": side("surface", "SurfaceScanner", "battery"),
        "antenna": side("antenna", "longAntenna", "battery", angle=90),
    }
    vessel = miner(fuel=1, **scanners)
    del vessel["landed"]
    client = recorded(vessel | {"orbit": {"periapsis": 30_000, "inclination": 90}})
    assert refused_start(client, [{"do": "land", "rich": True}]).code == "not_surveyed"
    assert refused_start(client, [{"do": "orbit", "altitude": 20_000}, SCAN]).code == "cannot_scan"
    survey, landed, ground, mined = fly_truly(client, history, [SCAN, {"do": "land"}, SCAN, MINE | {"resource": "ore"}])
    equator = [{"latitude": 0, "longitude": east} for east in range(-180, 180, 15)]
    known = [
        row["abundance"] for row in client.call("ksp_flight_bodies", body="Minmus", terrain_at=equator, ore=True)["ore"]
    ]
    assert survey["ore"] > sorted(known)[len(known) // 2]
    assert landed["longitude"] == pytest.approx(survey["richest"]["longitude"], abs=0.1)
    assert ground["ore"] == mined["ore"] == pytest.approx(survey["ore"], rel=0.5)
    assert mined["made"] == {"Ore": pytest.approx(150, abs=1)}


@pytest.mark.long
def test_a_probe_mines_by_day_and_goes_on_after_an_interruption(recorded):
    client = recorded(probe(fuel=0.8))
    client.call("ksp_mission_start", steps=[MINE], confirm=True)
    while client.call("ksp_flight_state")["resources"]["Oxidizer"]["amount"] < 178:
        client.call("ksp_wait_for_event", timeout_s=1)
    client.call("ksp_flight_warp", rate_index=0)
    assert client.call("ksp_mission_wait")["state"] == "needs_decision"
    assert answer(client, "resume")["state"] == "succeeded"
    assert client.call("ksp_flight_state")["resources"]["Oxidizer"]["amount"] > 219


def test_a_plant_that_could_not_work_is_refused_beforehand(placed):
    faults = {
        "has no drill": probe(drill=None),
        "no open tank for ore": probe(ore=None),
        "would overheat": probe(radiator=None),
        "would make 0.": probe(body="Eeloo"),
        "fuel cells would burn": miner(power=CELLS),
    }
    apart = [
        vessel | {"name": f"Miner {index}", "landed": {"latitude": 0, "longitude": 10 * index}}
        for index, vessel in enumerate(faults.values())
    ]
    client = placed(TUG, *apart)
    for index, words in enumerate(faults):
        assert words in refused_start(client, [{"do": "switch", "vessel": f"Miner {index}"}, MINE]).message
    assert "not on the ground" in refused_start(client, [MINE]).message


def test_a_drill_that_does_not_reach_is_warned_of_and_stalls_at_once(placed):
    client = placed(miner(drill=side("drill", "MiniDrill", "head", angle=90), body="Mun"))
    started = client.call("ksp_mission_start", steps=[MINE], confirm=True)
    assert "may not reach the ground" in json.dumps(started)
    report = client.call("ksp_mission_wait")
    assert report["decision"]["cause"] in ("mining_stalled", "too_little_ore")
    assert client.call("ksp_flight_state")["ut"] < 100_000


def test_the_designer_sizes_the_way_home_on_the_refill(editor):
    design = editor.call("ksp_editor_design", destination="Mun", mine=True, return_home=True, crew=1, build=True)
    assert design["warnings"] == []
    assert design["steps"][0]["crew"] == [BILL] and MINE in design["steps"]
    assert sum(stage["delta_v_vacuum"] for stage in design["stages"]) < design["budget_delta_v"] - 800
    assert refusal(editor.call, "ksp_editor_design", destination="Laythe", mine=True).code == "invalid_argument"


@pytest.mark.long
def test_mining_is_rehearsed_and_the_game_is_left_as_it_was(placed):
    client = placed(miner(converter="ISRU", fuel=0.8, power=CELLS))
    assert rehearse(client, [MINE])["successes"] == 1
    assert client.call("ksp_flight_state")["resources"]["Oxidizer"]["amount"] == pytest.approx(176)
