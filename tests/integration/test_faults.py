"""A simulator that is killed, frozen or out of room, and short runs of what bench_faults.py runs at length."""

import os
import shutil
import signal
import sys
from contextlib import closing

import pytest

from benchmarks.faults.fuzz import SETTINGS, fuzz
from benchmarks.faults.limits import refusals
from benchmarks.faults.soak import soak
from benchmarks.harness.in_process import Player
from benchmarks.harness.simulator import TOKEN, Simulator
from devtools.mcp_client import ToolError
from server.mcp import service
from tests.integration.orbit_mission import ORBITER
from tests.integration.support import refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it limits and measures processes as Linux does")


def stored(home):
    return {path: path.read_bytes() for path in (home / "saves").rglob("*") if path.is_file()}


def test_a_game_that_is_killed_during_a_wait_is_played_again_once_restarted_and_keeps_its_craft(tmp_path, connect):
    with Simulator(tmp_path) as first:
        waiting = []
        client = connect(environment=first.environment, on_progress=waiting.append)
        client.call("ksp_editor_apply_craft", craft=ORBITER, wait_for_completion=True)
        since = client.call("ksp_editor_save")["event_cursor"]
        wait = client.start_call("ksp_wait_for_scene", scene="FLIGHT")
        client.wait_for(lambda message: message.get("params", {}).get("progressToken") == wait)
    with pytest.raises(ToolError, match=r"no_answer|game_not_running"):
        client.finish_call(wait)
    assert refusal(client.call, "ksp_editor_new").code == "game_not_running"
    with Simulator(tmp_path, port=first.port):
        assert client.call("ksp_realtime_state", since=since)["resync_required"]
        assert client.call("ksp_editor_load", name="Orbiter", wait_for_completion=True)["job_id"] == "build-1"


def test_a_frozen_game_fails_each_call_in_its_time_and_runs_nothing_twice_when_it_thaws(tmp_path):
    with Simulator(tmp_path) as game, closing(Player(game)) as player:
        player.call("ksp_editor_apply_craft", craft=ORBITER, wait_for_completion=True)
        game.process.send_signal(signal.SIGSTOP)
        os.waitpid(game.process.pid, os.WUNTRACED)
        codes = []
        for tool in ("ksp_editor_new", "ksp_editor_new", "ksp_status", "ksp_wait_for_event"):
            with pytest.raises(service.ToolError) as caught:
                player.call_within(0.3, tool, {})
            codes.append(caught.value.code)
        assert codes == ["outcome_unknown", "no_answer", "no_answer", "no_answer"]
        game.process.send_signal(signal.SIGCONT)
        assert player.call("ksp_editor_job_status", wait_s=30)["job_id"] in ("build-1", "build-2")


@pytest.mark.parametrize("runtime", [(), ("mono",)], ids=["usual runtime", "mono"])
def test_with_no_room_to_write_nothing_stored_is_lost_and_all_works_once_there_is(tmp_path, connect, runtime):
    import resource

    if not all(map(shutil.which, runtime)):
        pytest.skip("Mono, the game's runtime, is not on PATH")
    with Simulator(tmp_path, runtime=runtime) as game:
        client = connect(environment=game.environment)
        client.call("ksp_editor_apply_craft", craft=ORBITER, wait_for_completion=True)
        client.call("ksp_editor_save")
        client.call("ksp_editor_edit", operations=[{"op": "remove", "part_id": "fin1"}])
        files, craft = stored(tmp_path), client.call("ksp_editor_get_craft")["craft"]

        def limit_files_to(size):
            for process in (game.process, client.process):
                resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        limit_files_to(16)
        assert refusal(client.call, "ksp_editor_save", overwrite=True).code == "file_error"
        assert refusal(client.call, "ksp_editor_new").code == "file_error"
        standing = client.call("ksp_editor_get_craft")
        assert standing["craft"] == craft
        assert "journal" in standing["journal_warning"]
        assert stored(tmp_path) == files
        limit_files_to(resource.RLIM_INFINITY)
        assert client.call("ksp_editor_save", overwrite=True)["part_count"] == len(craft["parts"])
        assert "journal_warning" not in client.call("ksp_status")


def test_mixed_calls_from_several_clients_keep_their_order_and_every_event_is_accounted_for(tmp_path, capfd):
    report = soak(tmp_path, calls=800, rounds=1)
    assert report.outcomes["cancelled"] > 0
    assert report.delivered > 0
    # Each server took 200 calls, and a burst is at most 24.
    assert max(each.threads for each in report.usage[-1]) < 50
    assert TOKEN not in capfd.readouterr().err


def test_input_past_each_limit_is_refused_by_name_within_a_gibibyte(tmp_path):
    answers = {each.title: each.answer for each in refusals(tmp_path) if each.limit not in each.answer}
    assert answers == {}


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.long
def test_no_arguments_break_a_tool_show_the_token_or_write_outside_the_home(tmp_path, setting):
    findings = fuzz(tmp_path, setting, seed=0, calls_per_tool=6)
    assert findings.faults == []
    assert findings.outcomes["ok"] > findings.outcomes.total() / 10
