"""Experiments through the shipped adapter, in the stand-in."""

import pytest
from game_files import career
from stock_game import fly_mission, orbiting

STATION = [
    {"id": "pod", "part": "mk1pod.v2"},
    {"id": "box", "part": "ScienceBox", "parent_id": "pod", "place": "above"},
    {"id": "goo", "part": "GooExperiment", "parent_id": "pod", "place": "side"},
    {"id": "battery", "part": "batteryBankLarge", "parent_id": "pod", "place": "below"},
    {"id": "antenna", "part": "longAntenna", "parent_id": "battery", "place": "side"},
    {"id": "lab", "part": "Large.Crewed.Lab", "parent_id": "battery", "place": "below", "crew": 2},
    {"id": "heat", "part": "sensorThermometer", "parent_id": "lab", "place": "side"},
]


def test_results_are_made_stored_processed_and_sent_and_no_dialog_is_left_open(game):
    game.furnish(career())
    game.fly_stock(orbiting(STATION))
    with game.server() as client:

        def science(action, **arguments):
            return client.call("ksp_science", action=action, **arguments)

        def done(action, **arguments):
            return [(row["done"], row["id"].split("@")[0]) for row in science(action, **arguments)["subjects"]]

        assert client.call("ksp_flight_state")["biome"] in {row["biome"] for row in survey_of_home(client)}
        assert done("run", experiment="mysteryGoo") == [("ran", "mysteryGoo")]
        assert done("reset", part_id="goo") == [("discarded", "mysteryGoo")]
        assert (game.fallbacks(), game.order("ExperimentsResultDialog.Opened")) == ([], "0")

        game.order("ModuleScienceExperiment.HidesRoutine", True)
        assert done("run", part_id="goo") == [("ran", "mysteryGoo")]
        game.run_frames(2)
        assert game.fallbacks() == ["quiet_experiment"]
        assert [game.order(f"ExperimentsResultDialog.{name}") for name in ("Opened", "Instance")] == ["1", ""]

        assert done("lab") == [("processed", "mysteryGoo")]
        game.order("ModuleScienceLab.Grow", 7)
        game.run_frames(2)
        assert science("lab")["science_earned"] == pytest.approx(7, abs=0.02)
        assert done("collect") == [("collected", "mysteryGoo")]
        assert done("reset") == [("restored", "mysteryGoo")]
        assert science("transmit")["science_earned"] == pytest.approx(3)

        client.call("ksp_flight_part_action", part_id="antenna", action="Retract")
        client.call("ksp_flight_eva", action="exit", kerbal="Jebediah")
        assert client.call("ksp_flight_eva", action="sample")["value_aboard"] == 8
        client.call("ksp_flight_eva", action="board")
        assert [row["part_id"] for row in science("aboard")["subjects"] if "evaReport" in row["id"]] == ["pod"]

        (step,) = fly_mission(client, [{"do": "science"}])
        assert step["science"]["results"] >= 3
        earned = 7 + 3 + step["science"]["earned"]
        assert client.call("ksp_career")["science"] == pytest.approx(12.3 + earned, abs=0.06)
        held = science("aboard")["subjects"]
        assert held

        client.call("ksp_game", action="enter_space_center", confirm=True)
        game.arrive("SPACECENTER")
        vessel = game.call("game_snapshot", vessels=["Ferry"])
        assert all(row["id"] in str(vessel) for row in held)


def survey_of_home(client):
    return [row for row in client.call("ksp_science", body="Kerbin")["places"] if "biome" in row]


def test_a_scientist_outside_takes_a_result_and_restores_its_instrument(game):
    game.fly_stock(orbiting([{"id": "pod", "part": "mk1-3pod", "crew": 3}, STATION[2]]))
    with game.server() as client:
        client.call("ksp_science", action="run", part_id="goo")
        client.call("ksp_flight_eva", action="exit", kerbal="Bob")
        client.call("ksp_flight_eva", action="fly", part_id="goo")
        for action, deed in ("collect", "collected"), ("reset", "restored"):
            (row,) = client.call("ksp_science", action=action, part_id="goo")["subjects"]
            assert row["done"] == deed
