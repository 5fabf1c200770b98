"""The step `drive`: its check, its flight, its grading and its rehearsal; and the designer's rovers."""

import json
import math

import pytest

from benchmarks.bench_rovers import place_from
from benchmarks.campaign.flight import fly_steps
from server.grader.grading import grade
from server.grader.history import read_timeline
from server.grader.reports import disagreements
from tests.integration.mission_support import LANDER, answer, refused_start, write_scenario
from tests.integration.support import refusal

MUN_RADIUS, MINMUS_RADIUS = 200_000, 60_000
START = {"latitude": 3, "longitude": 20}


def buggy(power="rtg"):
    def on(parent, place, part_id, part, **more):
        return {"id": part_id, "part": part, "parent_id": parent, "place": place, **more}

    parts = [
        {"id": "deck", "part": "structuralPanel2"},
        on("deck", "above", "core", "probeCoreOcto.v2"),
        on("core", "side", "power", power),
        on("core", "above", "battery", "batteryBankMini"),
        on("deck", "right", "front", "roverWheel1", forward=0.9, symmetry="mirror"),
        on("deck", "right", "rear", "roverWheel1", forward=-0.9, symmetry="mirror"),
    ]
    return {"name": "Buggy", "parts": parts}


def drive(metres, bearing=0.0):
    return {"do": "drive", **place_from(START["latitude"], START["longitude"], bearing, metres / MUN_RADIUS)}


@pytest.fixture
def on_the_mun(connect, tmp_path):
    def start(craft, *options):
        scenario = write_scenario(tmp_path, {"craft": craft, "body": "Mun", "landed": START})
        client = connect("--sim", "--scenario", scenario, *options)
        client.call("ksp_wait_for_scene", scene="FLIGHT")
        return client

    return start


@pytest.mark.long
def test_a_drive_is_rehearsed_on_sampled_ground_flown_and_borne_out(on_the_mun, tmp_path):
    history = tmp_path / "history.jsonl"
    client = on_the_mun(buggy(), "--seed", "4", "--history", str(history))
    steps = [drive(300, bearing=2)]
    rehearsal = client.call("ksp_mission_rehearse", steps=steps, runs=1)
    while rehearsal["state"] == "running":
        rehearsal = client.call("ksp_mission_rehearse", job_id=rehearsal["job_id"])
    assert (rehearsal["successes"], rehearsal["terrain"]["Mun"]) == (1, "sampled")

    report = fly_steps(client, steps)
    assert report["state"] == "succeeded", report
    assert report["steps"][0]["miss_distance"] < 20
    client.call("ksp_flight_vessels")
    timeline = read_timeline(history)
    assert grade(timeline, steps).verdicts[0].is_borne_out
    assert not disagreements(timeline, steps, report)
    assert grade(timeline, [drive(340, bearing=2)]).verdicts[0].denial == "not_done"


def test_a_drive_that_is_stopped_brakes_is_saved_and_goes_on(on_the_mun):
    client = on_the_mun(buggy())
    client.call("ksp_mission_start", steps=[drive(300)], confirm=True)
    while client.call("ksp_flight_state")["surface_speed"] < 3:
        client.call("ksp_wait_for_event", timeout_s=2)
    client.call("ksp_flight_guidance_stop")
    assert client.call("ksp_mission_wait")["state"] == "needs_decision"
    assert answer(client, "retry")["state"] == "succeeded"

    client.call("ksp_checkpoint", action="save", name="Parked")
    client.call("ksp_checkpoint", action="restore", name="Parked", confirm=True)
    client.call("ksp_wait_for_scene", scene="FLIGHT")
    assert client.call("ksp_flight_state")["controls"]["brakes"]


@pytest.mark.parametrize(
    ("craft", "metres", "code", "words"),
    [
        (LANDER, 100, "cannot_drive", "no wheels"),
        (buggy(power="batteryPack"), 20_000, "out_of_charge", "nothing aboard makes more"),
    ],
)
def test_the_check_refuses_a_drive_that_cannot_work(on_the_mun, craft, metres, code, words):
    error = refused_start(on_the_mun(craft), [drive(metres)])
    assert (error.code, error.message[:7]) == (code, "Step 1:")
    assert words in error.message


def test_the_check_refuses_a_drive_from_orbit_or_across_the_sea(game):
    game.call("ksp_editor_design", rover=True, build=True)
    island = {"do": "drive", "latitude": -1.52, "longitude": -71.9}
    error = refused_start(game, [{"do": "launch"}, island])
    assert (error.code, error.message[:24]) == ("unreachable", "Step 2: No way was found")
    steps = [{"do": "orbit"}, island]
    assert "not on the ground" in refusal(game.call, "ksp_editor_design", steps=steps).message


def test_a_rover_for_home_drives_off_the_pad(game):
    steps = [{"do": "drive", "latitude": -0.12, "longitude": -74.58}, {"do": "recover"}]
    design = game.call("ksp_editor_design", steps=steps, crew=1, build=True)
    assert (design["architecture"], design["stages"], design["warnings"]) == (["rover"], [], [])
    report = fly_steps(game, design["steps"])
    assert report["state"] == "succeeded", report


def test_science_is_gathered_in_each_biome_on_the_way(connect, tmp_path):
    scenario = tmp_path / "career.json"
    scenario.write_text(json.dumps({"career": {"science": 0, "commnet": False}}))
    client = connect("--sim", "--scenario", str(scenario))
    client.call("ksp_wait_for_scene", scene="EDITOR")
    steps = [{"do": "drive", "latitude": 0.1, "longitude": -74.56}]
    design = client.call("ksp_editor_design", steps=steps, parts=["sensorThermometer", "longAntenna"], build=True)
    report = client.call("ksp_mission_start", steps=design["steps"], gather_science=True, confirm=True)
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    assert report["state"] == "succeeded", report
    seen = report["steps"][1]["science"]
    assert {f"temperatureScan@KerbinSrfLanded{biome}" for biome in ("KSC", "Shores")} <= set(seen["best"])
    assert client.call("ksp_career")["science"] > seen["earned"] > 0


@pytest.mark.long
def test_a_designed_rover_is_delivered_lands_on_its_wheels_and_drives(connect):
    client = connect("--sim", "--seed", "5")
    client.call("ksp_wait_for_scene", scene="EDITOR")
    steps = [{"do": "transfer", "body": "Mun"}, {"do": "land", **START}, drive(400, bearing=math.pi)]
    design = client.call("ksp_editor_design", steps=steps, build=True)
    assert "rover" in design["architecture"]
    report = fly_steps(client, design["steps"])
    assert report["state"] == "succeeded", report
    assert report["steps"][-1]["driven"] > 300


def test_a_rover_with_only_a_destination_is_sent_to_open_country(editor):
    landing = editor.call("ksp_editor_design", destination="Minmus", rover=True)["steps"][-1]
    around = [place_from(landing["latitude"], landing["longitude"], way, 5000 / MINMUS_RADIUS) for way in range(6)]
    heights = editor.call("ksp_flight_bodies", body="Minmus", terrain_at=around)["terrain_altitudes"]
    assert max(heights) - min(heights) < 100


def test_bare_wheels_come_through_the_shallow_climb_of_a_crewed_rover(connect):
    client = connect("--sim", "--seed", "7")
    client.call("ksp_wait_for_scene", scene="EDITOR")
    client.call("ksp_editor_design", destination="Mun", rover=True, crew=1, return_home=True, build=True)
    report = fly_steps(client, [{"do": "launch"}, {"do": "orbit"}])
    assert (report["state"], report.get("warnings", [])) == ("succeeded", [])


def test_an_orbit_that_is_reached_without_a_wheel_says_so(placed):
    wheel = {"id": "wheel", "part": "roverWheel2", "parent_id": "tank", "place": "side"}
    craft = LANDER | {"parts": [*LANDER["parts"], wheel]}
    loss = {"ut": 5, "kind": "part_lost", "part_id": "wheel"}
    client = placed({"craft": craft, "stage": 2, "orbit": {"periapsis": 100_000}}, faults=[loss])
    report = fly_steps(client, [{"do": "orbit", "altitude": 120_000}])
    assert report["state"] == "succeeded"
    assert "Parts were destroyed on the way: 1." in report["warnings"][-1]


def test_no_rover_is_designed_for_air_that_would_burn_its_wheels(editor):
    assert "would burn" in refusal(editor.call, "ksp_editor_design", destination="Laythe", rover=True).message
