"""A mission stops only to be told what to do, and can be answered in every way that it offers."""

import json

import pytest

from benchmarks.campaign.flight import build, fly_steps
from benchmarks.campaign.missions import CLIMB, HOME, landing_on
from tests.integration.mission_support import (
    ASK,
    IN_ORBIT,
    STATION,
    answer,
    await_phase,
    journal_of,
    refused_answer,
    refused_start,
    states,
)
from tests.integration.support import refusal

RAISE = {"do": "orbit", "altitude": 300_000}
LONG_WAIT = {"do": "wait", "seconds": 5000}


def refused(client, action, **arguments):
    return refused_answer(client, action, **arguments).code


def test_an_engine_that_fails_in_mid_burn_gives_a_decision_and_a_checkpoint_saves_the_mission(placed):
    steps = [{"do": "checkpoint", "name": "Parked"}, {"do": "transfer", "body": "Mun"}, {"do": "return"}]
    scout = placed(IN_ORBIT)
    scout.call("ksp_mission_start", steps=steps, confirm=True)
    await_phase(scout, "burning_node")
    failure = {"ut": scout.call("ksp_status")["ut"] + 10, "kind": "engine_failure", "part_id": "upper_engine"}

    client = placed(IN_ORBIT, faults=[failure])
    report = fly_steps(client, steps)
    decision = report["decision"]
    assert (report["state"], report["step"]) == ("needs_decision", 2)
    assert decision["facts"]["apoapsis"] > 150_000, "the burn had begun"
    assert decision["facts"]["checkpoints"] == ["Parked"]
    assert client.call("ksp_status")["paused_by"] == "mission"
    assert refused(client, "retry", checkpoint="parked") == "confirm_required"
    assert refused(client, "retry", checkpoint="other", confirm=True) == "unknown_checkpoint"
    report = answer(client, "retry", checkpoint="parked", confirm=True, revision=decision["revision"])
    assert states(report) == ["succeeded"] * 3
    assert report["steps"][2]["body"] == "Kerbin"


def test_a_restore_by_hand_marks_the_steps_that_it_undid_and_outdates_the_decision(placed):
    client = placed(IN_ORBIT)
    steps = [{"do": "checkpoint", "name": "low"}, RAISE, ASK, {"do": "return"}]
    first = fly_steps(client, steps)
    assert (first["decision"]["cause"], first["decision"]["message"]) == ("ask", "Ready?")
    assert client.call("ksp_checkpoint", action="restore", name="low", confirm=True)["scene"] == "FLIGHT"
    assert refused(client, "resume", revision=first["revision"]) == "stale_revision"
    second = client.call("ksp_mission_wait")
    assert (second["step"], second["decision"]["facts"]["undone_steps"]) == (2, [2])
    assert answer(client, "resume", revision=second["revision"])["step"] == 3
    assert answer(client, "resume")["state"] == "succeeded"
    assert journal_of(first) == [("checkpoint", 0), ("orbit", 1), ("orbit", 0), ("ask", 0), ("return", 0)]


@pytest.mark.parametrize(("action", "step"), [("revert_to_launch", 2), ("revert_to_editor", 1)])
@pytest.mark.sampled(1)
def test_a_revert_takes_the_mission_back(action, step, game):
    build(game, "orbiter.json")
    game.call("ksp_mission_start", steps=[*CLIMB, LONG_WAIT], confirm=True)
    await_phase(game, "gravity_turn")
    game.call("ksp_wait_for_event", types=["flight.guidance.finished"], timeout_s=600)
    game.call("ksp_game", action=action, confirm=True)
    report = game.call("ksp_mission_wait")
    assert (report["decision"]["cause"], report["step"]) == ("interrupted", step)
    assert answer(game, "resume")["state"] == "succeeded"


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("ksp_flight_guidance_stop", {}),
        ("ksp_game", {"action": "enter_space_center"}),
        ("ksp_game", {"action": "enter_vab"}),
    ],
)
def test_what_the_mission_did_not_cause_forces_a_decision(tool, arguments, placed):
    client = placed(IN_ORBIT)
    start = client.call("ksp_status")["ut"]
    client.call("ksp_mission_start", steps=[LONG_WAIT], confirm=True)
    await_phase(client, "coast_to_node_burn")
    client.call(tool, **arguments)
    report = client.call("ksp_mission_wait")
    assert (report["state"], report["decision"]["cause"], report["step"]) == ("needs_decision", "interrupted", 1)
    assert answer(client, "resume")["steps"][0]["ut"] == pytest.approx(start + 5000, abs=1)


def test_the_mission_goes_back_to_its_own_vessel(placed):
    client = placed(IN_ORBIT, STATION)
    own = client.call("ksp_flight_state")["vessel_id"]
    client.call("ksp_mission_start", steps=[{"do": "wait", "seconds": 5}, RAISE], confirm=True)
    client.call("ksp_flight_vessels", action="switch", vessel="Station")
    assert client.call("ksp_mission_wait")["decision"]["cause"] == "interrupted"
    assert answer(client, "resume")["state"] == "succeeded"
    assert client.call("ksp_flight_state")["vessel_id"] == own


def test_the_players_hand_on_the_stick_forces_a_decision(placed):
    client = placed(IN_ORBIT, faults=[{"ut": 20, "kind": "player_input"}])
    assert "player" in fly_steps(client, [RAISE])["decision"]["message"]
    assert answer(client, "retry")["steps"][0]["orbit"]["periapsis"] == pytest.approx(300_000, abs=2000)


def test_waits_say_that_the_player_paused(placed):
    client = placed(IN_ORBIT, faults=[{"ut": 20, "kind": "player_pause"}])
    client.call("ksp_mission_start", steps=[RAISE], confirm=True)
    report = client.call("ksp_mission_wait")
    assert (report["state"], report["paused_by"]) == ("running", "player")
    assert client.call("ksp_flight_guidance_status", wait_s=0.01)["paused_by"] == "player"
    assert answer(client, "resume")["state"] == "succeeded"


def test_a_step_can_be_skipped_and_the_rest_replaced(placed):
    client = placed(IN_ORBIT)
    client.call("ksp_mission_start", steps=[{"do": "wait", "seconds": 5}, {"do": "return"}], confirm=True)
    assert refused(client, "skip") == "no_decision"
    assert refused(client, "replace", steps=[ASK]) == "confirm_required"
    assert answer(client, "replace", steps=[ASK, ASK, {"do": "return"}], confirm=True)["step"] == 2
    report = answer(client, "skip")
    assert refused_start(client, [RAISE]).code == "mission_running"
    assert refused(client, "replace", steps=[{"do": "transfer", "body": "Moho"}], confirm=True) == "not_enough_delta_v"
    assert client.call("ksp_mission_wait") == report
    report = answer(client, "replace", steps=[RAISE], confirm=True)
    assert [(step["do"], step["state"]) for step in report["steps"]] == [
        ("wait", "succeeded"),
        ("ask", "skipped"),
        ("orbit", "succeeded"),
    ]
    assert refused(client, "resume") == "mission_ended"


def test_steps_that_replace_those_of_a_running_mission_are_checked_from_where_its_step_will_end(placed):
    client = placed(IN_ORBIT)
    started = client.call("ksp_mission_start", steps=[RAISE, {"do": "return"}], confirm=True)
    await_phase(client, "coast_to_burn")
    for step, code in [
        ({"do": "transfer", "body": "Moho"}, "not_enough_delta_v"),
        ({"do": "recover"}, "impossible_goal"),
    ]:
        error = refusal(client.call, "ksp_mission_control", action="replace", steps=[step], confirm=True)
        assert (error.code, error.message[:7]) == (code, "Step 2:")
    same = client.call("ksp_mission_control", action="replace", steps=[{"do": "return"}], revision=1, confirm=True)
    assert same["delta_v_margin"] == pytest.approx(started["delta_v_margin"], abs=10)


def test_cancelling_at_a_decision_ends_its_pause(placed):
    client = placed(IN_ORBIT)
    fly_steps(client, [ASK])
    assert answer(client, "cancel")["state"] == "cancelled"
    status = client.call("ksp_status")
    assert (status["paused"], status["mission_lease"]) == (False, None)


def test_a_long_wait_in_low_orbit_passes_at_the_space_centre(placed):
    client = placed(IN_ORBIT)
    before = client.call("ksp_flight_state")
    assert fly_steps(client, [{"do": "wait", "seconds": 5e6}])["state"] == "succeeded"
    after = client.call("ksp_flight_state")
    assert (after["vessel_id"], after["ut"]) == (before["vessel_id"], pytest.approx(before["ut"] + 5e6, abs=1))
    assert after["orbit"]["periapsis"] == pytest.approx(before["orbit"]["periapsis"], abs=1)
    assert client.call("ksp_status")["frame"] / 50 < 180, "at that orbit's warp limit, it would be 28 hours"


@pytest.mark.long
def test_from_an_empty_editor_to_the_mun_and_home_in_few_calls_and_tokens(connect):
    client, steps = connect("--sim", "--toolset", "mission"), [*landing_on("Mun"), *HOME]
    results = [
        client.call("ksp_status"),
        client.call("ksp_editor_design", destination="Mun", goal="land", return_home=True, crew=1, build=True),
        client.call("ksp_mission_rehearse", steps=steps, runs=2),
    ]
    while results[-1]["state"] == "running":
        results[-1] = client.call("ksp_mission_rehearse", job_id=results[-1]["job_id"])
    assert results[-1]["successes"] == 2
    results.append(client.call("ksp_mission_start", steps=steps, confirm=True))
    while results[-1]["state"] == "running":
        results.append(client.call("ksp_mission_wait"))
    assert results[-1]["state"] == "succeeded"
    assert results[-1]["steps"][-1]["crew"] == results[-1]["steps"][0]["crew"] != []
    # Dense JSON comes to about a token for every 2.5 bytes.
    assert sum(len(json.dumps(each, separators=(",", ":"))) for each in results) / 2.5 < 6000
