"""An aircraft, through the real adapter and with the simulator's physics behind it."""

import json
from pathlib import Path

from stock_game import guide

from server.doctor.flight.crafts import JET

RUNWAY = {"latitude": -0.0487, "longitude": -74.72}
SPACEPLANE = Path(__file__).resolve().parents[2] / "examples" / "aircraft" / "spaceplane.json"


def test_a_jet_takes_off_and_holds_a_heading(game):
    game.fly_stock({"craft": {**JET, "editor_mode": "SPH"}, "landed": RUNWAY})
    status = guide(game, profile="fly", heading=60, altitude=500, seconds=90)
    assert status["state"] == "succeeded", status
    state = game.call("flight_state")
    assert (round(state["heading"], -1), round(state["altitude"], -2)) == (60, 500)


def test_an_engine_of_two_modes_is_switched_by_the_button_that_a_spaceplane_uses(game):
    craft = json.loads(SPACEPLANE.read_bytes())
    game.fly_stock({"craft": craft, "landed": RUNWAY})
    assert game.call("flight_state")["delta_v_remaining"] == 0
    game.call("flight_part_action", part_id="engine", action="ModeEvent")
    assert game.call("flight_state")["delta_v_remaining"] > 1000
