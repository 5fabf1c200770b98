"""Fetches .NET from conda-forge into a folder. It installs nothing into Python, so a system's Python allows it."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

FETCHED = "dotnet-runtime 10.*"
RATTLER = "py-rattler==0.30.0"
CONDA_INSTALL = Path(__file__).with_name("conda_install.py")
NO_SUCH_PACKAGE = 3  # Its exit code, when conda-forge was reached and has none for the platform.


class FetchError(Exception):
    """Says why, in a few words."""


def has_fetcher() -> bool:
    """The [sim] extra brings it."""
    return find_spec("rattler") is not None


def fetch(folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, suffix=".part") as name:
        work, variables = Path(name), {}
        if not has_fetcher():
            # PEP 668 forbids an install into the system's Python, but not one into a folder.
            _run([*_pip(work), "install", "--quiet", "--target", str(work / "fetcher"), RATTLER], {})
            variables = {"PYTHONPATH": str(work / "fetcher")}
        _run([sys.executable, str(CONDA_INSTALL), str(folder), FETCHED], variables)


def _pip(work: Path) -> list[str]:
    """The environments of pipx and uv have none, and neither has a bare Debian."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if find_spec("ensurepip"):
        _run([sys.executable, "-m", "venv", str(work / "venv")], {})
        return [str(work / "venv" / "bin" / "python"), "-m", "pip"]
    if uv := shutil.which("uv"):
        return [uv, "pip"]
    raise FetchError("this Python has no pip, which Debian and Ubuntu add by `sudo apt install python3-pip`")


def _run(command: list[str], variables: dict[str, str]) -> None:
    environment = os.environ | {"PIP_DISABLE_PIP_VERSION_CHECK": "1", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0"}
    ran = subprocess.run(
        command, env=environment | variables, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if ran.returncode:
        raise FetchError((ran.stderr.strip().splitlines() or [f"exit code {ran.returncode}"])[-1])
