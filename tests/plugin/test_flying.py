"""Controls, the player's override, lost vessels and snapshots, through the real adapter."""

import math

import pytest
from running_game import RefusedError, wait_until

from server.mission.link import command_deadline
from server.rehearsal.simulator import private_simulator
from server.wire.game import SnapshotReply

VESSEL = "FlightGlobals.ActiveVessel"


def burn(game, lead=5, **delta_v):
    """Guidance turns, and then burns for ever, since thrust does not move the stand-in's vessel."""
    game.call("flight_maneuver_burn_start", ut=game.call("flight_state")["ut"] + lead, **(delta_v or {"prograde": 200}))
    wait_until(lambda: throttle(game) > 0.5)


def throttle(game):
    return float(game.order("FlightInputHandler.state.mainThrottle"))


def holds_stick(game):
    return game.order(f"{VESSEL}.OnFlyByWire") != ""


def unit(vector):
    return [each / math.hypot(*vector) for each in vector]


def test_the_stick_reaches_the_games_axes_with_the_games_signs(game):
    game.fly()
    stick = {
        "pitch": 0.1,
        "yaw": 0.2,
        "roll": 0.3,
        "translate_right": 0.4,
        "translate_up": 0.5,
        "translate_forward": 0.6,
    }
    game.call("flight_set_controls", throttle=0.7, lease_s=3600, **stick)
    game.run_frames(2)
    axes = {"pitch": 0.1, "yaw": 0.2, "roll": 0.3, "X": -0.4, "Y": 0.5, "Z": -0.6, "mainThrottle": 0.7}
    assert {axis: float(game.order(f"{VESSEL}.ctrlState.{axis}")) for axis in axes} == pytest.approx(axes)
    game.call("flight_set_controls", lease_s=0.02)
    game.await_event("flight.controls.released")
    assert (throttle(game), holds_stick(game)) == (0, False)


def test_wheel_throttle_and_steering_reach_the_game_where_left_is_positive(game):
    game.fly()
    game.order("AsCore.Drive", 0.5, 0.25)
    game.run_frames(2)
    assert game.numbers(f"{VESSEL}.ctrlState.wheelThrottle") == [0.5]
    assert game.numbers(f"{VESSEL}.ctrlState.wheelSteer") == [-0.25]


@pytest.mark.parametrize("direction", ["prograde", "normal", "radial"])
def test_guidance_turns_the_games_vessel_to_where_the_game_has_that_direction(game, direction):
    game.fly()
    burn(game, **{direction: 200})
    game.order("Planetarium.IsHeld", True)
    wanted = {
        "prograde": unit(game.numbers(f"{VESSEL}.obt_velocity")),
        "normal": [0, 1, 0],
        "radial": [-each for each in unit(game.numbers(f"{VESSEL}.mainBody.position"))],
    }
    assert game.numbers(f"{VESSEL}.ReferenceTransform.up") == pytest.approx(wanted[direction], abs=0.2)


def test_a_node_and_the_radial_sas_mode_take_the_games_order_and_names(game):
    game.fly()
    node = game.call("flight_add_maneuver_node", ut=9000, prograde=1, normal=2, radial=3)["node"]
    assert game.numbers(f"{VESSEL}.patchedConicSolver.maneuverNodes.0.DeltaV") == [3, 2, 1]
    assert (node["prograde"], node["normal"], node["radial"]) == (1, 2, 3)
    assert game.call("flight_clear_maneuver_nodes")["removed"] == 1
    assert game.order(f"{VESSEL}.patchedConicSolver.maneuverNodes.Count") == "0"
    assert game.call("flight_set_controls", sas_mode="radial_out")["sas_mode"] == "radial_out"
    assert game.order(f"{VESSEL}.Autopilot.Mode") == "RadialIn"


def test_the_hottest_part_counts_its_skin(game):
    game.fly()
    game.order(f"{VESSEL}.parts.1.temperature", 1000)
    game.order(f"{VESSEL}.parts.3.skinTemperature", 1500)
    assert game.call("flight_state")["hottest_part"] == {"part_id": "engine_3", "fraction": 0.75}


@pytest.mark.parametrize(
    ("control", "value", "throttle_after"),
    [
        ("PITCH_UP.IsDown", True, 0),
        ("AXIS_YAW.Position", 0.5, 0),
        ("THROTTLE_CUTOFF.IsDown", True, 0),
        ("AXIS_THROTTLE.Position", 1, 1),
    ],
)
def test_the_players_input_takes_control_back_and_their_throttle_stays(game, control, value, throttle_after):
    game.fly()
    burn(game)
    assert game.events("flight.manual_override") == []
    game.order(f"GameSettings.{control}", value)
    game.await_event("flight.manual_override")
    assert game.call("flight_guidance_status")["state"] == "stopped"
    assert (throttle(game), holds_stick(game)) == (throttle_after, False)
    game.call("flight_abort")
    assert throttle(game) == 0


def test_neither_leaving_the_window_nor_a_resting_joystick_is_input(game):
    game.open_save()
    game.order("GameSettings.AXIS_THROTTLE.Position", -1)
    game.change_scene("FLIGHT", "flight_vessels", action="switch", vessel="Ada")
    game.call("flight_set_controls", throttle=0.5, lease_s=3600)
    steps = [
        ("GameSettings.AXIS_PITCH.Position", 0.03),
        ("GameSettings.MODIFIER_KEY.IsDown", True),
        ("GameSettings.THROTTLE_UP.IsDown", True),
        ("Application.isFocused", False),
        ("GameSettings.MODIFIER_KEY.IsDown", False),
        ("GameSettings.THROTTLE_UP.IsDown", False),
        ("Application.isFocused", True),
    ]
    for step in steps:
        game.order(*step)
        game.run_frames(3)
    assert (game.events("flight.manual_override"), throttle(game)) == ([], 0.5)


def test_a_fault_in_guidance_releases_the_controls(game):
    game.fly()
    burn(game)
    assert holds_stick(game)
    game.order("Program.Broken", "GetSurfaceNVector")
    assert game.await_event("flight.guidance.finished")["cause"] == "fault"
    assert (throttle(game), holds_stick(game)) == (0, False)
    game.order("Program.Broken", "nothing")
    assert game.call("flight_state")["guidance"]["state"] == "failed"


def test_a_vessel_destroyed_under_guidance_is_reported_lost_and_the_flight_can_be_left(game):
    game.fly()
    burn(game)
    game.order(f"{VESSEL}.Die")
    assert game.await_event("flight.guidance.finished")["cause"] == "vessel_lost"
    assert not holds_stick(game)
    game.change_scene("FLIGHT", "flight_vessels", action="switch", vessel="Bob")
    assert game.call("flight_state")["crew"] == ["Bob Kerman"]


def test_a_vessel_destroyed_within_a_command_leaves_a_flight_that_can_be_left(game):
    game.fly()
    game.order("Vessel.ExplodesOnStaging", True)
    with pytest.raises(RefusedError):
        game.call("flight_stage")
    with pytest.raises(RefusedError, match=r"^vessel_lost"):
        game.call("flight_state")
    game.change_scene("SPACECENTER", "game", action="enter_space_center")
    assert [vessel["name"] for vessel in game.call("flight_vessels")["vessels"]] == ["Bob"]


def test_a_vessel_destroyed_within_a_command_is_reported_lost(game):
    game.fly()
    game.order("Vessel.ExplodesOnStaging", True)
    with pytest.raises(RefusedError, match=r"^vessel_lost"):
        game.call("flight_stage")
    game.await_event("flight.vessel_lost")


def test_a_simulator_goes_on_from_the_adapters_snapshot(game):
    game.fly()
    game.order("Planetarium.IsHeld", True)
    there = game.call("flight_state")
    with private_simulator() as simulator:
        simulator.restore(SnapshotReply.parse(game.call("game_snapshot")), seed=0)
        here = simulator.bridge.command("ksp_flight_state", {}, command_deadline())
    for key in ("position", "velocity", "mass", "pitch", "heading", "delta_v_remaining"):
        assert here[key] == pytest.approx(there[key], rel=1e-4, abs=1e-3), key
