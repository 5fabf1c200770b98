"""What only Windows' own Python can show. On Linux, `python dev.py test` runs these under Wine."""

import os
import sys

import pytest
from made_up import KSP_MCP, make_game, run

from server.bridge import steam
from server.bridge.errors import BridgeError
from server.install import game_folder, plugin

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows, or Windows' Python under Wine")

REAL_LOOK_UP = steam._registered


def test_the_game_is_found_by_steams_key_in_the_registry(home, tmp_path, monkeypatch):
    import winreg

    game = make_game(tmp_path / "游戏 Steam" / "steamapps" / "common" / steam.GAME_FOLDER)
    monkeypatch.setattr(steam, "_registered", REAL_LOOK_UP)
    monkeypatch.setattr(steam, "REGISTRY_KEY", rf"Software\KspMcpTest{os.getpid()}")  # Steam's own is left alone.
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, steam.REGISTRY_KEY) as key:
        winreg.SetValueEx(key, "SteamPath", 0, winreg.REG_SZ, (tmp_path / "游戏 Steam").as_posix().lower())
    try:
        assert game_folder.find(None) == game
    finally:
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, steam.REGISTRY_KEY)


def test_a_file_that_a_program_holds_open_leaves_the_old_version_whole(game):
    plugin.install(game)
    config = plugin.folder_in(game) / plugin.CONFIG
    before = config.read_bytes()
    with config.open("rb"):
        try:
            plugin.install(game)
        except BridgeError as refusal:
            assert "no program holds its files" in refusal.hint
    assert config.read_bytes() == before and plugin.version_of(plugin.folder_in(game))


def test_a_refusal_is_utf8_whatever_the_code_page(tmp_path):
    refused = run(*KSP_MCP, "install", "--ksp-root", tmp_path / "José 长征")
    assert refused.returncode == 1 and "José 长征 is not the game's folder" in refused.stderr
