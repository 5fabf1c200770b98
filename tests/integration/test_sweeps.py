"""Sweeps of every kind of agent on the real server, here and on Dask, and the page that reports them."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import distributed
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from devtools.mcp_client import ROOT, TIMEOUT_S
from server.shell import report, sweep
from tests.integration.sweep_support import AWKWARD, STEPS, write_study

# The official client, which connects twice: once to play, and once to look.
TWO_SESSIONS = """
import asyncio, json, sys, mcp
config, prompt, steps = sys.argv[1:]

async def session(*calls):
    server = mcp.StdioServerParameters(**json.load(open(config))["mcpServers"]["ksp"])
    async with mcp.stdio_client(server) as streams, mcp.ClientSession(*streams) as client:
        await client.initialize()
        return [await client.call_tool(*call) for call in calls][-1].structuredContent

asyncio.run(session(("ksp_mission_start", {"steps": json.loads(steps), "confirm": True}), ("ksp_mission_wait", {})))
print(json.dumps([prompt, asyncio.run(session(("ksp_flight_state", {})))["orbit"]["apoapsis"]]))
"""

# A client that tries another token first, and kills what it started.
ROUGH = """
import subprocess, sys
ping, pipes = b'{"jsonrpc":"2.0","id":7,"method":"ping"}\\n', {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
for command in ([*sys.argv[1:-1], "0" * 32], sys.argv[1:]):
    server = subprocess.Popen(command, bufsize=0, **pipes)
    server.stdin.write(ping)
    print(server.stdout.readline().decode().strip() or "refused")
    server.kill()
"""


class Study:
    def __init__(self, folder):
        self.folder = folder
        self.task = write_study(folder / "study")
        self.out = folder / "run"

    def agent(self, name):
        return "--agent", f"{self.task.with_name('agents.py')}:{name}"

    def options(self, *more):
        return [str(each) for each in ("--out", self.out, "--task", self.task, "--jobs", 1, *more)]

    def sweep(self, *more):
        return sweep.main(self.options(*more))

    @contextmanager
    def sweeping(self, *more):
        with subprocess.Popen([sys.executable, "-m", "server", "sweep", *self.options(*more)], cwd=ROOT) as process:
            try:
                yield process
            finally:
                process.kill()

    def file(self, name, seed=1):
        return self.out / "episodes" / f"climb-{seed}" / name

    def read(self, name, seed=1):
        return json.loads(self.file(name, seed).read_bytes())


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TEST_HUNG", str(tmp_path / "hung"))
    return Study(tmp_path)


def until(is_met):
    deadline = time.monotonic() + TIMEOUT_S
    while not is_met():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def still_running(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


def test_a_report_of_the_scripted_and_idle_agents_links_to_a_replay_that_plays(tmp_path, capsys):
    for agent, name in (("idle", "<img src=x>"), ("scripted", "scripted")):
        options = ["--agent", agent, "--name", name, "--task", "come-home", "--out", str(tmp_path / "runs" / agent)]
        assert sweep.main(options) == 0
    moved, page_file = (tmp_path / "runs").rename(tmp_path / "moved"), tmp_path / "my report #1.html"
    capsys.readouterr()
    assert report.main([str(moved), "--html", str(page_file), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [run["overall"]["score"]["mean"] for run in found["runs"]] == [0, 1]
    assert found["comparisons"][0]["overall"]["better"] == 1

    with sync_playwright() as playwright:
        program = os.environ.get("KSP_MCP_TEST_BROWSER") or shutil.which("chromium")
        page, faults, requests = playwright.chromium.launch(executable_path=program).new_page(), [], []
        page.on("pageerror", faults.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(page_file.as_uri())
        expect(page.get_by_role("heading", name="scripted minus <img src=x>")).to_be_visible()
        assert requests == [page_file.as_uri()]
        page.locator("summary", has_text="come-home").click()
        page.get_by_role("row", name="scripted").get_by_role("link", name="Replay").click()
        expect(page.locator("body")).to_contain_text("Capsule", timeout=30_000)
        expect(page.get_by_role("slider")).to_be_enabled()
        assert faults == []


def test_an_agent_that_crashes_keeps_its_partial_score(study):
    assert study.sweep(*study.agent("crashes")) == 0
    assert (study.read("episode.json")["ending"], study.read("score.json")["score"]) == ("crashed", 0.5)
    assert "rate_index" in study.file("agent.log").read_text()
    calls = [json.loads(line) for line in study.file("calls.jsonl").read_text().splitlines()]
    assert [each["refused"] for each in calls] == [False] * (study.read("score.json")["calls"] - 1) + [True]


def test_an_agent_that_hangs_is_ended_and_scored(study):
    assert study.sweep("--time-limit", 0.2, "--", sys.executable, "-c", "import time; time.sleep(600)") == 0
    assert study.read("episode.json")["ending"] == "timed_out"
    assert (study.read("score.json")["score"], study.read("score.json")["final"]) == (0, True)


def test_a_client_gets_the_text_untouched_and_the_same_world_when_it_reconnects(study):
    python = os.environ.get("KSP_MCP_TEST_CLIENT_V1") or pytest.skip("python dev.py test installs the official client")
    assert study.sweep("--", python, "-c", TWO_SESSIONS, "{config}", "{prompt}", json.dumps(STEPS)) == 0
    prompt, apoapsis = json.loads(study.file("agent.log").read_bytes())
    assert AWKWARD in prompt
    assert not (study.folder / "ran").exists()
    assert apoapsis == pytest.approx(200_000, rel=0.02)
    assert study.read("score.json")["passed"]


def test_only_the_given_command_reaches_the_server_and_killing_it_loses_no_score(study):
    assert study.sweep("--", sys.executable, "-c", ROUGH, "{server}") == 0
    refused, answer = study.file("agent.log").read_text().splitlines()
    assert (refused, json.loads(answer)["id"]) == ("refused", 7)
    assert study.read("score.json")["final"]


@pytest.mark.long
def test_an_episode_whose_server_dies_ends_with_its_last_score(study):
    with study.sweeping(*study.agent("hangs")) as process:
        until((study.folder / "hung").exists)
        (server,) = (each for each in psutil.Process(process.pid).children() if "--task" in each.cmdline())
        server.kill()
        assert process.wait(TIMEOUT_S) == 0
    assert (study.read("episode.json")["ending"], study.read("score.json")["final"]) == ("server_died", False)


@pytest.mark.long
def test_a_client_that_never_connects_is_marked_and_can_be_tried_again(study):
    echo = ("--", sys.executable, "-c", "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())")
    assert study.sweep(*echo) == 0
    assert study.file("agent.log").read_bytes() == study.file("prompt.txt").read_bytes()
    assert study.read("episode.json")["ending"] == "never_connected"
    assert study.sweep("--retry", *echo) == 0
    assert study.read("episode.json")["attempt"] == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("ending", [pytest.param("SIGINT", marks=pytest.mark.long), "SIGKILL"])
def test_a_sweep_that_is_cut_short_leaves_no_process_and_resumes(study, capsys, ending):
    with study.sweeping(*study.agent("hangs")) as process:
        until((study.folder / "hung").exists)
        started = psutil.Process(process.pid).children(recursive=True)
        assert len(started) == 5  # The server, the simulator, the keeper, the agent and its child.
        assert study.sweep(*study.agent("hangs")) == 1
        assert "Another sweep is using" in capsys.readouterr().err
        process.send_signal(getattr(signal, ending))
        assert process.wait(TIMEOUT_S) != 0
    until(lambda: not still_running(started))
    assert not study.file("score.json").exists()
    assert study.sweep(*study.agent("hangs")) == 0
    assert study.read("episode.json")["ending"] == "finished"


def test_a_run_can_grow_but_not_change(study, capsys):
    assert study.sweep("--agent", "idle") == 0
    first = study.file("score.json").stat()
    assert study.sweep("--agent", "idle", "--seeds", "1-2") == 0
    assert "Episodes to play: 1 of 2" in capsys.readouterr().err
    assert study.file("score.json").stat().st_mtime_ns == first.st_mtime_ns
    record = json.loads((study.out / "run.json").read_bytes())
    assert (record["format_version"], record["tasks"][0]["seeds"]) == (1, [1, 2])

    assert study.sweep(*study.agent("well")) == 1
    assert "The `agent` is not what" in capsys.readouterr().err
    study.task.write_text(study.task.read_text().replace("190000", "100"))
    assert study.sweep("--agent", "idle") == 1
    assert "The task climb has changed" in capsys.readouterr().err


def test_a_server_that_cannot_start_is_not_held_against_the_agent(study, capsys):
    (study.task.parents[1] / "craft" / "capsule.json").write_text("{}")
    assert study.sweep("--agent", "idle") == 1
    assert "cannot be begun" in capsys.readouterr().err
    assert not study.file("score.json").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--agent", "clever"], "There is no agent 'clever'"),
        (["--agent", "absent.py:play"], "absent.py cannot be read"),
        (["--agent", "scripted"], "no scripted solution of climb"),
        (["--agent", "idle", "--seeds", "5-1"], "no list of seeds"),
        (["--agent", "idle", "--seeds", "0-2000000000"], "The limit is 10,000 seeds"),
        (["--agent", "idle", "--tier", "99"], "There is no tier 99"),
        (["--agent", "idle", "--task", "first-hoop"], "first-hop"),
        (["--agent", "idle", "--out", "study"], "holds other files"),
        (["--", "sh", "-c", "client {prompt}"], "must be a word of its own"),
        (["--", "absent-client"], "There is no program 'absent-client'"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(study, capsys, options, words):
    assert study.sweep(*options) == 1
    assert words in capsys.readouterr().err
    assert not study.file("score.json").exists()


@contextmanager
def dask_cluster(workers):
    addresses = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=workers, threads_per_worker=1, processes=False, **addresses) as cluster:
        yield cluster


def test_a_dask_worker_needs_none_of_the_sweeps_files(study):
    with (
        dask_cluster(0) as cluster,
        study.sweeping(*study.agent("well"), "--cluster", cluster.scheduler_address) as run,
    ):
        until(lambda: cluster.scheduler.tasks)
        shutil.rmtree(study.folder / "study")
        cluster.scale(1)
        assert run.wait(TIMEOUT_S) == 0
    assert study.read("score.json")["passed"]
    assert (study.file(study.read("score.json")["home"]) / "journal.sqlite").is_file()


@pytest.mark.long
def test_killing_a_sweep_ends_its_episode_on_the_cluster(study):
    with dask_cluster(1) as cluster:
        before = psutil.Process().children(recursive=True)
        with study.sweeping(*study.agent("hangs"), "--cluster", cluster.scheduler_address):
            until((study.folder / "hung").exists)
            started = set(psutil.Process().children(recursive=True)) - set(before)
        assert len(started) == 6
        until(lambda: not still_running(started))
