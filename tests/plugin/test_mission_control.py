"""Mission control on the shipped adapter in the stand-in: its Stop in each scene, and its maps."""

import json
from itertools import accumulate

import pytest
from running_game import TOKEN, RefusedError, wait_until
from stock_game import FERRY, VESSEL, orbiting

from server.bridge.endpoint import LOOPBACK, Endpoint
from server.dashboard.biomes import recorded_map
from server.dashboard.site import Site

# Frames by which the game may be late in rewriting its time scale after a change of warp.
SCALE_LAG = 3

# Longer than the adapter waits for that.
FRAMES_HELD = 130


@pytest.fixture
def site(game):
    """Gives the answer to a request of the page."""
    dashboard = Site(lambda _: Endpoint(LOOPBACK, game.port, TOKEN), game.root / "home")

    def ask(path, method="GET"):
        reply = dashboard.answer(method, path)
        assert reply.status == 200, reply.content
        return json.loads(reply.content) if path.startswith("/api") else reply.content.decode()

    return ask


def ut_of(game):
    return float(game.order("Planetarium.Ut"))


def stop_and_see_it_hold(game, site):
    assert site("/api/stop", "POST")["paused"]
    game.run_frames(3 * SCALE_LAG)
    held_at = ut_of(game)
    game.run_frames(FRAMES_HELD)
    assert (ut_of(game), game.order("TimeWarp.CurrentRateIndex")) == (held_at, "0")
    assert "by a person" in game.get("status")["stopped"]


def resume_at_normal_speed(game):
    held_at = ut_of(game)
    assert not game.call("game", action="resume")["paused"]
    wait_until(lambda: ut_of(game) > held_at)
    assert (game.order("TimeWarp.CurrentRateIndex"), game.get("status").get("stopped")) == ("0", None)


def warp_as_the_player(game):
    game.order("TimeWarp.SetRate", 2, True, False)
    game.run_frames(2 * SCALE_LAG)


def test_stop_in_a_missions_burn_cuts_the_engine_and_the_mission_goes_on_from_there(game, site):
    game.fly_stock(orbiting(FERRY))
    with game.server() as client:
        steps = [{"do": "maneuver", "goal": "set_apoapsis", "altitude": 5_000_000, "at": "now"}]
        client.call("ksp_mission_start", steps=steps, confirm=True)
        wait_until(lambda: float(game.order("FlightInputHandler.state.mainThrottle")) > 0.5)
        stop_and_see_it_hold(game, site)
        assert (game.order("FlightDriver.Pause"), game.order(f"{VESSEL}.OnFlyByWire")) == ("True", "")
        assert float(game.order("FlightInputHandler.state.mainThrottle")) == 0
        mission = client.call("ksp_mission_wait")
        assert mission["decision"]["facts"]["stop_pressed"]
        assert site("/api/state")["mission"]["decision"]["message"] == mission["decision"]["message"]
        mission = client.call("ksp_mission_control", action="resume", revision=mission["revision"])
        while mission["state"] == "running":
            mission = client.call("ksp_mission_wait")
    assert mission["steps"][0]["orbit"]["apoapsis"] == pytest.approx(5_000_000, rel=0.02)


def test_stop_under_any_warp_holds_the_clock_and_the_warp_does_not_come_back(game, site):
    def warp_and_pause_as_the_player():
        warp_as_the_player(game)
        game.order("FlightDriver.SetPause", True, False)

    game.fly()
    game.order("TimeWarp.ScaleLag", SCALE_LAG)
    for start_warp in (
        lambda: warp_as_the_player(game),
        lambda: game.call("flight_warp", to_ut=1e9),
        lambda: game.call("flight_maneuver_burn_start", ut=ut_of(game) + 1e6, prograde=10, auto_warp=True),
        warp_and_pause_as_the_player,
    ):
        start_warp()
        wait_until(lambda: game.order("TimeWarp.CurrentRateIndex") != "0")
        stop_and_see_it_hold(game, site)
        resume_at_normal_speed(game)

    site("/api/stop", "POST")
    for profile in ("orbit", "aerobrake", "drive", "take_off", "fly", "approach"):
        with pytest.raises(RefusedError, match="Stop was pressed in mission control"):
            game.call("flight_guidance_start", profile=profile)


def test_stop_holds_the_clock_at_the_space_centre_and_in_the_tracking_station(game, site):
    game.open_save()
    game.order("TimeWarp.ScaleLag", SCALE_LAG)
    for scene in ("SPACECENTER", "TRACKSTATION"):
        if scene != game.get("status")["scene"]:
            game.order("HighLogic.LoadScene", scene)
            game.arrive(scene)
        warp_as_the_player(game)
        stop_and_see_it_hold(game, site)
        assert site("/api/state")["game"]["paused_by"] == "stop"
        resume_at_normal_speed(game)


def test_a_game_whose_frames_have_stopped_is_said_not_to_respond_though_its_bridge_answers(game, site):
    game.open_save()
    assert "problem" not in site("/api/state")
    game.order("Application.isFocused", False)
    game.order("Application.runInBackground", False)
    assert "The game is not responding" in wait_until(lambda: site("/api/state").get("problem"), 0.1)["text"]
    game.order("Application.isFocused", True)
    wait_until(lambda: "game" in site("/api/state"), 0.1)


def test_the_games_own_biomes_lie_under_the_ground_track_and_are_kept_for_replays(game, site):
    game.fly_stock(orbiting(FERRY, 14_000, body="Mun"), orbiting(FERRY, 200_000, "Far", 90))
    game.call("game", action="pause")
    state = wait_until(lambda: "flight" in (now := site("/api/state")) and now["game"]["paused"] and now)
    _, latitude, longitude = site("/api/track")["ahead"][0]
    assert (latitude, longitude) == pytest.approx((state["flight"]["latitude"], state["flight"]["longitude"]), abs=0.01)

    biomes = site("/api/biomes/game/Mun")
    assert list(accumulate(biomes["runs"][1::2]))[-1] == biomes["columns"] * biomes["rows"]
    assert state["biome"] in biomes["biomes"]
    assert biomes == recorded_map(game.root / "home", "Mun", is_of_game=False).to_json()
    assert json.loads((game.root / "home" / "biome_maps" / "Mun.json").read_bytes()) == biomes

    fleet = site("/api/fleet")
    assert ([each["name"] for each in fleet["vessels"]], fleet["centres"]) == (["Ferry", "Far"], ["Kerbin", "Mun"])
    assert ">Far</text>" in site(f"/{fleet['picture']}")
