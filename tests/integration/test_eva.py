"""Missions with kerbals outside, each held against the simulator's history."""

import json

from benchmarks.campaign.flight import fly_steps
from server.grader.grading import grade
from server.grader.history import read_timeline
from tests.integration.mission_support import (
    ASK,
    CAPSULE,
    answer,
    await_phase,
    fly_truly,
    refused_start,
    stacked,
    states,
)
from tests.integration.test_rehearsal import rehearse

JEB, BILL = "Jebediah Kerman", "Bill Kerman"
LEGS = {"id": "leg", "part": "landingLeg1", "parent_id": "tank", "place": "side", "symmetry": 4, "angle": 45}
LANDER = stacked(
    ("pod", "mk1pod.v2"), ("tank", "fuelTank"), ("engine", "liquidEngine3.v2"), beside=[LEGS | {"height": -0.75}]
)
FERRY = stacked(("pod", "mk1pod.v2"), ("cabin", "MK1CrewCabin"), ("tank", "fuelTank"), ("engine", "liquidEngine3.v2"))
WRECK = {"craft": stacked(("pod", "mk1pod.v2")), "name": "Wreck", "orbit": {"periapsis": 120_000, "mean_anomaly": 20}}
IN_ORBIT = {"craft": FERRY, "name": "Ferry", "stage": 0, "orbit": {"periapsis": 100_000}}
FLAG = {"do": "plant_flag", "text": "We came in peace"}


def landed(body, craft=LANDER):
    return {"craft": craft, "name": "Lander", "body": body, "stage": 0, "landed": {"latitude": 0.5, "longitude": 23}}


def kinds(client):
    return sorted(row["kind"] for row in client.call("ksp_flight_vessels")["vessels"])


def test_a_kerbal_who_is_outside_is_brought_back_for_the_take_off(recorded, history):
    client = recorded(landed("Minmus"))
    steps = [FLAG, {"do": "eva"}, {"do": "wait", "seconds": 600}, {"do": "orbit"}]
    planted, out, *_ = fly_truly(client, history, steps)
    assert (planted["kerbal"], out["stance"]) == (JEB, "standing")
    assert client.call("ksp_flight_state")["crew"] == [JEB]
    (flag,) = client.call("ksp_flight_vessels", kind="flag")["vessels"]
    assert (flag["vessel_id"], flag["plaque"]["text"]) == (planted["flag"]["vessel_id"], FLAG["text"])

    assert [each["craft"] for each in client.call("ksp_journal", action="kerbal", name=JEB)["flights"]] == ["Lander"]

    unflown = [FLAG, FLAG, {"do": "eva", "kerbal": "Bill"}, {"do": "rescue", "target": "Bill"}]
    assert [each.denial for each in grade(read_timeline(history), unflown).verdicts] == [None, *["not_done"] * 3]


def test_a_checkpoint_holds_a_kerbal_outside_and_the_missions_end_brings_them_in(recorded):
    client = recorded(landed("Mun"))
    report = fly_steps(client, [{"do": "eva"}, {"do": "checkpoint", "name": "out"}, FLAG, ASK, {"do": "eva"}])
    assert (report["decision"]["cause"], kinds(client)) == ("ask", ["ship"])

    answer(client, "retry", checkpoint="out", confirm=True)
    assert states(answer(client, "resume")) == ["succeeded"] * 5
    assert (kinds(client), len(client.call("ksp_flight_vessels", kind="flag")["vessels"])) == (["ship"], 1)


def test_a_flag_is_planted_once_though_the_step_is_stopped_in_mid_air(recorded):
    client = recorded(landed("Mun"))
    client.call("ksp_mission_start", steps=[FLAG], confirm=True)
    for phase in ("flying", "planting_flag", "flying"):
        await_phase(client, phase)
        client.call("ksp_flight_guidance_stop")
        assert client.call("ksp_mission_wait")["state"] == "needs_decision"
        client.call("ksp_mission_control", action="resume")
    assert client.call("ksp_mission_wait")["state"] == "succeeded"
    assert (kinds(client), len(client.call("ksp_flight_vessels", kind="flag")["vessels"])) == (["ship"], 1)


def test_a_ferry_with_no_rcs_rescues_a_kerbal_by_name_and_hands_one_over(recorded, history):
    client = recorded(IN_ORBIT, WRECK)
    steps = [{"do": "rescue", "target": "Bill"}, {"do": "board", "kerbal": "Jebediah", "target": "Wreck"}]
    rescue, crossing = fly_truly(client, history, steps)
    assert (rescue["rescued"], rescue["crew"], crossing["crew"]) == ([BILL], [JEB, BILL], [JEB])


def test_a_kerbal_is_rescued_on_the_ground(recorded, history):
    roomy = LANDER | {"parts": [LANDER["parts"][0] | {"part": "mk1-3pod", "crew": 1}, *LANDER["parts"][1:]]}
    wreck = {"craft": WRECK["craft"], "name": "Wreck", "body": "Mun", "landed": {"latitude": 0.51, "longitude": 23}}
    (rescue,) = fly_truly(recorded(landed("Mun", roomy), wreck), history, [{"do": "rescue", "target": "Wreck"}])
    assert rescue["crew"] == [JEB, BILL]


def test_the_tool_waits_for_each_action_and_a_mission_goes_on_from_a_kerbal_outside(recorded, history):
    client = recorded(IN_ORBIT)
    assert client.call("ksp_flight_eva", action="exit")["stance"] == "on_ladder"
    floating = client.call("ksp_flight_eva", action="fly", part_id="engine")
    assert (floating["state"], floating["stance"]) == ("succeeded", "floating")
    assert 0.9 < floating["jetpack_fuel"] < 1
    assert kinds(client) == ["kerbal", "ship"]
    fly_truly(client, history, [{"do": "orbit", "altitude": 110_000}])
    assert kinds(client) == ["ship"]


def test_a_kerbal_who_was_left_beside_the_vessel_is_taken_along(recorded):
    client = recorded(landed("Minmus"))
    client.call("ksp_flight_eva", action="exit")
    client.call("ksp_flight_eva", action="walk")
    client.call("ksp_flight_vessels", action="switch", vessel="Lander")
    assert rehearse(client, [{"do": "eva"}, {"do": "orbit"}])["successes"] == 1
    assert fly_steps(client, [{"do": "orbit"}])["state"] == "succeeded"
    assert client.call("ksp_flight_state")["crew"] == [JEB]


def test_the_check_refuses_what_no_kerbal_could_do(placed):
    chutes = {"id": "chute", "part": "parachuteRadial", "parent_id": "pod", "place": "side", "symmetry": 4}
    shut = landed("Mun", LANDER | {"parts": [*LANDER["parts"], chutes]}) | {"name": "Shut"}
    client = placed(landed("Duna"), shut, IN_ORBIT, WRECK)
    for steps, code in (
        ([FLAG], "no_way_back"),
        ([FLAG | {"text": "See https://kerbin"}], "unstorable_text"),
        ([FLAG | {"text": "Two\nlines"}], "unstorable_text"),
        ([{"do": "eva", "kerbal": "Bob"}], "unknown_kerbal"),
        ([{"do": "switch", "vessel": "Shut"}, FLAG], "hatch_blocked"),
        ([{"do": "switch", "vessel": "Ferry"}, FLAG], "impossible_goal"),
        ([{"do": "switch", "vessel": "Wreck"}, {"do": "rescue", "target": "Ferry"}], "no_free_seat"),
        ([{"do": "rescue", "target": "Shut"}], "impossible_goal"),
    ):
        assert refused_start(client, steps).code == code, steps


def test_the_check_refuses_a_flag_at_sea(placed):
    client = placed({"craft": CAPSULE, "stage": 2, "orbit": {"periapsis": 100_000}})
    splash = {"do": "land", "latitude": 0, "longitude": -60, "allow_splashdown": True}
    assert "in the sea by then" in refused_start(client, [splash, FLAG]).message
    warnings = client.call("ksp_mission_start", steps=[{"do": "return"}, FLAG], confirm=True)["warnings"]
    assert any("may be in the sea" in each for each in warnings)


def test_a_cancelled_mission_says_whom_it_has_left_outside(placed):
    client = placed(landed("Mun"))
    assert fly_steps(client, [{"do": "eva"}, {"do": "ask", "message": "Well?"}])["state"] == "needs_decision"
    assert f"It has left {JEB} outside." in client.call("ksp_mission_control", action="cancel")["warnings"][-1]
    assert fly_steps(client, [{"do": "board"}])["steps"][0]["crew"] == [JEB]


def test_the_check_warns_of_a_walk_that_is_too_long(placed):
    client = placed(landed("Mun"))
    steps = [ASK, {"do": "eva", "latitude": 1.5, "longitude": 23}]
    report = client.call("ksp_mission_start", steps=steps, confirm=True)
    assert "3.5 km from the vessel" in str(report["warnings"])


def test_the_check_holds_to_the_astronaut_complex(connect, tmp_path):
    vessels = [landed("Mun") | {"active": True}]
    (tmp_path / "career.json").write_text(json.dumps({"career": {"difficulty": "normal"}, "vessels": vessels}))
    client = connect("--sim", "--scenario", str(tmp_path / "career.json"))
    client.call("ksp_wait_for_scene", scene="FLIGHT")
    assert [refused_start(client, [step]).code for step in ({"do": "eva"}, FLAG)] == ["eva_locked", "flags_locked"]
