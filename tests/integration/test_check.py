"""The check's figures against Core's fuel flow, and against the flights that follow."""

import json
from contextlib import closing

import pytest

from benchmarks.campaign.flight import build
from benchmarks.campaign.missions import EXAMPLES, landing_on
from benchmarks.harness.in_process import Player
from benchmarks.harness.simulator import Simulator
from devtools.mcp_client import ROOT
from server.bridge.errors import BridgeError
from server.itinerary.ships.manifest import ship_of
from server.mission.link import Link
from server.wire.analysis import AnalyzeCraft
from server.wire.manifest import ReadManifest
from tests.integration.mission_support import (
    FERRY,
    IN_ORBIT,
    NEAR_STATION,
    STATION,
    TWO_SHIPS,
    refused_start,
    relay_steps,
)

OUR_CRAFT = [path for path in sorted(EXAMPLES.glob("**/*.json")) if "parts" in json.loads(path.read_bytes())]
PLAYERS_CRAFT = sorted((ROOT.parent / "shared" / "real" / "craft").glob("*.craft"))

# The shares of a mission's Δv by which the check may miss what is spent, and what is left.
NEEDED_WITHIN = 0.05
MARGIN_WITHIN = 0.025

# It leaves the ferry less than it came to the station with, so the margin is that at the end.
HIGH_ORBIT = {"do": "orbit", "altitude": 1_500_000}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with Simulator(tmp_path_factory.mktemp("game")) as game, closing(Player(game)) as player:
        player.call("ksp_wait_for_scene", scene="EDITOR")
        yield Link(player.bridge).call


@pytest.mark.parametrize("path", [*OUR_CRAFT, *PLAYERS_CRAFT], ids=lambda path: path.name)
def test_a_ship_on_paper_has_the_mass_and_the_usable_delta_v_that_core_finds(path, ask):
    try:
        analysis = ask(AnalyzeCraft(path=str(path)))
    except BridgeError as error:
        if path in OUR_CRAFT:
            raise
        pytest.skip(f"the simulator lacks its parts: {error.code}")
    ship = ship_of(ask(ReadManifest(path=str(path))))
    assert ship.mass == pytest.approx(analysis.total_mass, abs=1e-5)
    assert ship.delta_v == pytest.approx(sum(row.delta_v_vacuum for row in analysis.stages if row.usable), abs=0.1)


def assert_margin_holds(client, steps):
    """The Δv that was needed is spent, and the margin is the least that any vessel has left after a step."""
    report = check = client.call("ksp_mission_start", steps=steps, confirm=True)
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    assert report["state"] == "succeeded", report
    left = min(step["delta_v_left"] for step in report["steps"] if "delta_v_left" in step and step["do"] != "return")
    assert check["delta_v_needed"] == pytest.approx(report["delta_v"], rel=NEEDED_WITHIN)
    assert check["delta_v_margin"] == pytest.approx(left, abs=MARGIN_WITHIN * report["delta_v"])


@pytest.mark.long
def test_the_margin_holds_through_a_docking_and_a_refuelling(placed):
    low = {"LiquidFuel": 9, "Oxidizer": 11}
    parts = [part | {"resources": low} if part["id"] == "tank" else part for part in FERRY["craft"]["parts"]]
    client = placed({**FERRY, "craft": {"name": "Ferry", "parts": parts}}, NEAR_STATION)
    dock, undock = {"do": "dock", "target": "Station"}, {"do": "undock"}
    assert refused_start(client, [dock, undock, HIGH_ORBIT]).message.startswith("Step 3: It needs")
    refuel = [{"do": "transfer_resource", "resource": name, "from": "service_tank", "to": "tank"} for name in low]
    assert_margin_holds(client, [dock, *refuel, undock, HIGH_ORBIT])


def test_the_margin_holds_for_a_tug_that_pushes_a_station(placed):
    steps = [{"do": "dock", "target": "Station"}, {"do": "maneuver", "goal": "set_apoapsis", "altitude": 900_000}]
    assert_margin_holds(placed(FERRY, NEAR_STATION), steps)


def test_the_margin_holds_after_a_switch(placed):
    steps = [{"do": "switch", "vessel": "Ferry"}, HIGH_ORBIT]
    assert_margin_holds(placed(IN_ORBIT, FERRY), steps)


def test_the_margin_holds_through_maneuvers(placed):
    goals = [
        {"goal": "set_apoapsis", "altitude": 200_000},
        {"goal": "set_inclination", "inclination": 1},
        {"goal": "intercept", "target": "Station"},
        {"goal": "transfer", "body": "Mun", "altitude": 30_000},
        {"goal": "capture"},
    ]
    assert_margin_holds(
        placed(IN_ORBIT, STATION, options=("--seed", "3")), [{"do": "maneuver", **each} for each in goals]
    )


@pytest.mark.parametrize(
    ("craft", "steps"),
    [
        ("mun_two_ships.json", TWO_SHIPS),
        ("three_relays.json", relay_steps(5250)),
        ("mun_lander.json", landing_on("Mun")),
    ],
    ids=["two ships", "three relays", "a lander on a carrier"],
)
@pytest.mark.sampled(1)
def test_the_margin_holds_from_the_pad(craft, steps, connect):
    client = connect("--sim", "--seed", "5")
    build(client, craft)
    assert_margin_holds(client, steps)


def test_a_saved_craft_is_checked_before_it_is_loaded(game):
    build(game, "orbiter.json")
    game.call("ksp_editor_save", name="Small")
    build(game, "mun_lander.json")
    steps = [{"do": "launch", "craft": "small"}, *landing_on("Mun")[1:]]
    assert refused_start(game, steps).code == "not_enough_delta_v"
    assert refused_start(game, [{"do": "launch", "craft": "Tall"}]).code == "unknown_craft"
