"""Stop holds the clock in every scene and is told to whoever asks, and every step goes on from any moment of itself."""

import random
import signal
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack, closing

import pytest

from benchmarks.campaign.flight import fly_steps
from benchmarks.harness.in_process import Player
from benchmarks.harness.simulator import TOKEN, Simulator
from devtools.mcp_client import ToolError
from server.bridge.client import Bridge
from server.bridge.endpoint import LOOPBACK, Endpoint
from server.dashboard.stop import stop_and_pause
from server.mission import link
from server.mission.pilot import Pilot
from server.mission.record import MissionRecord
from tests.integration.mission_support import (
    ASK,
    CAPSULE,
    FERRY,
    FERRY_PARTS,
    IN_ORBIT,
    LANDER,
    NEAR_STATION,
    STATION,
    answer,
    await_phase,
    stacked,
    write_scenario,
)
from tests.integration.orbit_mission import ORBITER
from tests.integration.support import refusal, standalone_simulator

RAISE = {"do": "orbit", "altitude": 300_000}
HIGH = IN_ORBIT | {"orbit": {"periapsis": 620_000}}  # Where warp is fast.
AT_MINMUS = {"craft": LANDER, "stage": 2, "body": "Minmus", "orbit": {"periapsis": 8000}}
ON_THE_FLATS = {"do": "land", "latitude": 0, "longitude": -10}


class Table:
    """A simulator, a server on it, and the Stop of mission control."""

    def __init__(self, bridge, client):
        self.bridge = bridge
        self.client = client
        self.call = client.call

    def stop(self):
        return stop_and_pause(self.bridge)

    def start(self, *steps):
        return self.call("ksp_mission_start", steps=list(steps), confirm=True)


@pytest.fixture
def table(connect, tmp_path, monkeypatch):
    with ExitStack() as stack:

        def start(*vessels, pace="turn"):
            options = "--pace", pace, "--scenario", write_scenario(tmp_path, *vessels)
            _, port = stack.enter_context(standalone_simulator("secret", *options))
            monkeypatch.setenv("KSP_MCP_TOKEN", "secret")
            monkeypatch.setenv("KSP_MCP_URL", f"http://{LOOPBACK}:{port}")
            client = connect()
            client.call("ksp_wait_for_scene", scene="FLIGHT")
            return Table(stack.enter_context(closing(Bridge(Endpoint(LOOPBACK, port, "secret")))), client)

        yield start


def await_warp_at_the_space_centre(game):
    game.start({"do": "wait", "seconds": 5e8})
    start = game.call("ksp_wait_for_scene", scene="SPACECENTER")["ut"]
    while game.call("ksp_watch", duration_s=0.1, sections=[])["ut"] < start + 100:
        pass


def test_stop_holds_the_clock_at_the_space_centre_and_cancel_ends_its_warp(table):
    game = table(IN_ORBIT, pace="realtime")
    await_warp_at_the_space_centre(game)
    assert game.stop().paused
    ut = game.call("ksp_status")["ut"]
    assert game.call("ksp_mission_wait")["decision"]["facts"]["stop_pressed"]
    assert game.call("ksp_watch", duration_s=0.2)["ut"] == ut

    game.call("ksp_mission_control", action="cancel")
    game.call("ksp_game", action="resume")
    game.call("ksp_flight_vessels", action="switch", vessel="vessel-1")
    game.call("ksp_wait_for_scene", scene="FLIGHT")
    await_warp_at_the_space_centre(game)
    game.call("ksp_mission_control", action="cancel")
    first, last = game.call("ksp_watch", duration_s=0.2, max_samples=2)["samples"]
    assert last["ut"] - first["ut"] == pytest.approx((last["frame"] - first["frame"]) / 50, abs=0.01)


def test_a_rescue_that_is_stopped_with_the_kerbal_in_between_is_resumed(table):
    wreck = {"craft": stacked(("pod", "mk1pod.v2")), "name": "Wreck", "orbit": {"periapsis": 100_000}}
    ferry = stacked(("pod", "mk1pod.v2"), ("cabin", "MK1CrewCabin"))
    game = table({"craft": ferry, "orbit": {"periapsis": 100_000, "mean_anomaly": 0.002}}, wreck)
    game.start({"do": "rescue", "target": "Wreck"})
    await_phase(game, "flying")
    game.stop()
    assert game.call("ksp_mission_wait")["decision"]["facts"]["stop_pressed"]
    game.call("ksp_mission_control", action="resume")
    assert game.call("ksp_mission_wait")["steps"][0]["rescued"] == ["Bill Kerman"]


def test_after_stop_only_the_mission_can_be_resumed_and_everything_says_who_stopped_it(table):
    game = table(IN_ORBIT)
    game.start(RAISE)
    await_phase(game, "coast_to_burn")
    game.stop()
    error = refusal(game.call, "ksp_game", action="resume")
    assert error.code == "mission_stopped" and "ksp_mission_control" in error.hint
    for tool, arguments in {
        "ksp_status": {},
        "ksp_realtime_state": {"detail": "compact"},
        "ksp_wait_for_event": {"timeout_s": 0},
        "ksp_wait_for_scene": {"scene": "FLIGHT"},
        "ksp_watch": {"duration_s": 0},
    }.items():
        assert "by a person" in game.call(tool, **arguments)["stopped"], tool
    assert "by a person" in game.call("ksp_flight_guidance_status", wait_s=1)["reason"]
    assert "by a person" in game.call("ksp_mission_wait")["decision"]["message"]
    assert answer(game, "resume")["state"] == "succeeded"
    assert "stopped" not in game.call("ksp_status")


def test_with_no_mission_stop_refuses_guidance_and_outlasts_a_change_of_scene(table):
    game = table(IN_ORBIT)
    game.stop()
    error = refusal(game.call, "ksp_flight_guidance_start", profile="orbit", target_apoapsis=200_000, confirm=True)
    assert "by a person" in error.message and "ksp_game" in error.hint
    game.call("ksp_game", action="enter_space_center")
    ut = game.call("ksp_wait_for_scene", scene="SPACECENTER")["ut"]
    later = game.call("ksp_watch", duration_s=0.2)
    assert later["ut"] == ut and "by a person" in later["stopped"]
    game.call("ksp_game", action="resume")
    assert "stopped" not in game.call("ksp_status")


def test_after_stop_no_wait_wakes_a_parked_mission(table):
    game = table(HIGH)
    game.call("ksp_mission_start", steps=[{"do": "wait", "seconds": 100_000}], park=True, confirm=True)
    assert game.call("ksp_mission_wait")["state"] == "parked"
    game.stop()
    report = game.call("ksp_mission_wait")
    assert (report["state"], "Stop" in report["stopped"]) == ("parked", True)
    assert answer(game.client, "resume")["state"] == "succeeded"


def test_a_wait_that_is_open_when_stop_is_pressed_gives_the_decision(table):
    game = table(IN_ORBIT | {"orbit": {"periapsis": 71_000}})
    game.start({"do": "wait", "seconds": 5e8})
    for _ in range(7):
        frame = game.call("ksp_status")["frame"]
        wait = game.client.start_call("ksp_mission_wait")
        while game.call("ksp_status")["frame"] == frame:
            pass
        game.stop()
        assert game.client.finish_call(wait)["decision"]["facts"]["stop_pressed"]
        game.call("ksp_mission_control", action="resume")


def test_stop_at_a_question_does_not_answer_it_and_a_lapsed_lease_tells_of_stop(table, connect):
    game = table(IN_ORBIT)
    fly_steps(game, [ASK, RAISE])
    game.stop()
    assert answer(game, "resume")["decision"]["cause"] == "ask"
    game.call("ksp_mission_control", action="resume")
    game.client.process.kill()
    game.client.process.wait()
    game.stop()
    game.bridge.command(
        "ksp_mission_lease", {"action": "acquire", "take_over": True, "ttl_s": 0}, time.monotonic() + 30
    )
    successor = connect()
    assert "by a person" in successor.call("ksp_mission_wait")["decision"]["message"]
    assert answer(successor, "resume")["state"] == "succeeded"


def test_of_two_servers_that_start_at_once_one_is_refused(table, connect):
    clients = table(IN_ORBIT).client, connect()
    for _ in range(4):
        calls = [(each, each.start_call("ksp_mission_start", steps=[RAISE], confirm=True)) for each in clients]
        winners = []
        for client, call in calls:
            try:
                client.finish_call(call)
                winners.append(client)
            except ToolError as error:
                assert error.code == "mission_running"
        (winner,) = winners
        winner.call("ksp_mission_control", action="cancel")


@pytest.mark.parametrize("phase", ["coast_to_braking", "final_descent", "touchdown"])
@pytest.mark.sampled(1)
def test_a_landing_on_a_spot_is_resumed_and_still_hits_it(phase, table):
    game = table(AT_MINMUS)
    game.start(ON_THE_FLATS)
    await_phase(game, phase)
    game.stop()
    game.call("ksp_mission_wait")
    report = answer(game, "resume")
    assert report["state"] == "succeeded", report
    assert report["steps"][0]["touchdown"]["miss_distance"] < 50


def test_a_landing_that_has_fallen_unguided_comes_down_where_it_can_and_is_no_success(table):
    game = table(AT_MINMUS)
    game.start(ON_THE_FLATS)
    await_phase(game, "coast_to_braking")
    game.call("ksp_flight_guidance_stop")
    game.call("ksp_mission_wait")
    game.call("ksp_game", action="resume")
    game.call("ksp_watch", duration_s=5, sections=[])
    for _ in range(2):
        decision = answer(game, "resume")["decision"]
        assert (decision["cause"], decision["facts"]["situation"]) == ("missed_spot", "LANDED")


def freeze_until_a_decision(game, monkeypatch):
    """It freezes as the mission asks something of it. From then on the mission's patience is short."""
    has_asked = threading.Event()
    usual_deadline, usual_asking = link.command_deadline, MissionRecord.asking

    def freeze():
        game.process.send_signal(signal.SIGSTOP)
        patch.setattr(link, "command_deadline", usual_deadline)
        patch.setattr(link, "COMMAND_LIMIT_S", 0.2)
        return usual_deadline()

    def asking(record, decision):
        has_asked.set()
        return usual_asking(record, decision)

    with monkeypatch.context() as patch:
        patch.setattr(MissionRecord, "asking", asking)
        patch.setattr(link, "command_deadline", freeze)
        assert has_asked.wait(120)


@pytest.mark.skipif(sys.platform != "linux", reason="it freezes a process as Linux does")
def test_a_game_that_freezes_in_a_burn_is_paused_when_it_thaws_and_can_be_resumed(tmp_path, monkeypatch):
    scenario = write_scenario(tmp_path, IN_ORBIT)
    with Simulator(tmp_path, "--pace", "turn", "--scenario", scenario) as game, closing(Player(game)) as player:
        player.call("ksp_wait_for_scene", scene="FLIGHT")
        player.call("ksp_mission_start", steps=[maneuver("set_apoapsis", altitude=900_000, at="now")], confirm=True)
        await_phase(player, "burning_node")
        freeze_until_a_decision(game, monkeypatch)
        game.process.send_signal(signal.SIGCONT)
        while player.call("ksp_status")["paused_by"] != "mission":
            pass
        assert player.call("ksp_mission_wait")["decision"]["facts"]["situation"] == "ORBITING"
        report = answer(player, "resume")
    assert report["state"] == "succeeded", report
    assert report["steps"][0]["orbit"]["apoapsis"] == pytest.approx(900_000, rel=0.005)


def maneuver(goal, **fields):
    return {"do": "maneuver", "goal": goal, **fields}


FLIGHTS = {
    "down and up": ([AT_MINMUS], [ON_THE_FLATS, {"do": "checkpoint", "name": "Down"}, {"do": "orbit"}]),
    "manoeuvres": (
        [HIGH],
        [
            maneuver("set_apoapsis", altitude=700_000),
            maneuver("circularize"),
            maneuver("set_inclination", inclination=3),
            maneuver("set_period", period=5200),
            {"do": "wait", "seconds": 60},
        ],
    ),
    "to the Mun by hand": (
        [IN_ORBIT],
        [maneuver("transfer", body="Mun"), maneuver("capture"), maneuver("return")],
    ),
    "two burns each": (
        [HIGH, STATION | {"orbit": {"periapsis": 900_000, "mean_anomaly": 60}}],
        [maneuver("intercept", target="Station"), maneuver("space_out", target="Station", angle=20)],
    ),
    "there and back": (
        [{"craft": CAPSULE, "stage": 2, "orbit": {"periapsis": 80_000}}],
        [{"do": "transfer", "body": "Mun"}, {"do": "return"}, {"do": "recover"}],
    ),
    "docking": (
        [FERRY, NEAR_STATION],
        [{"do": "rendezvous", "target": "Station"}, {"do": "dock", "target": "Station"}, {"do": "undock"}],
    ),
    "staging": (
        [{"craft": CAPSULE, "orbit": {"periapsis": 80_000}}],
        [{"do": "stage"}, {"do": "stage"}, {"do": "launch", "craft": ORBITER}, {"do": "orbit"}],
    ),
}


@pytest.mark.parametrize("flight", FLIGHTS)
@pytest.mark.sampled(3)
def test_every_step_goes_on_from_any_moment_of_itself(flight, table):
    """It is stopped at seeded moments: on an event, such as a change of phase, or some while after one."""
    vessels, steps = FLIGHTS[flight]
    chance = random.Random(flight)
    game = table(*vessels)
    game.start(*steps)
    stops = Counter()
    while mission := (status := game.call("ksp_status")).get("mission"):
        if mission["state"] == "needs_decision":
            report = game.call("ksp_mission_wait")
            assert report["decision"]["facts"].get("stop_pressed"), report
            stops[report.get("step")] += 1
            game.call("ksp_mission_control", action="resume")
        elif not status["paused"] and "stopped" not in status:
            seconds = chance.choice([0.3, 3, 30]) * 2 ** stops[mission.get("step")]
            game.call("ksp_wait_for_event", types=["flight", "scene", "editor"], timeout_s=seconds, sections=[])
            mission = game.call("ksp_status").get("mission")
            if mission and chance.random() < 0.5 ** stops[mission.get("step")]:
                game.stop()
                game.call("ksp_mission_wait")
    report = game.call("ksp_mission_wait")
    assert report["state"] == "succeeded", report
    assert len(stops) >= len(steps) - 1, stops


CABINS = [
    {"id": "ring", "part": "Decoupler.1", "parent_id": "engine", "place": "below"},
    {"id": "pod", "part": "mk1pod.v2", "parent_id": "ring", "place": "below"},
    {"id": "cabin", "part": "landerCabinSmall", "parent_id": "pod", "place": "below", "crew": 0},
    {"id": "spare", "part": "fuelTankSmall", "parent_id": "cabin", "place": "below", "resources": {"LiquidFuel": 0}},
]
WORK_ABOARD = [
    {"do": "transfer_resource", "resource": "LiquidFuel", "from": "tank", "to": "spare", "amount": 10},
    {"do": "transfer_crew", "kerbal": "Jebediah", "to_part": "cabin"},
    {"do": "part_action", "part_id": "engine", "action": "Activate"},
    {"do": "refuel", "from": "tank", "to": "spare", "resource": "LiquidFuel"},
    {"do": "release", "part_id": "ring", "label": "Hut"},
    {"do": "switch", "vessel": "Station"},
    {"do": "switch", "vessel": "Hut"},
]


def test_work_aboard_is_done_once_though_stop_comes_before_any_command_of_it(tmp_path, monkeypatch):
    """Most of these steps take no time, so Stop is pressed between the commands: once before each that is new."""
    tug = {"craft": {"name": "Tug", "parts": [*FERRY_PARTS, *CABINS]}, "orbit": {"periapsis": 300_000}}
    send, recall = link.Link.call, Pilot.recall
    begun, stopped_at = [], set()

    def recall_and_note(self, record):
        begun.extend([record.index] * (record.state == "running"))
        recall(self, record)

    def send_after_stop(self, command, request_id=None):
        status = bridge.read_status(time.monotonic() + 30)
        if begun and status.ready and not status.paused_by and (begun[-1], type(command)) not in stopped_at:
            stopped_at.add((begun[-1], type(command)))
            stop_and_pause(bridge)
        return send(self, command, request_id)

    monkeypatch.setattr(Pilot, "recall", recall_and_note)
    monkeypatch.setattr(link.Link, "call", send_after_stop)
    with (
        Simulator(tmp_path, "--pace", "turn", "--scenario", write_scenario(tmp_path, tug, STATION)) as game,
        closing(Player(game)) as player,
        closing(Bridge(Endpoint(LOOPBACK, game.port, TOKEN))) as bridge,
    ):
        player.call("ksp_wait_for_scene", scene="FLIGHT")
        report = fly_steps(player, WORK_ABOARD)
        while report["state"] == "needs_decision":
            assert report["decision"]["facts"].get("stop_pressed"), report
            report = answer(player, "resume")
        assert report["state"] == "succeeded", report
        assert player.call("ksp_flight_state")["crew"] == ["Jebediah Kerman"]
        assert sorted(row["name"] for row in player.call("ksp_flight_vessels")["vessels"]) == ["Hut", "Station", "Tug"]
    assert {index for index, _ in stopped_at} >= set(range(len(WORK_ABOARD)))
    assert (report["steps"][0]["to_amount"], report["steps"][3]["moved"]) == (10, {"LiquidFuel": 35})
