"""Compiles the C#, and puts each product where it is used."""

import json
import shutil
import subprocess
from pathlib import Path

from devtools.cache import ROOT, SetupError
from devtools.csharp.wire import generate
from devtools.toolchain import Toolchain
from server.bridge.runtime import ENVIRONMENT, OLDEST_DOTNET

PLUGIN = ROOT / "ksp-plugin"
SOLUTION = PLUGIN / "KspMcp.slnx"
GENERATED = PLUGIN / "build" / "wire"
CORE = "KspMcp.Core.dll"

# With this beside it, a program for .NET Framework runs on current .NET.
RUNTIME_CONFIG = {
    "runtimeOptions": {
        "framework": {"name": "Microsoft.NETCore.App", "version": f"{OLDEST_DOTNET}.0.0"},
        "rollForward": "LatestMajor",
        # With its usual settings, tiered compilation costs a mission 40% more. The server gives it better ones.
        "configProperties": {"System.GC.Concurrent": False, "System.Runtime.TieredCompilation": False},
    }
}


def compile_project(toolchain: Toolchain, project: Path, configuration: str = "Release") -> None:
    generate(GENERATED)
    command = [toolchain.dotnet, "build", project, "--configuration", configuration, "--verbosity", "quiet"]
    if subprocess.run([str(word) for word in command], env=toolchain.environment, check=False).returncode != 0:
        raise SetupError(f"{project.relative_to(ROOT)} did not compile: see the errors above.")


def output_of(assembly: str, configuration: str = "Release") -> Path:
    return PLUGIN / "build" / "artifacts" / "bin" / assembly / configuration.lower()


def runnable(assembly: str) -> Path:
    """A compiled program, made ready for `dotnet` as well as for Mono."""
    (output_of(assembly) / f"{assembly}.runtimeconfig.json").write_text(json.dumps(RUNTIME_CONFIG), encoding="utf-8")
    return output_of(assembly) / f"{assembly}.exe"


def build_simulator(toolchain: Toolchain) -> Path:
    print("Building the simulator", flush=True)
    compile_project(toolchain, PLUGIN / "src" / "Simulator")
    program = runnable("KspMcp.Simulator")
    files = [program, program.with_suffix(".runtimeconfig.json"), program.with_name(CORE)]
    folder = _gather(files, PLUGIN / "build" / "simulator")
    launcher = {"version": 1, "runtime": [str(toolchain.dotnet)], "environment": ENVIRONMENT}
    (folder / "launcher.json").write_text(json.dumps(launcher), encoding="utf-8")
    return folder


def build_plugin(toolchain: Toolchain, configuration: str = "Release") -> Path:
    print("Building the plugin", flush=True)
    compile_project(toolchain, PLUGIN / "src" / "Game", configuration)
    built = output_of("KspMcpBridge", configuration)
    return _gather([built / "KspMcpBridge.dll", built / CORE], PLUGIN / "GameData" / "KspMcp" / "Plugins").parent


def _gather(files: list[Path], folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        # Replaced and not overwritten, since a simulator that is running has the old one mapped.
        Path(shutil.copy(file, folder / f"{file.name}.new")).replace(folder / file.name)
    return folder
