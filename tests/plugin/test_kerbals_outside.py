"""Kerbals outside, through the real adapter."""

import re

import pytest
from plugin_files import REPOSITORY, TABLES, tables
from running_game import RefusedError


def stacked(id_, part, parent):
    return {"id": id_, "part": part, "parent_id": parent, "place": "below"}


LANDER = {
    "parts": [
        {"id": "pod", "part": "mk1pod.v2"},
        stacked("tank", "fuelTankSmall", "pod"),
        stacked("engine", "liquidEngine3.v2", "tank"),
        {"id": "ladder", "part": "telescopicLadderBay", "parent_id": "tank", "angle": 90, "height": 0.45},
        {"id": "leg", "part": "landingLeg1", "parent_id": "tank", "symmetry": 4, "angle": 45, "height": -0.3},
    ]
}


def test_a_kerbal_climbs_down_plants_a_flag_walks_and_climbs_back_in(game):
    game.fly_stock({"craft": LANDER, "name": "Ada", "body": "Mun", "landed": {"latitude": 0.5, "longitude": 23}})
    lander = game.call("flight_state")["vessel_id"]
    with game.server() as client:
        out = client.call("ksp_flight_eva", action="exit")
        assert (out["kerbal"], out["left"]) == ("Jebediah Kerman", lander)

        planted = client.call("ksp_flight_eva", action="plant_flag", text="Été, 月")
        assert (planted["state"], planted["stance"], planted["flags"]) == ("succeeded", "standing", 0)
        assert game.order("FlightLog.LastEntry") == "PlantFlag Mun"

        assert client.call("ksp_flight_eva", action="walk", latitude=0.5, longitude=22.998)["state"] == "succeeded"
        assert client.call("ksp_flight_eva", action="board")["aboard"] == lander
        assert game.call("craft_manifest", vessel="Ada")["parts"][3]["is_deployed"]

    assert game.call("flight_state")["crew"] == ["Jebediah Kerman"]
    (flag,) = game.call("flight_vessels", kind="flag")["vessels"]
    assert (flag["vessel_id"], flag["plaque"]["text"]) == (planted["flag"], "Été, 月")
    assert "grabbing" in [each["phase"] for each in game.events("flight.guidance.phase_changed")]
    assert game.events("flight.boarded") == [{"kerbal": "Jebediah Kerman", "vessel_id": lander}]
    assert game.events("flight.docked") == game.events("flight.vessel_lost") == game.events("flight.crew_lost") == []


def test_a_save_may_forbid_going_outside(game):
    game.fly_stock({"craft": LANDER, "orbit": {"periapsis": 90_000}})
    game.order("HighLogic.CurrentGame.Parameters.Flight.CanEVA", False)
    with pytest.raises(RefusedError, match=r"^eva_locked"):
        game.call("flight_eva", action="exit")


def test_a_mission_rescues_a_kerbal_by_jetpack(game):
    pod = {"parts": [{"id": "pod", "part": "mk1pod.v2"}]}
    ferry = {"parts": [*pod["parts"], stacked("cabin", "MK1CrewCabin", "pod"), stacked("tank", "fuelTank", "cabin")]}
    game.fly_stock(
        {"craft": ferry, "name": "Ferry", "orbit": {"periapsis": 90_000}},
        {"craft": pod, "name": "Wreck", "orbit": {"periapsis": 90_000, "mean_anomaly": 0.002}},
    )
    with game.server() as client:
        client.call("ksp_mission_start", steps=[{"do": "rescue", "target": "Wreck"}], confirm=True)
        report = client.call("ksp_mission_wait")
    assert (report["state"], report["steps"][0]["rescued"]) == ("succeeded", ["Bill Kerman"]), report
    assert game.call("flight_state")["crew"] == ["Jebediah Kerman", "Bill Kerman"]


def test_each_protected_field_that_steers_a_kerbal_is_the_games():
    source = (REPOSITORY / "ksp-plugin/src/Game/Eva/KerbalFields.cs").read_text("utf-8")
    used = set(re.findall(r'Of<(\w+)>\("(\w+)"\)', source))
    tables()
    rows = (line.split("\t") for line in (TABLES / "ksp.tsv").read_text("utf-8").splitlines())
    assert len(used) == 8
    assert used <= {(row[1], row[3]) for row in rows if row[2] == "field" and row[4] == "protected"}
