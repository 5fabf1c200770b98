"""A mission succeeds only if the game shows it, and a failure tells its first cause, its dead and its cost."""

import pytest

from benchmarks.campaign.flight import fly_steps
from tests.integration.mission_support import (
    ASK,
    CAPSULE,
    IN_ORBIT,
    LANDER,
    answer,
    refused_answer,
    refused_start,
    stacked,
    states,
)
from tests.integration.support import refusal

SAVE = {"do": "checkpoint", "name": "Parked"}
LAND = {"do": "land"}
RETURN = {"do": "return"}
JEB = "Jebediah Kerman"

LOW = {"craft": LANDER, "stage": 2, "body": "Minmus", "orbit": {"periapsis": 8000}}

CABIN_BELOW = stacked(
    ("core", "probeStackSmall"),
    ("battery", "batteryBank"),
    ("shield", "HeatShield1"),
    ("release", "Decoupler.1", {"stage": 1}),
    ("cabin", "landerCabinSmall", {"crew": 1}),
    ("tank", "fuelTankSmall"),
    ("engine", "liquidEngine3.v2", {"stage": 2}),
    beside=[{"id": "chute", "part": "parachuteSingle", "parent_id": "core", "place": "above", "stage": 0}],
)
ROCKET = stacked(
    ("pod", "mk1pod.v2"),
    ("tank", "fuelTank.long"),
    ("more", "fuelTank.long"),
    ("engine", "liquidEngine2.v2"),
)
CABIN_IN_ORBIT = {"craft": CABIN_BELOW, "stage": 2, "orbit": {"periapsis": 80_000}}


def lost(ut, part_id):
    return {"ut": ut, "kind": "part_lost", "part_id": part_id}


def test_a_return_that_would_drop_the_crew_is_refused_by_the_check_and_by_guidance(placed):
    client = placed(CABIN_IN_ORBIT)
    assert "cabin" in refused_start(client, [RETURN]).message
    assert refusal(client.call, "ksp_flight_guidance_start", profile="reentry", confirm=True).code == "drops_crew"
    assert client.call("ksp_flight_state")["crew"] == [JEB]


def test_guidance_does_not_stage_away_a_cabin_to_reach_more_fuel(placed):
    craft = stacked(
        ("core", "probeStackSmall"),
        ("upper_tank", "fuelTankSmall"),
        ("upper", "liquidEngine3.v2", {"stage": 0}),
        ("release", "Decoupler.1", {"stage": 0}),
        ("cabin", "landerCabinSmall", {"crew": 1}),
        ("tank", "miniFuelTank"),
        ("engine", "liquidEngine3.v2", {"stage": 1}),
    )
    client = placed({"craft": craft, "stage": 1, "orbit": {"periapsis": 80_000}})
    report = fly_steps(client, [{"do": "maneuver", "goal": "set_apoapsis", "altitude": 2e6, "at": "now"}])
    assert report["decision"]["cause"] == "drops_crew"
    assert client.call("ksp_flight_state")["crew"] == [JEB]


def test_a_mission_that_leaves_a_kerbal_falling_does_not_succeed(placed):
    client = placed(CABIN_IN_ORBIT | {"orbit": {"periapsis": 30_000, "apoapsis": 100_000, "mean_anomaly": 180}})
    report = fly_steps(client, [{"do": "stage"}])
    assert (report["state"], report["cause"]) == ("failed", "crew_adrift")
    assert JEB in report["reason"]


def test_a_kerbal_who_is_left_falling_stops_the_mission_once_before_its_next_step(placed):
    client = placed(CABIN_IN_ORBIT | {"orbit": {"periapsis": -30_000, "apoapsis": 300_000, "mean_anomaly": 180}})
    report = fly_steps(client, [{"do": "stage"}, {"do": "wait", "seconds": 1}, {"do": "wait", "seconds": 1}])
    assert (report["step"], report["decision"]["cause"]) == (2, "crew_adrift")
    assert JEB in report["decision"]["message"]
    report = answer(client, "resume")
    assert (report["state"], report["cause"], states(report)) == ("failed", "crew_adrift", ["succeeded"] * 3)


@pytest.mark.parametrize(
    ("keep", "warnings"), [("cabin", []), ("core", [f"It has left {JEB} aboard Hut, above Kerbin."])]
)
def test_a_success_tells_of_a_kerbal_who_is_left_in_orbit(keep, warnings, placed):
    report = fly_steps(placed(CABIN_IN_ORBIT), [{"do": "release", "part_id": "release", "keep": keep, "label": "Hut"}])
    assert (report["state"], report.get("warnings", [])) == ("succeeded", warnings)


def test_a_death_stops_the_mission_and_the_others_can_fly_on_but_never_succeed(placed):
    client = placed(CABIN_IN_ORBIT, faults=[lost(2, "cabin")])
    report = fly_steps(client, [{"do": "wait", "seconds": 4}, {"do": "wait", "seconds": 1}])
    assert (report["decision"]["cause"], report["decision"]["facts"]["crew_lost"]) == ("crew_lost", [JEB])
    report = answer(client, "resume")
    assert (report["state"], report["cause"], report["crew_lost"]) == ("failed", "crew_lost", [JEB])
    assert [step.get("crew_lost") for step in report["steps"]] == [[JEB], None]


def test_a_step_in_which_the_cabin_breaks_away_does_not_succeed(placed):
    client = placed(CABIN_IN_ORBIT, faults=[lost(2, "battery")])
    decision = fly_steps(client, [{"do": "wait", "seconds": 4}])["decision"]
    assert decision["cause"] == "crew_left_behind" and JEB in decision["message"]
    assert answer(client, "resume")["decision"]["cause"] == "crew_left_behind"
    assert answer(client, "skip")["state"] == "failed"


def test_a_lost_vessel_ends_in_failure_or_a_retry_and_tells_what_was_spent(placed):
    burn = {"do": "maneuver", "goal": "set_apoapsis", "altitude": 9e6, "at": "now"}
    client = placed({"craft": CAPSULE, "stage": 2, "orbit": {"periapsis": 80_000}}, faults=[lost(70, "pod")])
    report = fly_steps(client, [SAVE, burn])
    assert (report["decision"]["cause"], report["decision"]["facts"]["crew_lost"]) == ("vessel_lost", [JEB])
    assert report["decision"]["message"].count(f"{JEB} died") == 1
    assert "resume" not in report["decision"]["options"]
    assert report["delta_v"] == report["steps"][1]["delta_v"] > 50
    assert refused_answer(client, "resume").code == "vessel_lost"

    client.call("ksp_game", action="enter_space_center")
    assert client.call("ksp_mission_wait")["decision"]["cause"] == "vessel_lost"
    assert client.call("ksp_mission_control", action="skip")["state"] == "failed"
    ended = client.call("ksp_mission_wait")
    assert (states(ended), ended["delta_v"]) == (["succeeded", "failed"], report["delta_v"])


def test_a_checkpoint_and_new_steps_are_one_answer_and_bring_back_the_dead(placed):
    client = placed({"craft": CAPSULE, "stage": 2, "orbit": {"periapsis": 80_000}}, faults=[lost(3, "pod")])
    fly_steps(client, [SAVE, {"do": "wait", "seconds": 5}, RETURN])
    too_far = [{"do": "transfer", "body": "Moho"}]
    report = answer(client, "retry", checkpoint="Parked", steps=too_far, confirm=True)
    assert (report["decision"]["cause"], len(report["steps"])) == ("not_enough_delta_v", 3)
    report = answer(client, "replace", checkpoint="Parked", steps=[{"do": "orbit", "altitude": 90_000}], confirm=True)
    assert (report["state"], [step["do"] for step in report["steps"]]) == ("succeeded", ["checkpoint", "orbit"])


def test_the_warnings_of_steps_that_come_with_a_checkpoint_are_in_the_answer(placed):
    client = placed(IN_ORBIT)
    fly_steps(client, [SAVE, ASK])
    dive = [{"do": "maneuver", "goal": "set_periapsis", "altitude": -20_000}]
    reply = client.call("ksp_mission_control", action="retry", checkpoint="Parked", steps=dive, confirm=True)
    assert reply["kept_as"] and "no later step lands it" in reply["warnings"][0]


def test_a_wait_that_replaces_a_step_counts_from_when_it_was_given(placed):
    client = placed(IN_ORBIT)
    fly_steps(client, [ASK])
    client.call("ksp_game", action="resume")
    given = client.call("ksp_watch", duration_s=4, sections=[])["ut"]
    report = answer(client, "replace", steps=[{"do": "wait", "seconds": 5}], confirm=True)
    assert report["steps"][0]["ut"] == pytest.approx(given + 5, abs=0.1)


def test_a_last_step_that_failed_and_was_skipped_is_no_success(placed):
    client = placed(LOW, faults=[lost(5, "engine")])
    cause = fly_steps(client, [LAND])["decision"]["cause"]
    report = answer(client, "skip")
    assert (report["state"], report["cause"], states(report)) == ("failed", cause, ["skipped"])


def test_work_aboard_does_not_make_up_for_a_journey_that_was_skipped(placed):
    client = placed(LOW, faults=[lost(5, "engine")])
    cause = fly_steps(client, [LAND, {"do": "stage"}])["decision"]["cause"]
    report = answer(client, "skip")
    assert (report["state"], report["cause"], states(report)) == ("failed", cause, ["skipped", "succeeded"])


def test_a_vessel_that_is_destroyed_while_a_decision_waits_makes_it_a_new_one(placed):
    client = placed({"craft": CAPSULE, "stage": 2, "orbit": {"periapsis": 80_000}}, faults=[lost(2, "pod")])
    first = fly_steps(client, [ASK])
    client.call("ksp_game", action="resume")
    client.call("ksp_wait_for_event", types=["flight.vessel_lost"])
    second = client.call("ksp_mission_wait")
    assert second["revision"] > first["revision"]
    assert (second["decision"]["cause"], second["decision"]["options"]) == ("vessel_lost", ["skip", "cancel"])
    assert "situation" not in second["decision"]["facts"]


def test_a_checkpoint_of_another_history_undoes_the_steps_though_its_clock_is_later(placed):
    client = placed(LOW)
    client.call("ksp_checkpoint", action="save", name="early")
    fly_steps(client, [{"do": "wait", "seconds": 50_000}, {"do": "checkpoint", "name": "late"}])
    client.call("ksp_checkpoint", action="restore", name="early", confirm=True)
    assert states(fly_steps(client, [LAND, ASK])) == ["succeeded", "needs_decision"]
    client.call("ksp_checkpoint", action="restore", name="late", confirm=True)
    assert client.call("ksp_mission_wait")["decision"]["facts"]["undone_steps"] == [1]
    answer(client, "resume")
    assert answer(client, "resume")["state"] == "succeeded"
    assert client.call("ksp_flight_state")["situation"] == "LANDED"


def test_a_load_of_its_own_past_undoes_only_what_came_after_though_no_time_has_passed(placed):
    craft = stacked(("pod", "mk1pod.v2"), ("cabin", "landerCabinSmall", {"crew": 0}))
    client = placed({"craft": craft, "orbit": {"periapsis": 80_000}})
    fly_steps(client, [SAVE, ASK, ASK, {"do": "transfer_crew", "kerbal": JEB, "to_part": "cabin"}, ASK])
    answer(client, "resume")
    client.call("ksp_checkpoint", action="save", name="mine")
    answer(client, "resume")
    kept = client.call("ksp_checkpoint", action="restore", name="mine", confirm=True)["kept_as"]
    assert client.call("ksp_mission_wait")["decision"]["facts"]["undone_steps"] == [3, 4]
    client.call("ksp_checkpoint", action="restore", name=kept, confirm=True)
    assert client.call("ksp_mission_wait")["step"] == 3


def test_a_checkpoint_that_has_been_saved_over_is_not_taken_for_the_missions(placed):
    client = placed(IN_ORBIT)
    fly_steps(client, [SAVE, {"do": "wait", "seconds": 2}, ASK])
    client.call("ksp_checkpoint", action="save", name="Parked")
    assert refused_answer(client, "retry", checkpoint="Parked", confirm=True).code == "checkpoint_changed"


def test_a_cabin_that_burns_is_told_as_heat_and_a_death(placed):
    craft = stacked(
        ("pod", "mk1pod.v2"),
        ("cabin", "landerCabinSmall"),
        beside=[{"id": "chute", "part": "parachuteSingle", "parent_id": "pod", "place": "above", "stage": 0}],
    )
    inbound = {"periapsis": 30_000, "apoapsis": 11e6, "mean_anomaly": 358.5}
    report = fly_steps(placed({"craft": craft, "stage": 1, "orbit": inbound}), [RETURN])
    decision = report["decision"]
    assert (decision["cause"], decision["facts"]["crew_lost"]) == ("overheated", ["Bill Kerman"])
    assert decision["message"].startswith("Heat destroyed cabin") and "Bill Kerman died" in decision["message"]


def test_a_landing_that_fails_tells_what_it_spent(placed):
    client = placed(LOW, faults=[lost(1, "leg"), lost(1, "leg_2")])
    report = fly_steps(client, [LAND])
    assert report["decision"]["cause"] == "crashed"
    spent = client.call("ksp_flight_state")["delta_v_spent"]
    assert spent > 150
    assert report["delta_v"] == pytest.approx(spent, abs=0.1)
    assert client.call("ksp_mission_control", action="cancel")["delta_v"] == report["delta_v"]


def test_a_landing_that_tips_over_tells_what_it_spent(placed):
    two_legs = {"id": "leg", "part": "landingLeg1", "parent_id": "tank", "place": "side", "symmetry": 2, "height": -0.8}
    power = {"id": "power", "part": "rtg", "parent_id": "core", "place": "side", "symmetry": 2}
    parts = ("core", "probeCoreOcto.v2"), ("tank", "fuelTank"), ("engine", "liquidEngine3.v2", {"stage": 0})
    client = placed(LOW | {"craft": stacked(*parts, beside=[two_legs, power]), "stage": 0})
    report = fly_steps(client, [LAND])
    assert report["decision"]["cause"] == "tipped_over"
    assert report["delta_v"] == pytest.approx(client.call("ksp_flight_state")["delta_v_spent"], abs=0.1)
    assert report["steps"][0]["delta_v"] > 150


def test_a_rocket_in_the_hangar_is_warned_of_and_the_building_can_be_changed(game):
    game.call("ksp_game", action="enter_sph")
    game.call("ksp_editor_apply_craft", craft=ROCKET, wait_for_completion=True)
    assert "lying_down" in [each["code"] for each in game.call("ksp_editor_analyze")["warnings"]]
    for action, building in ("enter_vab", "VAB"), ("enter_sph", "SPH"):
        game.call("ksp_game", action=action)
        assert game.call("ksp_realtime_state")["editor"]["editor_mode"] == building
    game.call("ksp_editor_apply_craft", craft=ROCKET, wait_for_completion=True)
    report = fly_steps(game, [{"do": "launch"}, {"do": "orbit"}])
    assert (report.get("decision") or report).get("message", report.get("reason")).startswith("It was lying")
