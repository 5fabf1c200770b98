"""An aircraft, through the real adapter and with the simulator's physics behind it."""

from stock_game import guide

from server.doctor.flight.crafts import JET

RUNWAY = {"latitude": -0.0487, "longitude": -74.72}


def test_a_jet_takes_off_and_holds_a_heading(game):
    game.fly_stock({"craft": {**JET, "editor_mode": "SPH"}, "landed": RUNWAY})
    status = guide(game, profile="fly", heading=60, altitude=500, seconds=90)
    assert status["state"] == "succeeded", status
    state = game.call("flight_state")
    assert (round(state["heading"], -1), round(state["altitude"], -2)) == (60, 500)
