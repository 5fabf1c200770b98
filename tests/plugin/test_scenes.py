"""Scene changes, saves, the editor and career rules, through the real adapter."""

import base64
from contextlib import nullcontext

import pytest
from game_files import Node, career, saved_game
from running_game import RefusedError, wait_until

BELOW = {"parent_attach_node": "bottom", "attach_node": "top", "snap_to_node": True, "stage": 0}


def rocket(tank="tank"):
    parts = [
        {"id": "Çekirdek", "part": "pod"},
        {"id": "油箱", "part": tank, "parent_id": "Çekirdek", **BELOW},
        {"id": "motor", "part": "engine", "parent_id": "油箱", **BELOW},
    ]
    return {"name": "Hopper", "parts": parts}


def build(game, craft):
    game.change_scene("EDITOR", "game", action="enter_vab")
    job = game.call("editor_apply_craft", craft=craft)["job_id"]
    wait_until(lambda: game.call("editor_job_status", job_id=job)["state"] != "running")
    assert game.events("editor.build.failed") == []


@pytest.mark.parametrize("culture", ["de-DE", "tr-TR", "zh-CN"])
def test_a_craft_is_built_launched_staged_reverted_and_recovered_in_a_new_sandbox(game, culture):
    game.open_save(culture=culture)
    game.change_scene("SPACECENTER", "game", action="new_sandbox", name="fresh")
    build(game, rocket())
    game.change_scene("FLIGHT", "editor_launch", force=True)
    state = game.call("flight_state")
    assert (state["situation"], state["crew"], state["mass"]) == ("PRELAUNCH", ["Hired Kerman"], pytest.approx(3.75))
    assert (state["pitch"], state["surface_speed"]) == pytest.approx((90, 0), abs=0.01)
    assert state["engines"][0]["max_thrust"] == pytest.approx(100)
    assert game.call("flight_stage")["activated"] == ["motor"]
    game.change_scene("FLIGHT", "game", action="revert_to_launch")
    (vessel,) = game.call("game_snapshot")["vessels"]
    assert (vessel["stage"], [part["id"] for part in vessel["parts"]]) == (1, ["Çekirdek", "油箱", "motor"])
    game.change_scene("EDITOR", "game", action="revert_to_editor")
    assert game.call("flight_vessels")["vessels"] == []
    game.change_scene("FLIGHT", "editor_launch", force=True)
    game.change_scene("SPACECENTER", "flight_recover")
    assert game.call("flight_vessels")["vessels"] == []
    game.change_scene("MAINMENU", "game", action="exit")
    scenes = "SPACECENTER SPACECENTER EDITOR FLIGHT FLIGHT EDITOR FLIGHT SPACECENTER MAINMENU"
    assert [(each["scene"], each["by_player"]) for each in game.events("scene.changed")] == [
        (name, False) for name in scenes.split()
    ]


@pytest.mark.parametrize("action", ["new_sandbox", "load"])
def test_another_save_is_opened_by_way_of_the_main_menu_in_one_change_of_scene(game, action):
    game.fly()
    if action == "load":
        game.call("game", action="copy_save", to="other")
    assert game.change_scene("SPACECENTER", "game", action=action, name="other")["scene"] == "SPACECENTER"
    assert game.order("HighLogic.Route") == "MAINMENU SPACECENTER FLIGHT MAINMENU SPACECENTER"
    assert game.events("scene.changed")[-1] == {"scene": "SPACECENTER", "previous": "FLIGHT", "by_player": False}
    assert [each["save"] for each in game.events("game.loaded")] == ["test", "other"]


def test_leaving_a_paused_flight_does_not_leave_the_game_frozen(game):
    game.fly()
    game.call("game", action="pause")
    game.change_scene("SPACECENTER", "game", action="enter_space_center")
    assert game.order("Time.timeScale") == "1"


def test_a_launch_names_the_vessel_that_it_recovers_from_the_pad(game):
    game.open_save()
    build(game, rocket())
    game.change_scene("FLIGHT", "editor_launch", force=True)
    game.change_scene("SPACECENTER", "game", action="enter_space_center")
    build(game, rocket())
    assert game.change_scene("FLIGHT", "editor_launch", force=True)["recovered"] == ["Hopper"]


def test_a_scene_that_the_player_leaves_ends_the_lease_and_is_no_loss_of_the_vessel(game):
    game.fly()
    game.call("flight_set_controls", pitch=1, lease_s=3600)
    game.order("HighLogic.LoadScene", "TRACKSTATION")
    game.arrive("TRACKSTATION")
    assert game.events("scene.changed")[-1] == {"scene": "TRACKSTATION", "previous": "FLIGHT", "by_player": True}
    assert game.events("flight.vessel_lost") == []
    assert len(game.events("flight.controls.released")) == 1


@pytest.mark.parametrize("scene", ["SPACECENTER", "FLIGHT"])
def test_a_checkpoint_brings_back_its_time_and_its_scene(game, scene):
    game.fly() if scene == "FLIGHT" else game.open_save()
    saved_at = game.call("checkpoint", action="save", name="early")["ut"]
    game.call("flight_warp", to_ut=saved_at + 5000)
    assert game.await_event("flight.warp.finished")["arrived"]
    game.call("game", action="save")
    game.order("Planetarium.IsHeld", True)
    game.change_scene(scene, "checkpoint", action="restore", name="early")
    assert game.call("flight_vessels")["ut"] == saved_at


def test_the_editor_shows_the_saves_time_and_vessels(game):
    game.open_save()
    game.order("Planetarium.IsHeld", True)
    outside = game.call("game_snapshot")
    game.change_scene("EDITOR", "game", action="enter_vab")
    inside = game.call("game_snapshot")
    assert (inside["ut"], inside["vessels"]) == (outside["ut"], outside["vessels"])
    assert [vessel["name"] for vessel in inside["vessels"]] == ["Ada", "Bob"]


def test_a_damaged_save_is_refused_and_the_open_one_stays(game):
    game.open_save()
    (game.root / "saves" / "torn").mkdir()
    (game.root / "saves" / "torn" / "persistent.sfs").write_text("GAME\n{\nMode = is broken\n}\n")
    with pytest.raises(RefusedError, match=r"^bad_save"):
        game.call("game", action="load", name="torn")
    assert game.arrive("SPACECENTER")["save"] == "test"


def test_a_paused_game_answers_and_stays_paused_when_warp_is_dropped(game):
    game.fly()
    game.call("flight_warp", rate_index=2)
    game.order("FlightDriver.SetPause", True, False)
    assert game.await_event("game.paused") == {"by": "player"}
    game.call("flight_abort")
    assert (game.order("TimeWarp.CurrentRateIndex"), game.order("Time.timeScale")) == ("0", "0")
    assert not game.call("game", action="resume")["paused"]
    assert game.call("game", action="pause")["paused"]


def test_stop_holds_the_clock_at_the_space_centre_until_the_player_starts_it(game):
    game.open_save()
    game.call("flight_warp", to_ut=1e9)
    wait_until(lambda: game.order("TimeWarp.CurrentRateIndex") == "7")
    game.order("TimeWarp.ScaleLag", 3)
    assert game.call("stop")["paused"]
    game.run_frames(30)
    held_at = game.order("Planetarium.Ut")
    game.run_frames(120)
    assert (game.order("Planetarium.Ut"), game.order("TimeWarp.CurrentRateIndex")) == (held_at, "0")
    assert "by a person" in game.get("status")["stopped"]
    game.order("Time.timeScale", 1)
    wait_until(lambda: "stopped" not in game.get("status"))
    assert game.call("stop")["paused"]
    game.change_scene("EDITOR", "game", action="enter_vab")
    assert game.order("Time.timeScale") == "1"


def test_a_flight_that_is_paused_as_it_loads_becomes_ready_and_can_be_resumed(game):
    game.open_save()
    game.order("FlightDriver.PausesOnArrival", True)
    game.change_scene("FLIGHT", "flight_vessels", action="switch", vessel="Ada")
    assert game.get("status")["paused"]
    game.call("game", action="resume")
    wait_until(lambda: game.order("FlightGlobals.ActiveVessel.packed") == "False")


@pytest.mark.parametrize(("width", "height", "size"), [(3840, 2160, b"1280x720"), (1024, 768, b"1024x768")])
def test_a_screenshot_is_scaled_down_and_given_once(game, width, height, size):
    game.start(f"Screen.width\t{width}", f"Screen.height\t{height}")
    assert game.call("screenshot", begin=True)["state"] == "running"
    assert base64.b64decode(wait_until(lambda: game.call("screenshot").get("png"))) == size
    assert game.call("screenshot")["state"] == "running"


def test_a_careers_funds_buildings_and_locked_parts_are_reported_and_obeyed(game):
    game.furnish(career(funds=1000.5, LaunchPad=0, VehicleAssemblyBuilding=0.5))
    game.open_save()
    status = game.get("status")
    assert (status["funds"], status["science"]) == (1000.5, 12.3)
    assert status["facility_limits"] == {
        "VAB": {"max_parts": 255, "max_mass": 18, "max_size": [15, 20, 15]},
        "SPH": {"max_parts": None, "max_mass": None, "max_size": None},
    }
    errors = game.call("editor_validate", craft=rocket("futureTank"))["errors"]
    assert {error["code"] for error in errors} == {"cannot_afford", "part_locked"}


@pytest.mark.parametrize(("chosen", "seated"), [({}, "Val"), ({"crew": ["bill"]}, "Bill")])
def test_the_command_seat_goes_to_a_pilot_unless_another_is_named(game, chosen, seated):
    crew = [Node("KERBAL", name="Bill", trait="Engineer"), Node("KERBAL", name="Val", trait="Pilot")]
    game.furnish(saved_game(Node("ROSTER", *crew)))
    game.open_save()
    build(game, rocket())
    game.change_scene("FLIGHT", "editor_launch", force=True, **chosen)
    assert game.call("flight_state")["crew"] == [seated]


def test_a_career_hires_nobody(game):
    game.furnish(career())
    game.open_save()
    build(game, rocket())
    with pytest.raises(RefusedError, match=r"^crew_unavailable"):
        game.call("editor_launch", force=True)


@pytest.mark.parametrize("building", ["TrackingStation", "MissionControl"])
def test_nodes_need_both_buildings_upgraded(game, building):
    game.furnish(career(**{building: 0}))
    game.fly()
    with pytest.raises(RefusedError, match=r"^nodes_locked"):
        game.call("flight_add_maneuver_node", ut=9000, prograde=1)


@pytest.mark.parametrize(("hangar", "fired"), [(0.5, []), (1, ["3"])])
def test_numbered_action_groups_need_one_editor_fully_upgraded(game, hangar, fired):
    game.furnish(career(VehicleAssemblyBuilding=0.5, SpaceplaneHangar=hangar))
    game.fly()
    assert game.get("status")["facility_limits"].get("numbered_action_groups", True) == bool(fired)
    with nullcontext() if fired else pytest.raises(RefusedError, match=r"^action_groups_locked"):
        game.call("flight_set_controls", action_groups={"3": True})
    controls = game.call("flight_set_controls", gear=True)
    assert (controls["action_groups_on"], controls["gear"]) == (fired, True)


def test_pumping_needs_research_and_development_upgraded(game):
    game.furnish(career(ResearchAndDevelopment=0))
    game.fly()
    with pytest.raises(RefusedError, match=r"^transfer_locked"):
        game.call(
            "flight_vessels", action="transfer_resource", resource="LiquidFuel", to="tank_1", **{"from": "tank_2"}
        )
