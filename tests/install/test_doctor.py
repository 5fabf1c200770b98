"""`ksp-mcp doctor` on a made-up game, with a stand-in for its bridge on a free port."""

import json
import os
import shutil
import socket
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from fake_bridge import TOKEN, FakeBridge
from made_up import BRIDGE, CONFIG, KSP_MCP, PLUGIN, contents, run

from server import shell
from server.bridge import runtime
from server.bridge.products import own_command
from server.doctor import checkup
from server.install import plugin

HEADER = "[LOG 10:00:00.000] ******* Log Initiated for Kerbal Space Program - 1.12.5.3190 (WindowsPlayer x64) zh-cn\n"
LOADED = "[LOG 10:00:01.000] Load(Assembly): KspMcp/Plugins/KspMcpBridge\n"
OTHER_MOD = "[EXC 10:00:02.000] NullReferenceException: in another mod\n"


@pytest.fixture
def bridge():
    bridge = FakeBridge()
    yield bridge
    bridge.close()


@pytest.fixture
def sound(game, bridge):
    plugin.install(game)
    configure(game, bridge.port)
    (game / "KSP.log").write_bytes((HEADER + LOADED + OTHER_MOD).encode() + "中文".encode("gbk"))
    return game


def configure(game, port, token=TOKEN):
    (game / CONFIG).write_text(f"port = {port}\ntoken = {token}\n")


def assert_finds(game, check, state, *words):
    """That is the first trouble found, and all the words are in its message and mend."""
    troubles = [each for each in checkup.run(game and str(game)).findings if each.state != "ok"]
    assert (troubles[0].check, troubles[0].state) == (check, state), troubles
    assert all(word in str(troubles[0]) for word in words) and all(each.mend for each in troubles), troubles
    return troubles


def test_a_sound_install_passes_every_check_and_nothing_is_changed_or_leaked(sound, bridge):
    before = contents(sound)
    doctor = run(*KSP_MCP, "doctor", "--ksp-root", sound)
    assert (doctor.returncode, doctor.stderr) == (0, "")
    found = {(each["check"], each["state"]) for each in json.loads(doctor.stdout)["findings"]}
    assert found == {(check, "ok") for check in ("game", "plugin", "hash", "port", "token", "log", "runtime")}
    assert TOKEN not in doctor.stdout and contents(sound) == before and bridge.received == []


def test_a_failure_ends_the_command_with_its_mend(sound):
    (sound / BRIDGE).unlink()
    as_json, as_text = (run(*KSP_MCP, "doctor", "--ksp-root", sound, *form) for form in ((), ("--text",)))
    assert (as_json.returncode, as_text.returncode, json.loads(as_json.stdout)["ok"]) == (1, 1, False)
    assert "ksp-mcp install" in as_json.stderr and "ksp-mcp install" in as_text.stdout


def test_with_no_game_the_bridge_is_still_tried(home, bridge, monkeypatch):
    monkeypatch.setenv("KSP_MCP_URL", f"http://127.0.0.1:{bridge.port}")
    troubles = assert_finds(None, "game", "failed", "--ksp-root")
    assert troubles[1].check == "token" and "KSP_MCP_TOKEN" in troubles[1].mend


def test_a_changed_library_is_noticed_by_its_hash(sound):
    (sound / BRIDGE).write_bytes((sound / BRIDGE).read_bytes()[:-1])
    assert_finds(sound, "hash", "failed", "KspMcpBridge.dll", "ksp-mcp install")


def test_another_version_on_disk_or_in_the_running_game_is_named(sound, bridge):
    status = bridge.status()
    bridge.status = lambda: status | {"version": "0.0.7"}
    assert_finds(sound, "port", "failed", "0.0.7", "ksp-mcp install")
    (sound / PLUGIN / "KspMcp.version").write_text('{"VERSION": {"MAJOR": 0, "MINOR": 0, "PATCH": 9}}')
    assert_finds(sound, "plugin", "failed", "0.0.9", "ksp-mcp install")


def test_a_copy_unpacked_into_the_wrong_folder_is_named(sound):
    shutil.copytree(sound / PLUGIN, sound / "GameData" / PLUGIN)
    assert_finds(sound, "plugin", "failed", str(sound / "GameData" / PLUGIN), "Delete")


def test_a_game_that_is_not_running_is_told_from_another_program_on_its_port(sound):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        configure(sound, unused.getsockname()[1])
        assert_finds(sound, "port", "failed", "Start the game")
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        configure(sound, other.server_port)
        assert_finds(sound, "port", "failed", "Another program", "set another port")


def test_a_simulator_in_the_games_place_is_pointed_out(sound, bridge):
    status = bridge.status()
    bridge.status = lambda: status | {"backend": "simulator"}
    assert_finds(sound, "port", "warning", "simulator")


def test_a_port_that_differs_from_the_servers_is_noticed(sound, bridge, monkeypatch):
    monkeypatch.setenv("KSP_MCP_URL", f"http://127.0.0.1:{bridge.port}")
    configure(sound, 9001)
    assert_finds(sound, "port", "failed", "Set KSP_MCP_URL to http://127.0.0.1:9001")
    configure(sound, "eighty")
    assert_finds(sound, "port", "warning", "'eighty'")


def test_each_kind_of_wrong_token_has_its_own_mend(sound, bridge, monkeypatch):
    configure(sound, bridge.port, "changed since the game started")
    assert_finds(sound, "token", "failed", "Restart the game")
    monkeypatch.setenv("KSP_MCP_TOKEN", TOKEN)
    assert_finds(sound, "token", "failed", "KSP_MCP_TOKEN is not")
    configure(sound, bridge.port, "")
    assert_finds(sound, "token", "warning", "any program")


@pytest.mark.parametrize(
    ("log", "state", "words"),
    [
        (HEADER + OTHER_MOD, "failed", "does not show the plugin"),
        (HEADER.replace("1.12.5", "1.8.1") + LOADED, "failed", "version 1.8.1"),
        (HEADER + LOADED + "[LOG 10:00:03] [KspMcp] The bridge is off: its port is taken", "failed", "port is taken"),
        (HEADER + "[ERR 10:00:03] AssemblyLoader: Exception loading 'KspMcpBridge': TypeLoad", "failed", "TypeLoad"),
        (HEADER + LOADED + "[LOG 10:00:03] [KspMcp] config.cfg has no setting 'prot'.", "warning", "'prot'"),
        (HEADER + LOADED + "[LOG 10:00:03] [KspMcp] stage failed: System.Exception\n" * 500, "warning", "attach"),
        (
            HEADER + "[ERR 10:00:01] ADDON BINDER: Cannot resolve assembly: KspMcp.Core\n" + LOADED,
            "warning",
            "harmless",
        ),
    ],
    ids=["not loaded", "old game", "bridge off", "load error", "bad config", "faults", "binder"],
)
def test_the_log_is_read_for_the_plugins_troubles(sound, log, state, words):
    (sound / "KSP.log").write_text(log)
    assert len(assert_finds(sound, "log", state, words)) == 1


def test_a_log_from_before_the_install_is_not_held_against_it(sound):
    (sound / "KSP.log").write_text(HEADER)
    os.utime(sound / "KSP.log", (1e9, 1e9))
    assert_finds(sound, "log", "warning", "Start the game")


def test_a_missing_runtime_is_told_before_a_rehearsal_needs_it(sound, monkeypatch):
    monkeypatch.setattr(runtime, "find", lambda: None)
    assert_finds(sound, "runtime", "warning", "rehearsals", "launch.py", " runtime")
    [failure] = checkup.run_for_simulator().failures
    assert failure.check == "runtime" and failure.mend.endswith(" runtime")


def test_a_clients_entry_that_has_gone_stale_is_named_with_the_command_that_mends_it(sound, home, bridge):
    shell.run("install", ["--ksp-root", str(sound), "--client", "cursor"])
    os.utime(sound / "KSP.log")
    file = home / ".cursor" / "mcp.json"
    written = file.read_text("utf-8")
    assert [each.state for each in checkup.run(str(sound)).findings if each.check == "client"] == ["ok"]
    for old, new, state, words in (
        (TOKEN, "older", "failed", "KSP_MCP_TOKEN that Cursor has"),
        (f":{bridge.port}", ":1", "failed", "KSP_MCP_URL that Cursor has"),
        ("launch.py", "launch.py.moved", "failed", "which is gone"),
        ('"ksp"', '"renamed"', "warning", "no longer has"),
    ):
        file.write_text(written.replace(old, new), "utf-8")
        assert_finds(sound, "client", state, words, own_command("install", "--client", "cursor", "--ksp-root"))
