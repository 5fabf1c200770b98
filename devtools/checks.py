"""Every check of the project, with one count at the end."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from devtools import wine
from devtools.browser import PLAYWRIGHT, browser_environment
from devtools.build import PLUGIN, SOLUTION, build_plugin, build_simulator, compile_project, runnable
from devtools.cache import ROOT, WINDOWS, python_with
from devtools.inspect_extra import inspect_environment
from devtools.real_clients import real_clients_environment
from devtools.release import HATCHLING
from devtools.tally import Tally
from devtools.toolchain import Toolchain, checking_tool, find_toolchain
from server.bridge.runtime_fetch import RATTLER

REQUIREMENTS = [
    HATCHLING,
    PLAYWRIGHT,
    RATTLER,
    "distributed==2026.11.0",
    "dnfile==0.18.0",
    "hypothesis==6.168.5",
    "jsonschema==4.26.0",
    "lamberthub==1.0.0",
    "mypy==2.5.0",
    "pytest==9.2.0",
    "pytest-xdist==3.9.0",
    "ruff==0.17.8",
]

# The two generations of the official client cannot share an environment.
CLIENTS = {
    "KSP_MCP_TEST_CLIENT_V1": "mcp==1.30.0",
    "KSP_MCP_TEST_CLIENT_V2": "mcp==2.4.1" if sys.version_info >= (3, 11) else "mcp==2.3.0",  # 2.4 needs Python 3.11.
}

# A test spends a quarter of its time waiting, so one worker more than there are cores keeps them all busy.
WORKERS = min(4, (os.cpu_count() or 1) + 1)

# A file to a worker, so that the costly fixtures of a module are made once. In the order of their names, the short
# files come last, and so the workers end together.
SIDE_BY_SIDE = (f"--numprocesses={WORKERS}", "--dist=loadfile", "--no-loadscope-reorder")


def _python() -> Path:
    return python_with("dev", REQUIREMENTS)


def run_all(long: bool) -> int:
    tally = Tally()
    with ThreadPoolExecutor() as threads:
        building = threads.submit(_build)
        fetching = [threads.submit(fetch) for fetch in FETCHES]
        python, toolchain = _python(), building.result()
        environment = toolchain.environment
        for fetch in fetching:
            environment |= fetch.result()
        others = threads.submit(_run_other_checks, tally, toolchain, python, long)
        _run_python_tests(tally, python, environment, long)
        others.result()
    print("".join(f"\nFailed: {title}" for title in tally.failures))
    print(f"{tally.passed} passed, {tally.failed} failed")
    return int(tally.failed > 0)


def _build() -> Toolchain:
    toolchain = find_toolchain()
    build_simulator(toolchain)
    build_plugin(toolchain)
    compile_project(toolchain, SOLUTION)  # Last, since one of its probes refers to the installed plugin.
    return toolchain


def _mcp_clients() -> dict[str, str]:
    return {name: str(python_with("client", [package])) for name, package in CLIENTS.items()}


def _conda_programs() -> dict[str, str]:
    """Fetched now, or several workers would do that at once. They share conda's cache, so they take turns."""
    find_toolchain()
    checking_tool("actionlint")
    wine.windows_python()
    return {}


# These run side by side while the C# compiles. Each gives the variables that tell the tests where its tools are.
FETCHES: tuple[Callable[[], dict[str, str]], ...] = (
    _conda_programs,
    _mcp_clients,
    real_clients_environment,
    lambda: browser_environment(_python()) | inspect_environment(_python()),
)


def _run_python_tests(tally: Tally, python: Path, environment: dict[str, str], long: bool) -> None:
    # Hundreds of servers are started, and each would compile its source afresh where Python may write no bytecode.
    subprocess.run([python, "-m", "compileall", "-q", "server", "devtools"], cwd=ROOT, check=False)
    # What an earlier run left would count for a test that has gone since.
    shutil.rmtree(PLUGIN / "build" / "artifacts" / "method-traces", ignore_errors=True)
    chosen = () if long else ("-m", "not long")
    tally.run("Python tests", [python, "-m", "pytest", *SIDE_BY_SIDE, *chosen], environment, is_live=True)
    tally.run("Adapter methods", [python, "-m", "pytest", "tests/plugin/check_methods_run.py"], environment)


def _run_other_checks(tally: Tally, toolchain: Toolchain, python: Path, long: bool) -> None:
    """One after another, beside the Python tests."""
    tests, environment = runnable("KspMcp.Tests"), toolchain.environment
    tally.run("ruff check", [python, "-m", "ruff", "check"])
    tally.run("ruff format", [python, "-m", "ruff", "format", "--check"])
    tally.run("mypy", [python, "-m", "mypy"])
    for interpreter in inspect_environment(python).values():
        options = ["--python-executable", interpreter, "--cache-dir=.mypy_cache/extras"]
        tally.run("mypy on the Inspect AI extra", [python, "-m", "mypy", *options, "extras"])
    tally.run("actionlint", [checking_tool("actionlint"), *ROOT.glob(".github/workflows/*.yml")])
    tally.run(
        "dotnet format", [toolchain.dotnet, "format", SOLUTION, "--no-restore", "--verify-no-changes"], environment
    )
    tally.run("C# tests on .NET", [toolchain.dotnet, tests, ROOT], environment)
    if toolchain.mono:
        flights = {"KSP_MCP_TEST_LONG": "1"} if long else {}
        tally.run("C# tests on Mono", [toolchain.mono, tests, ROOT], environment | flights)
    elif WINDOWS:
        tally.run("C# tests on .NET Framework", [tests, ROOT], environment)
    else:
        print("\n== C# tests on Mono: skipped, since there is no Mono on PATH", flush=True)
    if windows := wine.windows_python():
        pytest = [*windows.command, "-m", "pytest", "-p", "no:cacheprovider", "-m", "not long", *wine.TESTS]
        tally.run("Python tests under Wine", pytest, os.environ | windows.variables)
    elif not WINDOWS:
        print(f"\n== Python tests under Wine: skipped, since {wine.NO_WINE}", flush=True)


def format_all() -> int:
    toolchain, python = _build(), _python()
    subprocess.run([python, "-m", "ruff", "check", "--fix-only"], cwd=ROOT, check=True)
    subprocess.run([python, "-m", "ruff", "format"], cwd=ROOT, check=True)
    subprocess.run([toolchain.dotnet, "format", SOLUTION], cwd=PLUGIN, env=toolchain.environment, check=True)
    return 0
