"""The PowerShell scripts, under Windows PowerShell where there is one, else under pwsh."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from made_up import BRIDGE, CONFIG, ROOT, contents, make_game, run, succeed

from devtools.build import output_of
from devtools.mcp_client import McpClient
from devtools.toolchain import checking_tool
from server.bridge.products import command_line

SCRIPTS = [*ROOT.glob("*.ps1"), *ROOT.glob("scripts/*.ps1"), ROOT / "ksp-plugin" / "build.ps1"]
OPTIONS = ["-NoProfile", "-ExecutionPolicy", "Bypass", "-File"]


@pytest.fixture
def powershell(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for name in ("POWERSHELL_TELEMETRY_OPTOUT", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("POWERSHELL_UPDATECHECK", "Off")
    return ["powershell" if sys.platform == "win32" else checking_tool("pwsh"), *OPTIONS]


def test_install_script_installs_and_uninstalls_and_passes_on_a_refusal(powershell, game, tmp_path):
    script, before = [*powershell, ROOT / "install.ps1"], contents(game)
    printed = succeed(*script, "-KspRoot", f"{game.relative_to(tmp_path)}{os.sep}")
    assert (game / BRIDGE).is_file() and (game / CONFIG).is_file()
    assert str(game) in printed and "[mcp_servers.ksp]" in printed
    succeed(*script, "-KspRoot", game, "-Uninstall")
    assert contents(game) == before
    refused = run(*script, "-KspRoot", "no game\\")
    assert refused.returncode == 1 and "is not the game's folder" in refused.stderr


def test_start_server_keeps_stdout_to_the_protocol_from_any_folder(powershell, serve_with):
    serve_with(*powershell, ROOT / "start-server.ps1")
    craft = json.loads((ROOT / "examples" / "minimal_rocket.json").read_bytes()) | {"name": "长征 é"}
    with McpClient("--sim", "--seed", "3") as client:  # It fails on any line that is not JSON.
        client.open()
        client.call("ksp_wait_for_scene", scene="EDITOR")
        client.call("ksp_editor_apply_craft", craft=craft, wait_for_completion=True)
        assert client.call("ksp_editor_get_craft")["craft"]["name"] == "长征 é"
        assert client.close() == 0


def test_a_missing_python_is_explained_on_stderr_alone(powershell):
    refused = run(*powershell, ROOT / "start-server.ps1", environment={"KSP_MCP_PYTHON": "no-such-python"})
    assert (refused.returncode, refused.stdout) == (1, "") and "Python 3.10 or later" in refused.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="its stub is a shell script")
def test_the_stores_stub_is_passed_over_and_the_client_gets_a_real_interpreter(powershell, home, tmp_path):
    stub = tmp_path / "WindowsApps" / "python"
    stub.parent.mkdir()
    stub.write_text("#!/bin/sh\necho 'Python was not found' >&2\nexit 49\n")
    stub.chmod(0o755)
    script = [*powershell, ROOT / "install.ps1", "-Sim", "-Client", "cursor,gemini", "-Toolset", "all", "-Dashboard"]
    refused = run(*script, environment={"KSP_MCP_PYTHON": str(stub)})
    assert refused.returncode == 1 and "Microsoft Store" in refused.stderr and "python.org" in refused.stderr
    succeed(*script, environment={"PATH": f"{stub.parent}{os.pathsep}{os.environ['PATH']}"})
    for file in (".cursor/mcp.json", ".gemini/settings.json"):
        entry = json.loads((home / file).read_bytes())["mcpServers"]["ksp"]
        assert Path(entry["command"]).samefile(sys.executable)
        assert entry["args"][1:] == ["--sim", "--toolset", "all", "--dashboard"]


def test_a_command_in_a_hint_reaches_its_program_whole_through_powershell(powershell, tmp_path, monkeypatch):
    words = ["--", "--sim", "KSP_MCP_TOKEN=a$b`c", "D:\\Games (x86)\\José's;[1]", "-c.d"]
    (tmp_path / "echo 1.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        line = command_line([sys.executable, "echo 1.py", *words])
    (tmp_path / "pasted.ps1").write_text(line, "utf-8-sig")
    assert json.loads(succeed(*powershell, tmp_path / "pasted.ps1")) == words


@pytest.mark.long
def test_build_script_compiles_against_the_game_that_it_is_given(powershell, sources, tmp_path):
    games = [make_game(tmp_path / f"游戏 {data}", data) for data in ("KSP_x64_Data", "KSP_Data")]
    for project in (ROOT / "ksp-plugin" / "src" / "GameApi").glob("*/*.csproj"):
        for managed in tmp_path.glob("游戏 */*/Managed"):
            shutil.copy(output_of(project.stem) / f"{project.stem}.dll", managed)
    shutil.rmtree(sources / "ksp-plugin" / "src" / "GameApi")  # So the game alone can serve.
    script, built = [*powershell, sources / "ksp-plugin" / "build.ps1"], sources / "ksp-plugin"

    succeed(*script, "-KspRoot", games[0].name, "-Configuration", "debug")
    assert (built / BRIDGE).read_bytes() == (
        built / "build/artifacts/bin/KspMcpBridge/debug" / BRIDGE.name
    ).read_bytes()
    (built / BRIDGE).unlink()
    succeed(*script, "-Configuration", "Debug", environment={"KSP_ROOT": str(games[1])})
    assert sorted(os.listdir((built / BRIDGE).parent)) == ["KspMcp.Core.dll", "KspMcpBridge.dll"]
    refused = run(*script, "-KspRoot", tmp_path, "-Configuration", "Debug")
    assert refused.returncode == 1 and "no Managed/Assembly-CSharp.dll" in refused.stdout


def test_the_scripts_keep_to_windows_powershell_5_1(powershell, tmp_path):
    too_new = [
        "$a ? 1 : 2",
        "$a ?? 1",
        "$a ??= 1",
        "${a}?.Length",
        "a && b",
        "if ($IsWindows) {}",
        "Join-Path a b c",
        "1 | ForEach-Object -Parallel {}",
        "$start.ArgumentList.Add('a')",
        "'é'",
        "if (",
    ]
    spoiled = [tmp_path / f"{number}.ps1" for number in range(len(too_new))]
    for file, text in zip(spoiled, too_new, strict=True):
        file.write_text(text, "utf-8")
    found = succeed(checking_tool("pwsh"), *OPTIONS, Path(__file__).with_name("Find-NewSyntax.ps1"), *SCRIPTS, *spoiled)
    assert len(SCRIPTS) >= 4 and found.splitlines() == [file.name for file in spoiled]
