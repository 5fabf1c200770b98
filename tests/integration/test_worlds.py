"""No start, end or kill of the simulator destroys or hides a world."""

import json
import re
import subprocess
import sys

import pytest

from benchmarks.campaign.flight import build, fly_steps
from benchmarks.harness.kills import kill_simulator, kill_with_simulator
from devtools.mcp_client import ROOT
from server.bridge.home import home_folder
from server.grader.history import read_timeline
from server.grader.reports import disagreements
from tests.integration.mission_support import IN_ORBIT, answer, refused_answer, stacked, write_scenario
from tests.integration.support import refusal

NAMED = ("--sim", "--save", "试飞 1")
RAISE = {"do": "orbit", "altitude": 120_000}
ASK = {"do": "ask", "message": "Go on?"}
ENDINGS = {
    "closed": lambda client: client.close(),
    "server killed": lambda client: client.process.kill(),
    "both killed": kill_with_simulator,
}

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="the simulator's process is found in /proc")


@pytest.fixture
def scenario(tmp_path):
    return "--scenario", write_scenario(tmp_path, IN_ORBIT)


def flight_of(client):
    state = client.call("ksp_flight_state")
    figures = [state["ut"], state["mass"], state["orbit"]["apoapsis"], state["orbit"]["periapsis"]]
    return state["vessel_id"], state["stage"], state["crew"], [round(each, 2) for each in figures]


def follow(client, advice):
    """Makes the calls that a text gives, as they stand."""
    calls = re.findall(r"(ksp_\w+) (\{.*?\})", advice)
    assert calls, advice
    for tool, arguments in calls:
        client.call(tool, **json.loads(arguments))


def resume(client):
    report = client.call("ksp_mission_control", action="resume")
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    return report


@needs_proc
@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.sampled(1)
def test_a_named_world_and_its_mission_go_on_where_they_stopped(ending, connect, scenario, tmp_path):
    history = tmp_path / "history.jsonl"
    options = (*NAMED, *scenario, "--history", str(history))
    steps = [RAISE, ASK, {"do": "wait", "seconds": 60}]
    first = connect(*options)
    fly_steps(first, steps)
    before = flight_of(first)
    ENDINGS[ending](first)

    second = connect(*options)
    assert flight_of(second) == before
    briefing = second.call("ksp_journal")
    assert (briefing["unfinished"]["mission_id"], briefing.get("earlier_worlds")) == ("1", None)
    report = resume(second)
    assert report["state"] == "succeeded"
    assert disagreements(read_timeline(history), steps, report) == []


def test_a_restore_in_a_reopened_world_undoes_the_steps_after_its_checkpoint(connect, scenario):
    first = connect(*NAMED, *scenario)
    fly_steps(first, [{"do": "checkpoint", "name": "low"}, RAISE, ASK])
    first.close()

    second = connect(*NAMED)
    second.call("ksp_checkpoint", action="restore", name="low", confirm=True)
    second.call("ksp_wait_for_scene", scene="FLIGHT")
    assert resume(second)["decision"]["cause"] == "ask"
    assert second.call("ksp_flight_state")["orbit"]["periapsis"] == pytest.approx(RAISE["altitude"], abs=1000)


def test_a_restore_in_a_reopened_world_undoes_just_the_later_steps_though_they_took_no_time(connect, tmp_path):
    craft = stacked(("pod", "mk1pod.v2"), ("cabin", "landerCabinSmall", {"crew": 0}))
    first = connect(*NAMED, "--scenario", write_scenario(tmp_path, {"craft": craft, "orbit": {"periapsis": 80_000}}))
    there, back = ({"do": "transfer_crew", "kerbal": "Jebediah", "to_part": part} for part in ("cabin", "pod"))
    fly_steps(first, [there, ASK, back, ASK])
    first.call("ksp_checkpoint", action="save", name="moved")
    asked = resume(first)
    first.close()
    second = connect(*NAMED)
    assert second.call("ksp_mission_wait")["decision"] == asked["decision"]
    second.close()

    third = connect(*NAMED)
    third.call("ksp_checkpoint", action="restore", name="moved", confirm=True)
    third.call("ksp_wait_for_scene", scene="FLIGHT")
    report = third.call("ksp_mission_wait")
    assert (report["step"], report["decision"]["facts"]["undone_steps"]) == (2, [2, 3])
    assert refused_answer(third, "resume", revision=asked["revision"]).code == "stale_revision"
    assert answer(third, "resume", revision=report["revision"])["step"] == 2


def test_a_mission_goes_on_in_a_world_that_was_saved_without_its_timeline(connect, scenario):
    first = connect(*NAMED, *scenario)
    fly_steps(first, [{"do": "wait", "seconds": 1}, ASK])
    first.close()
    path = home_folder() / "saves" / NAMED[-1] / "persistent.json"
    world = json.loads(path.read_bytes())
    assert world["session"]["mission"].pop("timeline")["format_version"] == 1
    path.write_text(json.dumps(world), "utf-8")
    assert resume(connect(*NAMED))["state"] == "succeeded"


@needs_proc
def test_a_mission_outlives_its_simulator_in_the_middle_of_a_burn(connect, scenario):
    client = connect(*NAMED, *scenario)
    client.call("ksp_mission_start", steps=[{"do": "orbit", "altitude": 400_000}], confirm=True)
    while not client.call("ksp_flight_state")["requested_throttle"]:
        client.call("ksp_wait_for_event", timeout_s=1)
    kill_simulator(client)
    assert "opens its world again" in refusal(client.call, "ksp_status").hint
    assert client.call("ksp_mission_wait")["decision"]["cause"] == "lease_lapsed"
    assert resume(client)["state"] == "succeeded"
    assert client.call("ksp_flight_state")["orbit"]["periapsis"] == pytest.approx(400_000, rel=0.02)
    assert [each["state"] for each in client.call("ksp_journal")["missions"]] == ["succeeded"]


@needs_proc
def test_a_stage_that_was_fired_before_a_kill_is_not_fired_again(connect, scenario):
    first = connect(*NAMED, *scenario)
    first.call("ksp_mission_start", steps=[{"do": "stage"}], confirm=True)
    while first.call("ksp_flight_state")["stage"] == IN_ORBIT["stage"]:
        first.call("ksp_wait_for_event", timeout_s=0.2)
    kill_with_simulator(first)
    second = connect(*NAMED)
    assert resume(second)["state"] == "succeeded"
    assert second.call("ksp_flight_state")["stage"] == IN_ORBIT["stage"] - 1


@needs_proc
def test_the_craft_in_the_editor_and_a_careers_rules_last(connect, tmp_path):
    career = tmp_path / "career.json"
    career.write_text(json.dumps({"career": {"funds": 123_456}}))
    first = connect(*NAMED, "--scenario", str(career))
    build(first, "orbiter.json")
    parts = [part["id"] for part in first.call("ksp_editor_get_craft")["craft"]["parts"]]
    kill_with_simulator(first)
    second = connect(*NAMED)
    assert [part["id"] for part in second.call("ksp_editor_get_craft")["craft"]["parts"]] == parts
    assert second.call("ksp_status")["funds"] == 123_456


def test_one_world_has_one_server_and_a_spoilt_one_is_left_as_it_is(connect):
    first, second = connect(*NAMED), connect(*NAMED)
    assert first.call("ksp_status")["save"] == NAMED[-1]
    assert refusal(second.call, "ksp_status").code == "save_in_use"
    first.close()
    file = home_folder() / "saves" / NAMED[-1] / "persistent.json"
    spoilt = file.read_bytes()[:-5]
    file.write_bytes(spoilt)
    assert refusal(second.call, "ksp_status").code == "bad_save"
    assert file.read_bytes() == spoilt


def test_a_name_that_is_a_path_is_refused(connect):
    assert "--save" in refusal(connect("--sim", "--save", "../out").call, "ksp_status").message
    assert not (home_folder() / "out").exists()


def test_calls_from_a_shell_share_a_named_world():
    def call(tool, **arguments):
        command = [sys.executable, "-m", "server", "call", tool, json.dumps(arguments), *NAMED]
        return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)

    steps = [{"do": "launch", "craft": str(ROOT / "examples" / "orbiter.json")}]
    assert call("ksp_mission_start", steps=steps, confirm=True)["state"] == "succeeded"
    assert call("ksp_flight_state")["situation"] == "PRELAUNCH"


@needs_proc
@pytest.mark.parametrize("ending", ["closed", "both killed"])
def test_a_fresh_start_keeps_the_last_world_and_the_briefing_brings_it_back(ending, connect, scenario):
    first = connect("--sim", *scenario)
    fly_steps(first, [RAISE, ASK])
    before = flight_of(first)
    # A world with no name is saved a moment after it changes.
    while not any(ASK["do"] in cause for cause in saved_causes()):
        first.call("ksp_flight_state")
    ENDINGS[ending](first)

    second = connect("--sim")
    assert second.call("ksp_flight_vessels")["vessels"] == []
    second.call("ksp_game", action="save")
    briefing = second.call("ksp_journal")
    assert [(each["vessel_count"], each["mission_id"]) for each in briefing["earlier_worlds"]] == [(1, "1")]
    follow(second, briefing["next"])
    assert flight_of(second) == before
    assert resume(second)["state"] == "succeeded"


def saved_causes():
    for file in (home_folder() / "running").glob("*.json"):
        mission = json.loads(file.read_bytes())["session"]["mission"]
        if decision := mission and mission["record"]["decision"]:
            yield decision["cause"]


def test_a_plain_start_names_a_named_world_and_playing_it_there_keeps_its_mission(connect, scenario):
    first = connect(*NAMED, *scenario)
    fly_steps(first, [ASK])
    first.close()
    second = connect("--sim")
    follow(second, second.call("ksp_journal")["next"])
    assert len(second.call("ksp_flight_vessels")["vessels"]) == 1
    second.call("ksp_game", action="save")
    follow(second, second.call("ksp_journal")["next"])
    assert resume(second)["state"] == "succeeded"


def test_a_mission_whose_world_was_deleted_is_not_offered(connect, scenario):
    first = connect("--sim", *scenario)
    fly_steps(first, [ASK])
    first.close()
    second = connect("--sim")
    second.call("ksp_checkpoint", action="delete", name="world-1", confirm=True)
    assert "no longer has mission 1" in second.call("ksp_journal")["next"]


@pytest.mark.long
def test_two_servers_on_one_home_each_leave_their_world(connect, tmp_path):
    clients = []
    for name in ("One", "Two"):
        clients.append(connect("--sim", "--scenario", write_scenario(tmp_path, IN_ORBIT | {"name": name})))
        clients[-1].call("ksp_game", action="save")
    for client in clients:
        client.close()
    assert {each["vessel"] for each in connect("--sim").call("ksp_journal")["earlier_worlds"]} == {"One", "Two"}
