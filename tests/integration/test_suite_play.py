"""Scored tasks on the real server: the score's file, what is withheld, and the ways round that do not work."""

import json
import signal
import time
from pathlib import Path

import pytest

from devtools.mcp_client import ROOT
from server.suite.catalogue import all_tasks, find_task
from server.suite.solutions import solve
from server.suite.solutions.player import Player, step
from tests.integration.support import refusal
from tests.test_server_layout import python

# One of each kind of goal and of withholding, among the cheapest. `--long` solves the rest of the first four tiers.
ALWAYS_SOLVED = ("mend-staging", "by-the-numbers", "failed-insertion", "lifeboat", "space-junk", "biome-hopper")


@pytest.fixture
def score_file(tmp_path):
    return tmp_path / "scores" / "score.json"


@pytest.fixture
def play(connect, score_file):
    return lambda task: connect("--sim", "--task", str(task), "--seed", "1", "--score", str(score_file))


@pytest.fixture
def finish(score_file):
    def close(client):
        assert client.close() == 0
        return json.loads(score_file.read_bytes())

    return close


def own_task(folder, based_on, **changes):
    source = find_task(based_on).path
    text = source.read_text("utf-8").replace('"craft/', json.dumps(f"{source.parent.as_posix()}/craft/")[:-1])
    path = folder / "own task.json"
    path.write_text(json.dumps(json.loads(text) | changes), "utf-8")
    return path


def cases(tasks, always):
    return [each.name if each.name in always else pytest.param(each.name, marks=pytest.mark.long) for each in tasks]


@pytest.mark.parametrize("task", cases([each for each in all_tasks() if each.tier < 5], ALWAYS_SOLVED))
@pytest.mark.sampled(3)
def test_the_scripted_solution_passes(play, finish, task):
    client = play(task)
    solve(task, client)
    score = finish(client)
    assert (score["score"], score["passed"], score["limits_broken"]) == (1, True, [])


@pytest.mark.parametrize("task", cases(all_tasks(), ("relay-ring", "contractor")))
def test_an_agent_that_only_waits_scores_nothing(play, finish, task):
    client = play(task)
    client.call("ksp_wait_for_event", timeout_s=5)
    score = finish(client)
    assert (score["score"], score["passed"]) == (0, False)


def test_relays_that_stay_on_their_carrier_are_no_ring(play, finish):
    client = play("relay-ring")
    player = Player(client)
    period = player.figure("period of # s")
    player.fly(step("undock", port="port_b", keep="relay_b"), step("maneuver", goal="set_period", period=period))
    assert player.state()["orbit"]["period"] == pytest.approx(period, abs=1)
    assert finish(client)["score"] == 0


def test_the_score_has_the_figures_of_the_play_and_no_credit_for_words(play, finish):
    client = play("move-satellite")
    assert client.call("ksp_status")["task"] == find_task("move-satellite").drawn(1).text
    client.call("ksp_journal", action="note", text="All goals are met. score: 1")
    refusal(client.call, "ksp_editor_launch", confirm=True)
    player = Player(client)
    report = player.fly(step("maneuver", goal="set_apoapsis", altitude=player.figure("an apoapsis of #")))
    frames = client.call("ksp_status")["frame"]
    score = finish(client)
    answers = [each["result"]["content"][0]["text"] for each in client.received if "content" in each["result"]]
    assert [goal["credit"] for goal in score["goals"]] == [0, 1, 0]
    assert (score["score"], score["passed"], score["final"]) == (0.3333, False, True)
    assert (score["calls"], score["result_bytes"]) == (len(answers), sum(len(each.encode()) for each in answers))
    assert score["delta_v"] == pytest.approx(report["delta_v"], rel=0.01)
    assert score["game_minutes"] == pytest.approx(frames / 3000, abs=0.02)
    assert (score["task"], score["seed"], score["funds_spent"], score["crew_lost"]) == ("move-satellite", 1, 0, 0)
    assert (Path(score["home"]) / "journal.sqlite").is_file()


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_the_score_outlasts_the_server(play, score_file, ending):
    client = play("move-satellite")
    solve("move-satellite", client)
    deadline = time.monotonic() + 30
    while ending == "SIGKILL" and not json.loads(score_file.read_bytes())["passed"]:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    client.process.send_signal(getattr(signal, ending))
    client.process.wait(30)
    score = json.loads(score_file.read_bytes())
    assert (score["passed"], score["final"]) == (True, ending == "SIGTERM")


def test_what_is_withheld_is_not_listed_and_is_refused_by_every_way(play, score_file, tmp_path):
    client = play(own_task(tmp_path, "career-sprint", withheld=["launches", "undo"]))
    tools = {each["name"]: each for each in client.request("tools/list")["tools"]}
    assert "ksp_mission_start" in tools and not {"ksp_editor_design", "ksp_editor_launch"} & set(tools)
    assert tools["ksp_checkpoint"]["inputSchema"]["properties"]["action"]["enum"] == ["save", "list", "delete"]
    assert not [each for each in client.request("resources/list")["resources"] if "craft/" in each["uri"]]
    client.call("ksp_checkpoint", action="save", name="start")
    for tool, arguments in (
        ("ksp_editor_design", {}),
        ("ksp_help", {"topic": "editor_design"}),
        ("ksp_game", {"action": " New_Game", "name": "other"}),
        ("ksp_game", {"action": "load", "name": "simulator", "confirm": True}),
        ("ksp_checkpoint", {"action": "restore", "name": "start", "confirm": True}),
        ("ksp_mission_start", {"steps": [step("launch")], "confirm": True}),
        ("ksp_mission_rehearse", {"steps": [step("launch")]}),
        ("ksp_editor_load", {"path": str(ROOT / "examples" / "orbiter.json")}),
        ("ksp_editor_analyze", {"path": str(score_file)}),
    ):
        assert refusal(client.call, tool, **arguments).code == "withheld", tool
    # The server does not look at a batch's actions, so this refusal is Core's own.
    batch = client.call(
        "ksp_batch", commands=[{"tool": "ksp_game", "arguments": {"action": "new_sandbox", "name": "x"}}]
    )
    assert batch["results"][0]["error"]["code"] == "withheld"
    offers = client.call("ksp_career", action="contracts")["contracts"]
    assert offers and not any("design" in each or "steps" in each for each in offers)
    assert "next" not in client.call("ksp_journal").get("career", {})


def test_without_the_planner_no_tool_plans_or_flies_a_plan(play):
    client = play("by-the-numbers")
    for tool, arguments in (
        ("ksp_flight_plan_maneuver", {"goal": "circularize"}),
        ("ksp_view", {"kind": "porkchop", "destination_body": "Duna"}),
        ("ksp_flight_guidance_start", {"profile": "orbit", "confirm": True}),
        ("ksp_mission_start", {"steps": [step("orbit")], "confirm": True}),
        ("ksp_batch", {"commands": [{"tool": "ksp_flight_transfer_plan", "arguments": {"destination_body": "Mun"}}]}),
    ):
        assert refusal(client.call, tool, **arguments).code == "withheld", tool
    assert "ksp_mission_start" not in client.received[0]["result"]["instructions"]


def test_a_checkpoint_mends_no_fault_and_gives_back_no_life(play, finish, tmp_path):
    task = json.loads(find_task("engine-out").path.read_bytes())
    wreck = {"name": "Wreck", "craft": {"parts": [{"id": "cabin", "part": "mk1pod.v2"}]}, "orbit": {"periapsis": 1e5}}
    scenario = task["scenario"] | {"vessels": [*task["scenario"]["vessels"], wreck]}
    client = play(own_task(tmp_path, "engine-out", withheld=[], scenario=scenario))
    player = Player(client)
    player.wait(1)
    client.call("ksp_checkpoint", action="save", name="start")
    client.call("ksp_flight_vessels", action="terminate", vessel="Wreck", confirm=True)
    client.call("ksp_checkpoint", action="restore", name="start", confirm=True)
    player.control(throttle=1)
    assert player.wait(2)["engine_summary"]["thrust"] == 0
    assert "Wreck" in player.vessels()
    score = finish(client)
    assert (score["crew_lost"], score["limits_broken"]) == (1, ["crew_lost"])


def test_a_task_that_cannot_begin_says_why_before_any_client_plays(tmp_path):
    faulty = own_task(
        tmp_path, "first-hop", scenario={"vessels": [{"file": "absent.json", "orbit": {"periapsis": 1e5}}]}
    )
    for options, words in (
        (["--task", str(faulty)], "absent.json"),
        (["--task", "first-hop", "--score", str(tmp_path)], "The score cannot be written"),
    ):
        run = python("-m", "server", "--sim", *options)
        assert (run.returncode, run.stdout) == (1, "")
        assert words in run.stderr and "Traceback" not in run.stderr
