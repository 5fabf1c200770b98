"""A Python for Windows that runs under Wine, so that Linux can test what the server does on Windows."""

import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from devtools.cache import cached
from devtools.toolchain import from_conda

# Python 3.12 needs a call that Wine 8 lacks.
PACKAGES = ["python 3.11.*", "pytest 9.*"]
NO_WINE = "Wine is not installed, or this is not Linux on x86-64"

# Those that meet the system: pipes, sockets, processes, files and the registry. None needs .NET, which Wine lacks.
# Under Wine a server takes a second to start, so the rest are left to Windows itself.
TESTS = (
    "tests/test_bridge_client.py",
    "tests/test_endpoint_files.py",
    "tests/test_journal.py",
    "tests/test_sweep_processes.py",
    "tests/test_protocol.py::TransportTests",
    "tests/test_wire_faults.py",
    "tests/install/test_client_setup.py",
    "tests/install/test_doctor.py",
    "tests/install/test_install.py",
    "tests/install/test_on_windows.py",
    "tests/install/test_shell_words.py",
)


@dataclass(frozen=True)
class WindowsPython:
    command: list[str]
    variables: dict[str, str]


def windows_python() -> WindowsPython | None:
    """None where Wine cannot run it. It needs no root."""
    wine = shutil.which("wine")
    if not (wine and sys.platform == "linux" and platform.machine() == "x86_64"):
        return None
    python = from_conda("windows-python", PACKAGES, platform="win-64")
    variables = {
        "WINEARCH": "win64",
        "WINEDEBUG": "-all",
        # So that Wine offers no downloads, and adds nothing to the user's menus.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "WINEPATH": ";".join(map(windows_path, (python, python / "Library" / "bin"))),
        "LC_ALL": "C.UTF-8",  # Wine reads the names of files in this.
        "DISPLAY": "",
        "LD_LIBRARY_PATH": "",
        "PYTHONDONTWRITEBYTECODE": "",
    }

    def make_prefix(folder: Path) -> None:
        folder.mkdir(parents=True)
        environment = os.environ | variables | {"WINEPREFIX": str(folder)}
        # The pipes close when Wine's own programs have ended, and so have written the registry.
        subprocess.run([wine, "winecfg", "-v", "win10"], env=environment, input=b"", capture_output=True, check=True)

    prefix = cached("wine", ["a Windows 10 for Wine"], make_prefix)
    return WindowsPython([wine, str(python / "python.exe")], variables | {"WINEPREFIX": str(prefix)})


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")
