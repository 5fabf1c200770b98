"""One server owns a mission, and another can go on with it from wherever that one died."""

import random
import time

import pytest

from benchmarks.campaign.flight import fly_steps
from benchmarks.campaign.missions import EXAMPLES, HOME, MISSIONS, landing_on
from server.bridge.client import Bridge
from server.bridge.endpoint import LOOPBACK, Endpoint
from server.bridge.feed import Interest
from tests.integration.mission_support import FERRY, NEAR_STATION, await_phase, journal_of, write_scenario
from tests.integration.support import refusal, standalone_simulator

ORBITER = [{"do": "launch", "craft": str(EXAMPLES / "orbiter.json")}, {"do": "orbit"}]
KILLS = 20


@pytest.fixture
def standalone(request, monkeypatch, tmp_path):
    """A bridge to a simulator that outlives the servers. A parameter gives the vessels that it starts with."""
    scenario = ("--scenario", write_scenario(tmp_path, *request.param)) if hasattr(request, "param") else ()
    monkeypatch.setenv("KSP_MCP_TOKEN", "secret")
    with standalone_simulator("secret", "--seed", "4", "--pace", "turn", *scenario) as (_, port):
        monkeypatch.setenv("KSP_MCP_URL", f"http://{LOOPBACK}:{port}")
        bridge = Bridge(Endpoint(LOOPBACK, port, "secret"))
        while not bridge.status(soon())["ready"]:
            pass
        yield bridge
        bridge.close()


def soon():
    return time.monotonic() + 30


def look_on(bridge, frames, events):
    """Until so many frames or events have passed, or the mission has stopped. It does not run the clock."""
    start = now = bridge.status(soon())
    with bridge.feed.joined():
        while now["frame"] < start["frame"] + frames and now["event_cursor"] < start["event_cursor"] + events:
            if now["paused"] or not now["mission_lease"]:
                return
            bridge.feed.park(Interest(now["event_cursor"], start["frame"] + frames, soon(), False, soon()))
            now = bridge.status(soon())


@pytest.mark.parametrize("seed", [1])
@pytest.mark.long
def test_a_mission_outlives_twenty_servers(seed, standalone, connect):
    chance, stopped_in = random.Random(seed), set()
    launch = {"do": "launch", "craft": str(EXAMPLES / "mun_lander.json")}
    steps = [launch, *landing_on("Mun")[1:], *HOME]
    client = connect()
    client.call("ksp_mission_start", steps=steps, confirm=True)
    for _ in range(KILLS):
        client.start_call("ksp_mission_wait")
        look_on(standalone, chance.randrange(6000), chance.randrange(16))
        client.process.kill()
        client = connect()
        stopped_in.add(client.call("ksp_mission_control", action="resume")["do"])
    while (report := client.call("ksp_mission_wait"))["state"] == "running":
        pass
    assert report["state"] == "succeeded", report
    assert len(stopped_in) >= 3
    assert MISSIONS["mun"].floor < report["delta_v"] < 6000, "what was spent under each server counts once"
    assert journal_of(report) == [(step["do"], 0) for step in steps]
    assert connect().call("ksp_mission_wait")["steps"] == report["steps"]


def test_steps_that_cannot_be_repeated_run_once_however_often_they_are_taken_over(standalone, connect):
    first, second = connect(), connect()
    fly_steps(first, ORBITER)
    stage = first.call("ksp_flight_state")["stage"]
    first.call("ksp_mission_start", steps=[{"do": "stage"}], confirm=True)
    first.call("ksp_wait_for_event", types=["flight.stage.changed"])
    second.call("ksp_mission_control", action="resume")
    assert second.call("ksp_mission_wait")["state"] == "succeeded"
    assert second.call("ksp_flight_state")["stage"] == stage - 1


@pytest.mark.parametrize("standalone", [(FERRY, NEAR_STATION)], indirect=True)
@pytest.mark.parametrize("wait_s", [0, 40], ids=["on the way in", "once latched"])
def test_a_docking_is_taken_over(wait_s, standalone, connect):
    owner = connect()
    steps = [{"do": "dock", "target": "Station"}, {"do": "undock"}]
    owner.call("ksp_mission_start", steps=steps, confirm=True)
    await_phase(owner, "docking")
    owner.process.kill()
    successor = connect()
    assert successor.call("ksp_flight_guidance_status", wait_s=wait_s)["state"] == (
        "succeeded" if wait_s else "running"
    )
    successor.call("ksp_mission_control", action="resume")
    report = successor.call("ksp_mission_wait")
    assert report["state"] == "succeeded", report
    assert report["steps"][0]["vessel_id"] == report["steps"][0]["target"]
    assert successor.call("ksp_flight_state")["vessel_name"] == "Ferry"


def test_another_server_may_watch_and_stop_but_not_fly_until_it_takes_over(standalone, connect):
    owner, other = connect(), connect()
    owner.call("ksp_mission_start", steps=ORBITER, confirm=True)
    await_phase(owner, "gravity_turn")
    assert other.call("ksp_status")["mission"]["owner"] == "another server"
    assert other.call("ksp_mission_wait", timeout_s=0)["do"] == "orbit"
    assert refusal(other.call, "ksp_mission_start", steps=ORBITER, confirm=True).code == "mission_running"
    assert refusal(other.call, "ksp_flight_stage").code == "mission_owned"
    assert refusal(other.call, "ksp_mission_control", action="cancel").code == "mission_owned"
    other.call("ksp_flight_guidance_stop")
    decision = owner.call("ksp_mission_wait")["decision"]
    assert other.call("ksp_mission_wait")["decision"] == decision
    other.call("ksp_mission_control", action="resume", revision=decision["revision"])
    assert refusal(owner.call, "ksp_mission_control", action="cancel").code == "mission_owned"
    assert other.call("ksp_mission_wait")["state"] == "succeeded"
    assert owner.call("ksp_mission_wait")["state"] == "succeeded"


def test_a_lease_that_has_lapsed_is_a_decision_for_whoever_comes(standalone, connect):
    owner = connect()
    owner.call("ksp_mission_start", steps=ORBITER, confirm=True)
    await_phase(owner, "gravity_turn")
    owner.process.kill()
    owner.process.wait()
    standalone.command("ksp_mission_lease", {"action": "acquire", "take_over": True, "ttl_s": 0}, soon())
    successor = connect()
    assert successor.call("ksp_mission_wait")["decision"]["cause"] == "lease_lapsed"
    successor.call("ksp_mission_control", action="resume")
    assert successor.call("ksp_mission_wait")["state"] == "succeeded"
