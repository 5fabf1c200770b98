"""No test here sees this computer's own Steam, game or settings. Build first: `python dev.py build`."""

import shutil
from types import SimpleNamespace

import pytest
from made_up import make_game, succeed

from devtools import mcp_client
from server.bridge import steam
from server.bridge.runtime import cache_folder


@pytest.fixture(autouse=True)
def private_settings(tmp_path, monkeypatch):
    for name in ("KSP_ROOT", "KSP_MCP_URL", "KSP_MCP_TOKEN", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("KSP_MCP_HOME", str(tmp_path / "stored"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """For the tests that search for the game or write a client's file."""
    for name in ("CODEX_HOME", "CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME", "WINEPREFIX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("KSP_MCP_CACHE", str(cache_folder()))
    monkeypatch.setenv("APPDATA", str(tmp_path / "home" / "AppData" / "Roaming"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "home" / "AppData" / "Local"))
    (tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE", "PROGRAMFILES", "PROGRAMFILES(X86)"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setattr(steam, "_registered", list)
    return tmp_path / "home"


@pytest.fixture
def game(tmp_path):
    return make_game(tmp_path / "游戏 (x86) [1]" / "Kerbal Space Program")


@pytest.fixture
def sources(tmp_path):
    """A copy of the project as it stands, with nothing built."""
    copy = tmp_path / "源码 copy"
    listed = succeed("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=mcp_client.ROOT)
    for name in listed.split("\0"):
        if (mcp_client.ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(mcp_client.ROOT / name, copy / name)
    return copy


@pytest.fixture
def serve_with(monkeypatch, tmp_path):
    """Makes every McpClient start this command, away from the checkout."""
    real = mcp_client.subprocess

    def use(*command, **changes):
        def start(words, **options):
            return real.Popen([*command, *words[words.index("server") + 1 :]], **options | {"cwd": tmp_path} | changes)

        monkeypatch.setattr(mcp_client, "subprocess", SimpleNamespace(**vars(real) | {"Popen": start}))

    return use
