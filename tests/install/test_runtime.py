"""Which runtime runs a simulator that was built elsewhere."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest
from made_up import KSP_MCP, run, succeed

from devtools.toolchain import find_toolchain
from server.bridge import products, runtime, runtime_fetch
from server.bridge.embedded import EmbeddedSimulator
from server.bridge.errors import BridgeError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Windows and macOS have runtimes outside PATH")


@pytest.fixture(scope="module")
def toolchain():
    return find_toolchain()


@pytest.fixture
def programs(toolchain, tmp_path, monkeypatch):
    """The only folder on the PATH of a computer with no runtime."""
    monkeypatch.delenv("DOTNET_ROOT", raising=False)
    monkeypatch.setenv("KSP_MCP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(runtime.Path, "home", lambda: tmp_path)
    (tmp_path / "bin").mkdir()
    shutil.copytree(products.SIMULATOR, tmp_path / "simulator")
    gone = {"version": 1, "runtime": [str(tmp_path / "removed" / "dotnet")], "environment": {}}
    (tmp_path / "simulator" / "launcher.json").write_text(json.dumps(gone))
    return tmp_path / "bin"


def backend(programs):
    simulator = EmbeddedSimulator(0, "turn", programs.with_name("simulator"))
    with closing(simulator), simulator.reached() as bridge:
        return bridge.status(time.monotonic() + 45)["backend"]


@pytest.mark.parametrize("name", ["dotnet", "mono"])
def test_it_runs_on_a_dotnet_or_a_mono_that_it_finds(programs, toolchain, name):
    (programs / name).symlink_to(getattr(toolchain, name))
    assert runtime.find() == [str(programs / name)]
    assert backend(programs) == "simulator"


def test_a_dotnet_that_is_too_old_is_passed_over(programs, toolchain):
    (programs / "dotnet").write_text("#!/bin/sh\necho 'Microsoft.NETCore.App 3.1.32 [/usr/share/dotnet]'\n")
    (programs / "dotnet").chmod(0o755)
    (programs / "mono").symlink_to(toolchain.mono)
    assert runtime.find() == [str(programs / "mono")]


def test_the_sdk_that_a_build_fetched_serves_once_it_is_whole(programs, toolchain, tmp_path):
    fetched = tmp_path / "cache" / "toolchain-0123456789"
    (fetched / "lib").mkdir(parents=True)
    (fetched / "lib" / "dotnet").symlink_to(toolchain.dotnet.parent)
    assert runtime.find() is None
    (fetched / ".complete").touch()
    assert runtime.find() == [str(fetched / "lib" / "dotnet" / "dotnet")]


def test_windows_needs_no_runtime(programs, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert runtime.find_or_fetch() == []


def test_with_no_runtime_the_error_gives_the_command_that_fetches_one(programs, monkeypatch):
    monkeypatch.setitem(sys.modules, "rattler", None)
    with pytest.raises(BridgeError, match="neither was found") as refusal:
        backend(programs)
    assert shlex.split(refusal.value.hint.partition(": ")[2]) == [*map(str, KSP_MCP), "runtime"]


@pytest.mark.parametrize(
    ("modules", "start"),
    [(["pip"], "python -m pip install"), (["ensurepip"], "python -m venv"), ([], "uv pip install")],
)
def test_the_fetcher_goes_into_a_folder_by_whichever_pip_there_is(programs, tmp_path, monkeypatch, modules, start):
    commands = []
    (programs / "uv").touch(0o755)
    monkeypatch.setattr(sys, "executable", "python")
    monkeypatch.setattr(runtime_fetch, "find_spec", lambda name: name in modules or None)
    monkeypatch.setattr(runtime_fetch, "_run", lambda command, variables: commands.append((command, variables)))
    runtime_fetch.fetch(tmp_path / "cache" / "runtime")
    (install, _), (_, variables) = commands[-2:]
    assert start in " ".join(commands[0][0]) and install[install.index("--target") + 1] == variables["PYTHONPATH"]


def test_with_no_pip_at_all_the_package_that_has_it_is_named(programs, monkeypatch):
    monkeypatch.setattr(runtime_fetch, "find_spec", lambda _: None)
    with pytest.raises(BridgeError, match="apt install python3-pip"):
        runtime.provide()


def test_an_entry_carries_what_finds_a_dotnet_that_only_the_shell_knows(programs, toolchain, tmp_path):
    (programs / "dotnet").symlink_to(toolchain.dotnet)
    assert runtime.variables_to_find_it() == {
        "KSP_MCP_CACHE": str(tmp_path / "cache"),
        "DOTNET_ROOT": str(toolchain.dotnet.resolve().parent),
    }


def test_doctor_starts_the_simulator_with_no_game_and_keeps_nothing(tmp_path):
    findings = json.loads(succeed(*KSP_MCP, "doctor", "--sim"))["findings"]
    assert [(each["check"], each["state"]) for each in findings] == [("runtime", "ok"), ("simulator", "ok")]
    assert os.listdir(tmp_path) == []


def test_the_simulator_speaks_utf8_whatever_the_consoles_code_page(tmp_path):
    latin = {"LC_ALL": "en_US.ISO-8859-1"}  # .NET takes its console's encoding from this, as from a code page.
    refused = run(*KSP_MCP, "sim", "--port", "0", "--scenario", "José 长征.json", environment=latin)
    assert refused.returncode == 1 and "José 长征.json" in refused.stderr and "dev.py build" not in refused.stderr


@pytest.mark.parametrize(("number", "words"), [(4551, "Smart App Control"), (1260, "policy"), (225, "virus scanner")])
def test_a_simulator_that_windows_blocks_is_not_blamed_on_the_install(monkeypatch, number, words):
    def blocked(*_, **__):
        error = OSError("blocked")
        error.winerror = number
        raise error

    monkeypatch.setattr(subprocess, "Popen", blocked)
    with pytest.raises(BridgeError, match=words) as refusal:
        backend(products.SIMULATOR)
    assert products.RENEW_HINT not in refusal.value.hint and "the game can still be played" in refusal.value.hint


def test_the_extra_fetches_a_runtime_once(programs, monkeypatch, capfd):
    monkeypatch.setattr(runtime, "FETCH_PATIENCE_S", 600)
    assert backend(programs) == backend(programs) == "simulator"
    printed = capfd.readouterr()
    assert (printed.out, printed.err.count("Fetching")) == ("", 1)


def test_a_failed_fetch_says_why_and_leaves_nothing(programs, tmp_path, monkeypatch):
    (tmp_path / "fetch.py").write_text("import os, sys; os.makedirs(sys.argv[1]); sys.exit('no route to host')")
    monkeypatch.setattr(runtime_fetch, "CONDA_INSTALL", tmp_path / "fetch.py")
    with pytest.raises(BridgeError, match=r"could not fetch.*no route to host"):
        runtime.find_or_fetch()
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_slow_fetch_goes_on_behind_the_call(programs, monkeypatch):
    release, starts = threading.Event(), []
    monkeypatch.setattr(runtime, "_download", runtime._Download())
    monkeypatch.setattr(runtime._download, "_run", lambda: (starts.append(1), release.wait(60)))
    monkeypatch.setattr(runtime, "FETCH_PATIENCE_S", 0)
    for _ in range(2):
        with pytest.raises(BridgeError, match="still being fetched"):
            runtime.find_or_fetch()
    release.set()
    runtime._download._thread.join()
    assert starts == [1]
