"""Parked missions in the stand-in."""


def test_a_parked_mission_outlasts_the_game_and_holds_its_clock(game):
    game.open_save()
    now = game.get("status")["ut"]
    times = {"next_ut": now + 900, "due_ut": now + 300, "last_ut": now + 780}
    appointment = {"mission_id": "7", "step": 2, "do": "transfer", **times}
    game.call("mission_agenda", action="park", appointment=appointment, record={"step": 1})
    game.quit()

    game.open_save()
    assert game.call("mission_agenda", mission_id="7")["record"] == {"step": 1}
    assert "mission 7" in game.call("flight_warp", to_ut=now + 9000)["limited_by"]
    assert game.await_event("game.paused") == {"by": "mission_due"}
    assert times["due_ut"] <= game.get("status")["ut"] < times["last_ut"]
