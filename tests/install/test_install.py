"""`ksp-mcp install` on made-up games."""

import json
import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from made_up import BRIDGE, CONFIG, KSP_MCP, PLUGIN, contents, make_game, run, succeed

from server import shell
from server.bridge import products, steam
from server.bridge.errors import BridgeError
from server.install import game_folder, plugin, running, settings

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it starts a made-up Linux program")


def install(game, *options):
    return json.loads(succeed(*KSP_MCP, "install", "--ksp-root", game, *options))


@pytest.fixture
def old_install(game):
    plugin.install(game)
    (game / BRIDGE).write_bytes(b"an older build")
    (game / BRIDGE).with_name("Retired.dll").touch()
    (game / CONFIG).write_bytes("// 我的\r\nport = 9001\r\ntoken = mine\r\n".encode())
    (game / CONFIG).with_name("notes.txt").write_text("mine too")
    return game


@pytest.mark.parametrize("data", ["KSP_x64_Data", "KSP_Data", "KSP.app/Contents/Resources/Data"])
def test_a_first_install_copies_the_plugin_and_makes_a_token_of_its_own(tmp_path, game, data):
    other = make_game(tmp_path / "另一个 copy", data)
    assert not install(game)["kept_config"] and not install(other)["kept_config"]
    assert (other / BRIDGE).read_bytes() == (products.PLUGIN / plugin.LIBRARIES[0]).read_bytes()
    tokens = {settings.read(each / CONFIG).token for each in (game, other)}
    assert len(tokens) == 2 and all(re.fullmatch("[0-9a-f]{32}", token) for token in tokens)


def test_an_update_replaces_the_libraries_and_keeps_the_users_files(old_install):
    users = contents((old_install / CONFIG).parent)
    assert install(old_install)["kept_config"]
    assert contents((old_install / CONFIG).parent) == users
    assert contents((old_install / BRIDGE).parent) == contents(products.PLUGIN / "Plugins")


def test_uninstalling_leaves_the_game_as_it_was(game):
    before = contents(game)
    install(game)
    assert install(game, "--uninstall")["removed"]
    assert contents(game) == before
    assert not install(game, "--uninstall")["removed"]


@pytest.mark.parametrize(
    ("owner", "step", "nth"),
    [
        (shutil, "copyfile", 1),
        (shutil, "copyfile", 4),
        (shutil, "copyfile", 6),
        (Path, "rename", 1),
        (Path, "rename", 2),
    ],
)
def test_a_failure_at_any_step_leaves_the_old_version_whole(old_install, monkeypatch, owner, step, nth):
    before, real, calls = contents(old_install), getattr(owner, step), []

    def fail_once(*arguments, **options):
        calls.append(arguments)
        if len(calls) == nth:
            raise OSError("No space left on device")
        return real(*arguments, **options)

    monkeypatch.setattr(owner, step, fail_once)
    with pytest.raises(BridgeError, match="No space left"):
        plugin.install(old_install)
    assert contents(old_install) == before


def test_an_install_that_was_cut_short_between_its_renames_loses_no_config(old_install):
    (old_install / PLUGIN).rename(old_install / ".KspMcp-old")
    (old_install / ".KspMcp-new" / "Plugins").mkdir(parents=True)
    assert plugin.install(old_install)
    assert settings.read(old_install / CONFIG).token == "mine"
    assert not list(old_install.glob(".KspMcp*"))


def test_uninstalling_keeps_the_users_own_files(old_install):
    users = contents((old_install / CONFIG).parent)
    kept_in = Path(install(old_install, "--uninstall")["kept_in"])
    assert contents(kept_in / "PluginData") == users
    assert [each.name for each in (kept_in / "Plugins").iterdir()] == ["Retired.dll"]


def test_uninstalling_changes_nothing_if_the_users_files_cannot_be_kept(old_install, monkeypatch, tmp_path):
    before = contents(old_install)
    (tmp_path / "a file").touch()
    monkeypatch.setenv("KSP_MCP_HOME", str(tmp_path / "a file"))
    with pytest.raises(BridgeError, match="a file"):
        plugin.uninstall(old_install)
    assert contents(old_install) == before


def refuse_to_delete(monkeypatch, is_protected):
    """As the system would for a user who is not root. It is asked of the mode of a library's folder."""
    real = os.unlink

    def unlink(path, *, dir_fd=None):
        os.stat(path, dir_fd=dir_fd)  # One that is missing is told so first.
        folder = os.stat(Path(path).parent if dir_fd is None else dir_fd)
        if str(path).endswith(".dll") and is_protected(folder.st_mode):
            raise PermissionError(path)
        real(path, dir_fd=dir_fd)

    monkeypatch.setattr(os, "unlink", unlink)


def test_a_read_only_plugins_folder_is_updated_and_removed_whole(game, monkeypatch):
    before = contents(game)
    refuse_to_delete(monkeypatch, lambda mode: not mode & stat.S_IWUSR)
    plugin.install(game)
    for change in (plugin.install, plugin.uninstall):
        (game / BRIDGE).parent.chmod(0o555)
        change(game)
    assert contents(game) == before and not list(game.glob(".KspMcp*"))


def test_an_old_version_that_cannot_be_deleted_is_named_and_never_comes_back(old_install, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        refuse_to_delete(patch, lambda mode: True)
        plugin.install(old_install)
        assert settings.read(old_install / CONFIG).token == "mine"
        assert shell.run("install", ["--ksp-root", str(old_install), "--uninstall", "--json"]) == 0
        result = json.loads(capsys.readouterr().out)
        assert result["removed"] and len(result["warnings"]) == 2
        assert not plugin.uninstall(old_install).was_there
        assert not (old_install / PLUGIN).exists()
    plugin.uninstall(old_install)
    assert plugin.leftovers(old_install) == []


def test_an_unbuilt_plugin_is_refused_before_anything_changes(old_install, monkeypatch, tmp_path):
    before = contents(old_install)
    monkeypatch.setattr(plugin, "PLUGIN", tmp_path / "unbuilt")
    with pytest.raises(BridgeError, match=r"KspMcpBridge\.dll is missing") as refusal:
        plugin.install(old_install)
    assert "dev.py build" in refusal.value.hint and contents(old_install) == before


@linux_only
def test_a_plugin_folder_that_is_a_link_is_left_alone(game, tmp_path):
    (tmp_path / "mine").mkdir()
    (game / PLUGIN).symlink_to(tmp_path / "mine")
    with pytest.raises(BridgeError, match="is a link"):
        plugin.uninstall(game)
    assert (game / PLUGIN).is_symlink()


@linux_only
@pytest.mark.parametrize("program", running.PROGRAMS)
def test_it_refuses_while_this_game_runs_but_not_for_another_copy(old_install, tmp_path, program):
    shutil.copy("/bin/sh", old_install / program)
    before = contents(old_install)
    command = [old_install / program, "-c", "echo; read line"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        for options in ((), ("--uninstall",)):
            refused = run(*KSP_MCP, "install", "--ksp-root", old_install, *options)
            assert (refused.returncode, refused.stdout) == (1, "") and "is running. Quit it" in refused.stderr
        assert contents(old_install) == before
        install(make_game(tmp_path / "other"))
    install(old_install)


def test_the_process_lists_of_windows_and_macos_are_read(game, tmp_path, monkeypatch):
    def listing(text):
        monkeypatch.setattr(running, "_output", lambda *_: os.fsencode(text))

    listing(f"/sbin/launchd\n{game}/KSP.app/Contents/MacOS/KSP\n")
    assert running._on_macos(game) and not running._on_macos(make_game(tmp_path / "other"))

    def locked(*_):
        raise PermissionError

    listing('"steam.exe","4"\r\n"KSP_x64.exe","812","Console","1","3,100,000 K"\r\n')
    (game / "KSP_x64.exe").touch()
    assert not running._on_windows(game)
    monkeypatch.setattr(Path, "open", locked)
    assert running._on_windows(game)
    listing('"steam.exe","4"\r\n')
    assert not running._on_windows(game)


@pytest.mark.parametrize("place", [*steam.STEAM_IN_HOME, "Steam"])
@pytest.mark.parametrize(
    "entry",
    ['"0"\n{{\n"path"\t\t"/unplugged"\n}}\n"1"\n{{\n"path"\t\t{}\n"apps"\n{{\n"220200"\t"5"\n}}\n}}', '"1"\t\t{}'],
)
def test_the_game_is_found_in_a_second_steam_library(home, tmp_path, place, entry):
    library = tmp_path / "D盘" / "Steam Library\\x"
    game = make_game(library / "steamapps" / "common" / "Kerbal Space Program")
    (home / place / "steamapps").mkdir(parents=True)
    listed = entry.format(json.dumps(str(library), ensure_ascii=False))
    (home / place / "steamapps" / "libraryfolders.vdf").write_text(f'"libraryfolders"\n{{\n{listed}\n}}', "utf-8")
    assert game_folder.find(None) == game


def test_no_game_two_games_and_a_wrong_folder_are_each_explained(home, game, monkeypatch):
    def refusal(given):
        with pytest.raises(BridgeError) as caught:
            game_folder.find(given)
        return f"{caught.value.message} {caught.value.hint}"

    assert re.search("none of Steam's libraries.*--ksp-root", refusal(None))
    games = [make_game(home / each / "steamapps/common/Kerbal Space Program") for each in steam.STEAM_IN_HOME[:2]]
    assert all(str(each) in refusal(None) for each in games)
    assert f"Give {game}." in refusal(str(game / "GameData"))
    monkeypatch.setenv("KSP_ROOT", f'"{game}"')
    assert game_folder.find(None) == game


def test_each_clients_configuration_starts_this_server_with_the_games_port_and_token(old_install, tmp_path):
    given = {each["client"]: each["configuration"] for each in install(old_install)["clients"]}
    entry = given["Claude Desktop"]["mcpServers"]["ksp"]
    assert entry["env"].items() >= {"KSP_MCP_URL": "http://127.0.0.1:9001", "KSP_MCP_TOKEN": "mine"}.items()
    assert (entry["command"], entry["args"][1:]) == (sys.executable, ["--toolset", "mission"])
    assert given["Cursor"] == given["Gemini CLI"] == given["Claude Desktop"]
    assert given["VS Code"] == {"servers": {"ksp": {"type": "stdio", **entry}}}
    toml = __import__("tomllib" if sys.version_info >= (3, 11) else "tomli")
    assert toml.loads(given["Codex"]) == {"mcp_servers": {"ksp": entry}}
    words = [word.strip('"') for word in shlex.split(given["Claude Code"], posix=sys.platform != "win32")]
    assert words[:4] == ["claude", "mcp", "add", "ksp"] and "KSP_MCP_TOKEN=mine" in words
    assert words[words.index("--") + 1 :] == [entry["command"], *entry["args"]]

    (tmp_path / "server.py").write_text("raise SystemExit('the server of the project that the client has open')")
    answer = succeed(entry["command"], *entry["args"], input='{"jsonrpc":"2.0","id":1,"method":"ping"}\n')
    assert json.loads(answer)["result"] == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("KSP_MCP { PORT = 9001 } TOKEN = a=b // mine".encode("utf-16"), (9001, "a=b", None)),
        ("port = 1\rport = 2\r\n// token = old".encode("utf-8-sig"), (2, "", None)),
        (b"port = 70000\ntoken =\nverboseLogging = true", (8765, "", "70000")),
    ],
)
def test_config_is_read_as_the_plugin_reads_it(tmp_path, text, expected):
    (tmp_path / "config.cfg").write_bytes(text)
    assert settings.read(tmp_path / "config.cfg") == settings.Settings(*expected)
