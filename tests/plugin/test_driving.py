"""A rover, through the real adapter and with the simulator's physics behind it."""

from stock_game import guide

from server.doctor.flight.crafts import BUGGY, WHEEL

PLAIN = {"latitude": -0.2, "longitude": -74.7}


def test_a_rover_drives_by_the_settings_of_its_wheels(game):
    game.fly_stock({"craft": BUGGY, "landed": PLAIN})
    for wheel in (WHEEL, f"{WHEEL}.2"):
        game.call("flight_part_action", part_id=wheel, field="motorEnabled", value=False)
    status = guide(game, profile="drive", latitude=-0.197, longitude=-74.698)
    assert (status["state"], status["phase"]) == ("succeeded", "parked"), status

    (vessel,) = game.call("game_snapshot", vessels=[game.call("flight_state")["vessel_id"]])["vessels"]
    front = next(part for part in vessel["parts"] if part["id"] == WHEEL)
    assert (front["tweakables"], front["braking"]) == ({"motorEnabled": "False"}, True)
