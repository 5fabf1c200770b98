"""The steps `take_off`, `fly` and `land` on wings: their check, their flight, their grading and their rehearsal."""

import json
import random

import pytest

from benchmarks.bench_aircraft import CRAFT, SHUTTLE, steps_for
from benchmarks.campaign.fleet import EXAMPLES
from benchmarks.campaign.flight import fly_steps
from server.grader.grading import grade
from server.grader.history import read_timeline
from server.grader.reports import disagreements
from tests.integration.mission_support import refused_start
from tests.integration.support import refusal

TAKE_OFF, LAND = {"do": "take_off"}, {"do": "land", "site": "runway"}
ORBIT, RETURN = {"do": "orbit"}, {"do": "return", "site": "runway"}
NEARBY = {"do": "fly", "latitude": 0.5, "longitude": -73.6, "altitude": 900}


def trainer(*without, fuel=200):
    craft = json.loads(CRAFT["trainer"].read_bytes())
    craft["parts"] = [part for part in craft["parts"] if part["id"] not in without]
    craft["parts"][1]["resources"] = {"LiquidFuel": fuel}
    return {"do": "launch", "craft": craft}


def spaceplane(oxidizer=None):
    craft = json.loads(CRAFT["spaceplane"].read_bytes())
    for part in craft["parts"]:
        if oxidizer is not None and part["part"].startswith("fuelTank"):
            part["resources"] = {"Oxidizer": oxidizer}
    return {"do": "launch", "craft": craft}


def denials(timeline, steps):
    return [each.denial for each in grade(timeline, steps).verdicts]


def test_a_flight_is_flown_and_borne_out(connect, tmp_path):
    history = tmp_path / "history.jsonl"
    client = connect("--sim", "--seed", "3", "--history", str(history))
    client.call("ksp_wait_for_scene", scene="EDITOR")
    hold = {"do": "fly", "heading": 120, "seconds": 60}
    steps = [trainer(), TAKE_OFF, {"do": "wait", "seconds": 20}, NEARBY, hold, LAND]
    report = fly_steps(client, steps)
    assert report["state"] == "succeeded", report
    client.call("ksp_flight_vessels")
    timeline = read_timeline(history)
    assert denials(timeline, steps) == [None] * len(steps)
    assert not disagreements(timeline, steps, report)
    for other in (NEARBY | {"latitude": 0.8}, NEARBY | {"altitude": 1500}):
        assert denials(timeline, [*steps[:2], other])[-1] == "not_done"


def test_a_spaceplane_flies_to_a_high_and_inclined_orbit_and_back_to_the_runway(connect, tmp_path):
    history = tmp_path / "history.jsonl"
    client = connect("--sim", "--seed", "4", "--history", str(history))
    client.call("ksp_wait_for_scene", scene="EDITOR")
    steps = [spaceplane(), TAKE_OFF, ORBIT | {"altitude": 200_000, "inclination": 50}, RETURN]
    report = fly_steps(client, steps)
    assert report["state"] == "succeeded", report
    assert report["steps"][-1]["touchdown"]["parts_lost"] == 0
    client.call("ksp_flight_vessels")
    timeline = read_timeline(history)
    assert denials(timeline, steps) == [None] * len(steps)
    assert not disagreements(timeline, steps, report)


@pytest.mark.long
def test_an_aircraft_that_is_left_flying_holds_its_course_for_the_next_mission(game):
    report = game.call("ksp_mission_start", steps=[trainer(), TAKE_OFF], confirm=True)
    assert "No later step lands it" in str(report)
    while report["state"] == "running":
        report = game.call("ksp_mission_wait")
    assert game.call("ksp_flight_guidance_status")["phase"] == "hold"
    assert "flying in the air" in refused_start(game, [{"do": "transfer", "body": "Mun"}]).message
    assert "no rocket" in refused_start(game, [{"do": "orbit"}]).message
    rehearsal = game.call("ksp_mission_rehearse", steps=[{"do": "land"}], runs=1)
    while rehearsal["state"] == "running":
        rehearsal = game.call("ksp_mission_rehearse", job_id=rehearsal["job_id"])
    assert rehearsal["successes"] == 1, rehearsal


def test_a_flight_goes_on_after_a_decision_in_the_air(game):
    steps = [trainer(), NEARBY, {"do": "ask", "message": "Land?"}, LAND]
    assert fly_steps(game, steps)["state"] == "needs_decision"
    report = game.call("ksp_mission_control", action="resume")
    while report["state"] == "running":
        report = game.call("ksp_mission_wait")
    assert report["state"] == "succeeded", report


@pytest.mark.parametrize(
    ("steps", "code", "words"),
    [
        ([trainer("intake"), TAKE_OFF], "cannot_fly", "intake"),
        ([trainer(fuel=10), NEARBY | {"longitude": 0}, LAND], "out_of_range", "fuel for about"),
        ([trainer(fuel=50), NEARBY | {"longitude": -55}, LAND], "out_of_range", "Step 3"),
        ([trainer(), NEARBY | {"altitude": 30_000}], "impossible_goal", "ceiling"),
        ([trainer(), NEARBY | {"latitude": 0, "longitude": -79}], "impossible_goal", "too near the ground"),
        ([trainer(), {"do": "fly"}], "missing_argument", "nowhere to go"),
        ([trainer(), NEARBY | {"heading": 90}], "invalid_argument", "both a waypoint and a hold"),
        ([trainer(), TAKE_OFF, {"do": "land", "latitude": 0, "longitude": -72}], "impossible_goal", "in the sea"),
        ([trainer(), NEARBY, {"do": "checkpoint", "name": "aloft"}], "cannot_save", "in flight"),
        ([trainer(), TAKE_OFF, {"do": "orbit"}], "impossible_goal", "no rocket"),
        ([spaceplane(oxidizer=50), TAKE_OFF, ORBIT], "not_enough_delta_v", "Step 3"),
        ([spaceplane(), ORBIT | {"altitude": 9_000_000}, RETURN], "not_enough_delta_v", "Step 3"),
        ([spaceplane(), ORBIT, {"do": "return", "latitude": 12, "longitude": -80}], "impossible_goal", "near enough"),
        ([trainer(), TAKE_OFF, {"do": "hop"}, LAND], "impossible_goal", "from level flight"),
        ([trainer(), TAKE_OFF, {"do": "wait", "seconds": 100_000}, LAND], "out_of_range", "Step 3"),
        ([trainer(), TAKE_OFF, {"do": "eva"}, LAND], "impossible_goal", "aircraft in flight"),
        ([trainer(), TAKE_OFF, {"do": "science", "experiment": "evaReport"}], "impossible_goal", "aircraft in flight"),
        ([trainer(), TAKE_OFF, trainer()], "impossible_goal", "left in the air"),
        ([{"do": "launch", "craft": str(EXAMPLES / "orbiter.json")}, TAKE_OFF], "impossible_goal", "needs an aircraft"),
    ],
)
@pytest.mark.sampled(10)
def test_the_check_refuses_a_flight_that_cannot_work(game, steps, code, words):
    error = refused_start(game, steps)
    assert (error.code, words in error.message) == (code, True), error


def test_a_designed_survey_jet_flies_its_steps_and_does_science_on_the_way(game):
    design = game.call("ksp_editor_design", steps=[NEARBY, {"do": "science"}, LAND], build=True)
    assert (design["architecture"], design["warnings"]) == (["light_jet"], [])
    report = fly_steps(game, design["steps"])
    assert report["state"] == "succeeded", report


def test_a_jet_grows_with_its_range_and_its_height_until_none_will_do(editor):
    def design(longitude, altitude):
        return editor.call("ksp_editor_design", steps=[NEARBY | {"longitude": longitude, "altitude": altitude}, LAND])

    assert design(0, 6000)["aircraft"]["range"] > 3 * design(-73, 6000)["aircraft"]["range"]
    high = design(-60, 15_900)
    assert (high["architecture"], [each["code"] for each in high["warnings"]]) == (["fast_jet"], ["unproven_range"])
    assert refusal(design, 105, 6000).code == "out_of_range"
    assert "home planet" in refusal(editor.call, "ksp_editor_design", aircraft=True, destination="Laythe").message


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ({"aircraft": True, "altitude": 18_000}, "of an orbit"),
        ({"aircraft": True, "plant_flag": True}, "no ladder"),
        ({"steps": [NEARBY, LAND, {"do": "drive", "latitude": -0.1, "longitude": -74.7}]}, "no driven wheels"),
        ({"steps": [{"do": "launch", "crew": 0}, NEARBY, LAND]}, "no probe core"),
    ],
)
def test_what_no_jet_does_is_refused_and_not_ignored(editor, wishes, words):
    assert words in refusal(editor.call, "ksp_editor_design", **wishes).message


def test_a_new_career_is_told_what_a_jet_needs(connect, tmp_path):
    scenario = tmp_path / "career.json"
    scenario.write_text(json.dumps({"career": {"difficulty": "normal"}}), "utf-8")
    client = connect("--sim", "--scenario", str(scenario))
    error = refusal(client.call, "ksp_editor_design", aircraft=True)
    assert (error.code, "miniJetEngine" in error.message) == ("part_missing", True)


@pytest.mark.skipif(not CRAFT[SHUTTLE].exists(), reason="The game's craft are not at hand.")
def test_the_games_shuttle_reaches_orbit_and_glides_back_to_the_runway(connect):
    client = connect("--sim", "--seed", "5")
    client.call("ksp_wait_for_scene", scene="EDITOR")
    report = fly_steps(client, steps_for(SHUTTLE, random.Random(0)))
    assert report["state"] == "succeeded", report
    assert report["steps"][-1]["touchdown"]["parts_lost"] == 0


@pytest.mark.skipif(not CRAFT[SHUTTLE].exists(), reason="The game's craft are not at hand.")
def test_a_shuttle_that_is_on_its_way_up_may_go_on_to_orbit(game):
    steps = [{"do": "launch", "craft": str(CRAFT[SHUTTLE])}, {"do": "hop", "altitude": 300, "speed": 40}]
    assert fly_steps(game, steps)["state"] == "succeeded"
    assert game.call("ksp_mission_start", steps=[{"do": "orbit"}], confirm=True)["state"] == "running"
    game.call("ksp_mission_control", action="cancel")


@pytest.mark.skipif(not CRAFT[SHUTTLE].exists(), reason="The game's craft are not at hand.")
def test_a_shuttle_that_the_air_turns_hard_into_the_wind_does_not_sag_from_its_climb(connect):
    client = connect("--sim", "--seed", "32")
    client.call("ksp_wait_for_scene", scene="EDITOR")
    report = fly_steps(client, steps_for(SHUTTLE, random.Random(0), {"inclination": 45})[:2])
    assert report["state"] == "succeeded", report
