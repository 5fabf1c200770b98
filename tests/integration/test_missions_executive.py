"""What the mission tools promise: checks before flight, small waits, repeatable seeds, and clean ends."""

import json
import random

import pytest

from benchmarks.campaign.flight import build, fly_steps
from benchmarks.campaign.missions import CLIMB, EXAMPLES, HOME, landing_on
from tests.integration.mission_support import IN_ORBIT, STATION, await_phase, refused_start

FUELS = ("LiquidFuel", "Oxidizer")
ORBITER = str(EXAMPLES / "orbiter.json")


def test_a_list_that_cannot_be_flown_is_refused_with_its_step_and_changes_nothing(game):
    build(game, "orbiter.json")
    cursor = game.call("ksp_status")["event_cursor"]
    for steps, code, words in [
        ([{"do": "lanch"}], "invalid_argument", "steps[0].do"),
        ([{"altitude": 1}], "missing_argument", "needs do"),
        ([*CLIMB, {"do": "orbit", "height": 1}], "unknown_argument", "steps[2]"),
        ([*CLIMB, {"do": "checkpoint", "name": "a/b"}], "invalid_argument", "Step 3"),
        ([*CLIMB, {"do": "ask"}], "missing_argument", "message"),
        ([{"do": "orbit"}], "impossible_goal", "Step 1: No vessel"),
        ([{"do": "launch"}, {"do": "orbit", "altitude": 80}], "impossible_goal", "Step 2"),
        ([{"do": "launch"}, {"do": "transfer", "body": "Mun"}], "impossible_goal", "on the ground"),
        ([*CLIMB, {"do": "transfer", "body": "Pluto"}], "unknown_body", "Step 3"),
        ([*CLIMB, {"do": "recover"}], "impossible_goal", "Step 3"),
        ([*CLIMB, {"do": "land", "latitude": 1}], "missing_argument", "Step 3"),
        ([*CLIMB, {"do": "dock", "target": "Nobody"}], "unknown_vessel", "Step 3"),
        ([*CLIMB, {"do": "maneuver", "goal": "set_period"}], "missing_argument", "Step 3"),
        ([*CLIMB, {"do": "wait"}], "invalid_argument", "Step 3"),
        ([*CLIMB, {"do": "part_action", "part_id": "nose", "action": "a"}], "unknown_part_id", "Step 3"),
        ([*CLIMB, {"do": "switch"}], "missing_argument", "vessel"),
        ([*landing_on("Mun"), *HOME], "not_enough_delta_v", "it lacks"),
        ([{"do": "launch", "craft": str(EXAMPLES / "space_station_core.json")}], "unflyable_craft", "Step 1"),
    ]:
        error = refused_start(game, steps)
        assert (error.code, words in error.message) == (code, True), error
    assert refused_start(game, CLIMB, confirm=False).code == "confirm_required"
    status = game.call("ksp_status")
    assert (status["event_cursor"], "mission" in status) == (cursor, False)


def test_the_check_misses_no_equipment_that_a_step_needs(game, placed):
    build(game, {"payload_mass": 1})
    assert "no parachute" in refused_start(game, [*CLIMB, {"do": "return"}]).message
    assert "TWR on Mun" in refused_start(placed({**STATION, "body": "Mun"}), [{"do": "land"}]).message


def test_the_check_knows_the_parts_and_the_plane_of_a_vessel_in_flight(placed):
    client = placed(IN_ORBIT, STATION, {**STATION, "name": "Polar", "orbit": {"periapsis": 150_000, "inclination": 90}})
    for step, words in [
        ({"do": "orbit", "inclination": 90}, "it lacks"),
        ({"do": "rendezvous", "target": "Polar"}, "it lacks"),
        ({"do": "dock", "target": "Station"}, "no docking port"),
        ({"do": "undock"}, "no docking port"),
        ({"do": "transfer_crew", "kerbal": "Jebediah", "to_part": "cabin"}, "no part 'cabin'"),
        ({"do": "checkpoint", "name": "Parked."}, "No file"),
        ({"do": "launch"}, "no craft to launch"),
    ]:
        assert words in refused_start(client, [step]).message
    # The turn is priced on an ellipse. In low orbit it would take 2,890 m/s.
    far_north = {"do": "land", "latitude": 80, "longitude": 0, "allow_splashdown": True}
    assert 1900 < client.call("ksp_mission_start", steps=[far_north], confirm=True)["delta_v_needed"] < 2200


def test_a_transfer_may_end_beyond_the_moon_that_it_leaves(placed):
    client = placed({**IN_ORBIT, "body": "Mun"})
    (step,) = fly_steps(client, [{"do": "transfer", "body": "Kerbin", "altitude": 2e7}])["steps"]
    assert [step["orbit"]["periapsis"], step["orbit"]["apoapsis"]] == pytest.approx([2e7, 2e7], rel=0.02)


def test_the_check_follows_a_lander_through_undocking(game):
    build(game, "mun_two_ships.json")
    lander = [*CLIMB, {"do": "transfer", "body": "Mun"}, {"do": "undock", "port": "pod_port", "keep": "cabin"}]
    error = refused_start(game, lander + [{"do": "land"}, {"do": "orbit"}] * 2)
    assert (error.code, error.message[:7]) == ("not_enough_delta_v", "Step 7:")
    started = game.call("ksp_mission_start", steps=[*lander, {"do": "land"}, {"do": "orbit"}], confirm=True)
    assert started["delta_v_margin"] > 0
    assert not [warning for warning in started["warnings"] if "cannot be told" in warning]


def test_a_forced_mission_that_runs_dry_stops_with_the_cause(game):
    build(game, "orbiter.json")
    started = game.call("ksp_mission_start", steps=landing_on("Mun"), force=True, confirm=True)
    assert any("it lacks" in warning for warning in started["warnings"])
    report = game.call("ksp_mission_wait")
    assert (report["state"], report["decision"]["cause"], report["step"]) == ("needs_decision", "not_enough_delta_v", 3)
    assert [step["state"] for step in report["steps"]] == ["succeeded", "succeeded", "needs_decision", "not_begun"]


def test_one_mission_runs_at_a_time_and_a_repeated_request_starts_no_other(game):
    steps = [{"do": "launch", "craft": ORBITER}, {"do": "orbit"}]
    first = game.call("ksp_mission_start", steps=steps, request_id="a", confirm=True)
    assert game.call("ksp_mission_start", steps=steps, request_id="a", confirm=True) == first
    assert refused_start(game, steps).code == "mission_running"
    await_phase(game, "gravity_turn")
    assert game.call("ksp_status")["mission"]["do"] == "orbit"
    brief = game.call("ksp_mission_wait", timeout_s=0)
    assert (brief["state"], brief["step"], "eta_real_s" in brief) == ("running", 2, True)
    assert len(json.dumps(brief)) < 300


def test_cancelling_stops_guidance_and_frees_the_place(placed):
    client = placed(IN_ORBIT)
    client.call("ksp_mission_start", steps=[{"do": "wait", "seconds": 1e6}, {"do": "return"}], confirm=True)
    await_phase(client, "coast_to_node_burn")
    report = client.call("ksp_mission_control", action="cancel")
    assert [step["state"] for step in report["steps"]] == ["cancelled", "not_begun"]
    assert client.call("ksp_flight_guidance_status")["state"] == "stopped"
    assert fly_steps(client, [{"do": "return"}, {"do": "recover"}])["state"] == "succeeded"


def test_a_seed_repeats_a_mission_however_the_waits_fall(connect):
    def fly(timeout_s):
        client = connect("--sim", "--seed", "9")
        launch = {"do": "launch", "craft": str(EXAMPLES / "mun_lander.json")}
        report = client.call("ksp_mission_start", steps=[launch, *landing_on("Mun")[1:]], confirm=True)
        while report["state"] == "running":
            report = client.call("ksp_mission_wait", timeout_s=timeout_s)
        state = client.call("ksp_flight_state")
        return (
            report["steps"],
            report["state"],
            state["ut"],
            state["position"],
            state["mass"],
            client.call("ksp_status")["frame"],
        )

    patient = fly(40)
    assert patient[1] == "succeeded"
    assert fly(0.05) == patient


def test_in_real_time_it_goes_on_with_no_wait_open(placed):
    client = placed(IN_ORBIT, options=("--pace", "realtime"))
    client.call("ksp_mission_start", steps=[{"do": "stage"}], confirm=True)
    while "mission" in client.call("ksp_status"):
        pass
    assert client.call("ksp_mission_wait")["steps"] == [
        {"do": "stage", "state": "succeeded", "stage": 1, "activated": ["pod_decoupler"]}
    ]


@pytest.mark.long
def test_a_second_launch_seats_the_crew_asked_for_and_meets_the_first(game):
    build(game, {"crew": 3, "return_home": True, "altitude": 120_000})
    game.call("ksp_editor_save", name="Crew Ship")
    first = [{"do": "launch", "crew": 2}, {"do": "orbit", "altitude": 120_000, "inclination": 20}]
    second = [{"do": "launch", "craft": "crew ship", "crew": 1}, {"do": "orbit"}, {"do": "rendezvous", "distance": 100}]
    report = fly_steps(game, first + second)
    assert report["state"] == "succeeded", report
    steps = report["steps"]
    assert [len(steps[index]["crew"]) for index in (0, 2)] == [2, 1]
    assert steps[4]["target"] == steps[0]["vessel_id"]
    assert steps[4]["distance"] <= 100
    assert steps[4]["delta_v"] < 200, "the launch was timed for the target's plane"


@pytest.mark.parametrize(
    ("goal", "figure", "value", "tolerance"),
    [
        ({"goal": "set_apoapsis", "altitude": 300_000}, "apoapsis", 300_000, 500),
        ({"goal": "set_periapsis", "altitude": 75_000}, "periapsis", 75_000, 500),
        ({"goal": "set_inclination", "inclination": 5}, "inclination", 5, 0.02),
        ({"goal": "set_period", "period": 2400}, "period", 2400, 0.1),
        ({"goal": "match_planes", "body": "Minmus"}, "inclination", 6, 0.02),
    ],
)
@pytest.mark.sampled(2)
def test_a_maneuver_ends_in_the_orbit_that_was_planned(goal, figure, value, tolerance, placed):
    client = placed(IN_ORBIT, options=("--seed", "3"))
    assert fly_steps(client, [{"do": "maneuver", **goal}])["state"] == "succeeded"
    assert client.call("ksp_flight_state")["orbit"][figure] == pytest.approx(value, abs=tolerance)


def test_a_maneuver_intercepts_another_vessel(placed):
    client = placed(IN_ORBIT, STATION, options=("--seed", "3"))
    steps = [{"do": "maneuver", "goal": goal, "target": "station"} for goal in ("intercept", "match_velocity")]
    assert fly_steps(client, steps)["state"] == "succeeded"
    (station,) = client.call("ksp_flight_vessels", vessel="Station")["vessels"]
    assert station["distance"] < 2000
    assert station["relative_speed"] < 0.5


@pytest.mark.long
def test_maneuvers_reach_the_mun_and_come_back(placed):
    client = placed(IN_ORBIT, options=("--seed", "3"))
    goals = [{"goal": "transfer", "body": "Mun", "altitude": 30_000}, {"goal": "capture"}, {"goal": "return"}]
    report = fly_steps(client, [*({"do": "maneuver", **goal} for goal in goals), {"do": "return"}])
    assert report["state"] == "succeeded", report
    assert report["steps"][1]["orbit"]["periapsis"] == pytest.approx(30_000, abs=1000)


@pytest.mark.long
def test_a_tug_refuels_at_the_station_and_leaves_it(placed):
    client = placed(STATION)
    client.call("ksp_game", action="enter_space_center")
    client.call("ksp_wait_for_scene", scene="SPACECENTER")
    client.call("ksp_game", action="enter_vab")
    build(client, "orbiter.json")
    assert "no docking port" in refused_start(client, [*CLIMB, {"do": "dock", "target": "Station"}]).message
    build(client, {"docking_port": True, "altitude": 150_000, "crew": 1})
    fuel = [{"do": "transfer_resource", "resource": name, "from": "service_tank", "to": "tank"} for name in FUELS]
    steps = [*CLIMB, {"do": "dock", "target": "Station"}, *fuel, {"do": "undock"}, {"do": "return"}]
    report = fly_steps(client, steps)
    assert report["state"] == "succeeded", report
    assert report["steps"][5]["other_vessel_id"] == report["steps"][2]["target"], "it leaves the station behind"
    assert all(step["moved"] > 10 for step in report["steps"][3:5])


@pytest.mark.long
def test_a_new_mission_takes_up_a_cancelled_one_wherever_it_stopped(connect):
    client, chance = connect("--sim", "--seed", "1"), random.Random(1)
    build(client, "mun_lander.json")
    steps, cancelled = [*landing_on("Mun"), *HOME], set()
    while True:
        client.call("ksp_mission_start", steps=steps, confirm=True)
        client.call("ksp_wait_for_event", types=["editor"], timeout_s=chance.uniform(50, 200))
        report = client.call("ksp_mission_wait", timeout_s=0)
        if report["state"] != "running":
            break
        report = client.call("ksp_mission_control", action="cancel")
        steps = steps[report["step"] - 1 :]
        cancelled.add(report["do"])
    assert report["state"] == "succeeded", report
    assert cancelled >= {"orbit", "transfer", "land", "return"}
