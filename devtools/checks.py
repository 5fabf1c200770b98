"""Every check of the project, with one count at the end."""

import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from devtools.browser import PLAYWRIGHT, browser_environment
from devtools.build import PLUGIN, SOLUTION, build_plugin, build_simulator, compile_project, runnable
from devtools.cache import ROOT, python_with
from devtools.release import HATCHLING
from devtools.toolchain import RATTLER, checking_tool, find_toolchain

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

# A file to a worker, so that the costly fixtures of a module are made once.
SIDE_BY_SIDE = ("--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile")


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    failures: list[str] = field(default_factory=list)

    def run(self, title: str, command: Sequence[object], environment: dict[str, str] | None = None) -> None:
        """A suite counts as the tests that its last line reports, and any other check as one."""
        print(f"\n== {title}", flush=True)
        last = ""
        with subprocess.Popen(
            [str(word) for word in command], cwd=ROOT, env=environment, stdout=subprocess.PIPE, errors="replace"
        ) as process:
            for line in process.stdout or ():
                print(line, end="", flush=True)
                last = line.strip() or last
        counts = {outcome: int(count) for count, outcome in re.findall(r"(\d+) (passed|failed|error)", last)}
        is_sound = process.returncode == 0
        self.passed += counts.get("passed", int(is_sound))
        if not is_sound:
            self.failed += max(1, counts.get("failed", 0) + counts.get("error", 0))
            self.failures.append(title)


def _python() -> Path:
    return python_with("dev", REQUIREMENTS)


def run_all(long: bool) -> int:
    toolchain, python = find_toolchain(), _python()
    clients = {name: str(python_with("client", [package])) for name, package in CLIENTS.items()}
    browser = browser_environment(python)
    build_simulator(toolchain)
    build_plugin(toolchain)
    compile_project(toolchain, SOLUTION)
    tests, environment = runnable("KspMcp.Tests"), toolchain.environment

    # Hundreds of servers are started, and each would compile its source afresh where Python may write no bytecode.
    subprocess.run([python, "-m", "compileall", "-q", "server", "devtools"], cwd=ROOT, check=False)

    tally = Tally()
    tally.run("ruff check", [python, "-m", "ruff", "check"])
    tally.run("ruff format", [python, "-m", "ruff", "format", "--check"])
    tally.run("mypy", [python, "-m", "mypy"])
    tally.run("actionlint", [checking_tool("actionlint"), *ROOT.glob(".github/workflows/*.yml")])
    tally.run(
        "dotnet format", [toolchain.dotnet, "format", SOLUTION, "--no-restore", "--verify-no-changes"], environment
    )
    tally.run("C# tests on .NET", [toolchain.dotnet, tests, ROOT], environment)
    if toolchain.mono:
        tally.run("C# tests on Mono", [toolchain.mono, tests, ROOT], environment)
    else:
        tally.run("C# tests on .NET Framework", [tests, ROOT], environment)
    # What an earlier run left would count for a test that has gone since.
    shutil.rmtree(PLUGIN / "build" / "artifacts" / "method-traces", ignore_errors=True)
    chosen = () if long else ("-m", "not long")
    tally.run("Python tests", [python, "-m", "pytest", *SIDE_BY_SIDE, *chosen], {**environment, **clients, **browser})
    tally.run("Adapter methods", [python, "-m", "pytest", "tests/plugin/check_methods_run.py"], environment)

    print("".join(f"\nFailed: {title}" for title in tally.failures))
    print(f"{tally.passed} passed, {tally.failed} failed")
    return int(tally.failed > 0)


def format_all() -> int:
    toolchain, python = find_toolchain(), _python()
    subprocess.run([python, "-m", "ruff", "check", "--fix-only"], cwd=ROOT, check=True)
    subprocess.run([python, "-m", "ruff", "format"], cwd=ROOT, check=True)
    compile_project(toolchain, SOLUTION)
    subprocess.run([toolchain.dotnet, "format", SOLUTION], cwd=PLUGIN, env=toolchain.environment, check=True)
    return 0
