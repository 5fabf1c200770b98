"""A probe's link in the stand-in, with the simulator's CommNet as the game's."""

import json

import pytest
from running_game import RefusedError
from stock_game import orbiting

PROBE = [
    {"id": "core", "part": "probeCoreOcto.v2"},
    {"id": "tank", "part": "fuelTankSmall", "parent_id": "core", "place": "below"},
    {"id": "antenna", "part": "HighGainAntenna5.v2", "parent_id": "tank", "place": "side"},
]


def test_a_probe_behind_the_mun_has_partial_control_and_full_through_an_unloaded_relay(game):
    vessels = [orbiting(PROBE, 20_000, "Probe", 97, body="Mun"), orbiting(PROBE, 800_000, "Relay", 137, body="Mun")]
    scenario = game.root / "scenario.json"
    scenario.write_text(json.dumps({"career": {"commnet": True}, "vessels": vessels}), encoding="utf-8")
    game.open_save(f"Physics.Start\t{scenario}\t0")
    game.change_scene("FLIGHT", "flight_vessels", action="switch", vessel="Probe")
    game.order("HighLogic.CurrentGame.Parameters.Difficulty.EnableCommNet", True)
    game.run_frames(2)
    probe, relay = game.call("flight_vessels", action="links")["links"]
    assert probe["via"] == [relay["vessel_id"]]
    assert game.call("flight_state")["signal"] == {
        "strength": pytest.approx(probe["strength"], abs=0.01),
        "control": "full",
    }

    game.call("flight_part_action", part_id="antenna", action="Retract")
    assert game.await_event("flight.link.lost") == {"strength": 0, "control": "partial"}
    assert game.call("flight_vessels", action="links")["links"][0]["strength"] == 0
    with pytest.raises(RefusedError, match="no_signal"):
        game.call("flight_set_controls", pitch=1)
