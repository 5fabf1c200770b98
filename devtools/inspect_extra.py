"""The environment in which the Inspect AI extra is checked. Its packages' versions clash with those of the rest."""

import subprocess
import sys
from pathlib import Path

from devtools.cache import WINDOWS, cached

INSPECT_AI = "inspect-ai==0.3.299"
UV = "uv==0.14.0"
VARIABLE = "KSP_MCP_TEST_INSPECT"


def inspect_environment(python: Path) -> dict[str, str]:
    """Names its interpreter for the tests. `python` has pip. Empty on a Python that is too old for Inspect."""
    if sys.version_info < (3, 11):
        return {}
    interpreter = "Scripts/python.exe" if WINDOWS else "bin/python"

    def fill(folder: Path) -> None:
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        # uv installs Inspect's 80 packages in a tenth of the time that pip takes.
        subprocess.run([python, "-m", "pip", "--python", folder / interpreter, "install", "--quiet", UV], check=True)
        install = ["pip", "install", "--quiet", "--no-cache", INSPECT_AI]
        subprocess.run([folder / interpreter, "-m", "uv", *install], check=True)

    folder = cached(f"inspect-py{sys.version_info.major}{sys.version_info.minor}", [INSPECT_AI], fill)
    return {VARIABLE: str(folder / interpreter)}
