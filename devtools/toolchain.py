"""The .NET SDK and Mono: those on PATH if they will do, else conda-forge's."""

import os
import platform
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from devtools.cache import WINDOWS, SetupError, cached, python_with
from server.bridge.runtime_fetch import CONDA_INSTALL, NO_SUCH_PACKAGE, RATTLER

DOTNET_MAJOR = 10
MONO = "mono 6.12.*"


@dataclass(frozen=True)
class Toolchain:
    dotnet: Path
    references: Path
    """The class library of .NET Framework 4.7.1, which everything is compiled against."""
    mono: Path | None
    """None on Windows, whose own .NET Framework stands in, and on Apple Silicon unless the user has installed one."""
    libraries: Path | None
    """Where conda keeps the ICU that its .NET needs."""

    @property
    def environment(self) -> dict[str, str]:
        programs = [str(program.parent) for program in (self.dotnet, self.mono) if program]
        variables = {
            **os.environ,
            # Last, so that conda's copies of common programs hide nothing.
            "PATH": os.pathsep.join([programs[0], os.environ.get("PATH", ""), *programs[1:]]),
            "DOTNET_ROOT": str(self.dotnet.parent),
            "NET471_REFERENCES": str(self.references),
            "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
            "DOTNET_NOLOGO": "1",
            # No build server outlives the command.
            "MSBUILDDISABLENODEREUSE": "1",
            "UseSharedCompilation": "false",
        }
        return {**variables, "LD_LIBRARY_PATH": str(self.libraries)} if self.libraries else variables


def find_toolchain() -> Toolchain:
    dotnet, mono = _dotnet_on_path(), _mono_on_path()
    is_mono_fetched = not (mono or WINDOWS or _is_apple_silicon())
    specs = [*([] if dotnet else [f"dotnet-sdk {DOTNET_MAJOR}.*"]), *([MONO] if is_mono_fetched else [])]
    prefix = from_conda("toolchain", specs) if specs else Path()
    if WINDOWS:
        framework = Path(os.environ["WINDIR"], "Microsoft.NET", "Framework64", "v4.0.30319")
        return Toolchain(dotnet or prefix / "dotnet" / "dotnet.exe", framework, None, None)
    if is_mono_fetched:
        mono = prefix / "bin" / "mono"
    # The class library is the same for every platform, so a Mono that cannot run here serves to compile against.
    library = mono or from_conda("references", [MONO], platform="linux-64") / "bin" / "mono"
    return Toolchain(
        dotnet or prefix / "lib/dotnet/dotnet", _references(library), mono, None if dotnet else prefix / "lib"
    )


def _is_apple_silicon() -> bool:
    """conda-forge has no Mono for it."""
    return (sys.platform, platform.machine()) == ("darwin", "arm64")


def from_conda(name: str, specs: list[str], platform: str | None = None) -> Path:
    """For this computer, unless another `platform` is named."""

    def fill(folder: Path) -> None:
        foreign = ["--platform", platform] if platform else []
        fetch = subprocess.run([python_with("rattler", [RATTLER]), CONDA_INSTALL, folder, *specs, *foreign])
        if fetch.returncode == NO_SUCH_PACKAGE:
            raise SetupError(
                f"conda-forge has no {' and '.join(specs)} for this computer. Install that by its maker's "
                "instructions, put it on PATH, and run the command again."
            )
        fetch.check_returncode()

    return cached(name, specs, fill)


def _on_path(program: str) -> Path | None:
    found = shutil.which(program)
    return Path(found).resolve() if found else None


def _dotnet_on_path() -> Path | None:
    dotnet = _on_path("dotnet")
    sdks = subprocess.run([dotnet, "--list-sdks"], capture_output=True, check=False).stdout if dotnet else b""
    return dotnet if any(int(major) >= DOTNET_MAJOR for major in re.findall(rb"^(\d+)\.", sdks, re.MULTILINE)) else None


def _mono_on_path() -> Path | None:
    mono = _on_path("mono")
    return mono if mono and _references(mono).is_dir() else None


def _references(mono: Path) -> Path:
    return mono.parent.parent / "lib" / "mono" / "4.7.1-api"


def checking_tool(program: str) -> Path:
    """`pwsh`, `actionlint`, or the oldest `python` that the project supports."""
    prefix = from_conda("checking", ["powershell 7.*", "actionlint 1.7.*", "python 3.10.*"])
    folders = os.pathsep.join(str(prefix / folder) for folder in ("bin", "Library/bin", "Scripts", "."))
    if found := shutil.which(program, path=folders):
        return Path(found)
    raise SetupError(f"{program} is not in {prefix}. Delete that folder, and run the command again.")
