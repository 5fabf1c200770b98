"""Tools that are fetched once, and kept outside the checkout."""

import hashlib
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from server.bridge.runtime import cache_folder

ROOT = Path(__file__).resolve().parent.parent
WINDOWS = sys.platform == "win32"

# By folder, since two threads may want the same tool.
_filling: dict[Path, threading.Lock] = {}


class SetupError(Exception):
    """Says what could not be fetched or built, and what to do."""


def cached(name: str, contents: Sequence[str], fill: Callable[[Path], object]) -> Path:
    """A folder that holds `contents`. One that was left half filled is made again."""
    folder = cache_folder() / f"{name}-{hashlib.sha256(repr(list(contents)).encode()).hexdigest()[:10]}"
    with _filling.setdefault(folder, threading.Lock()):
        if not (folder / ".complete").exists():
            _fetch(folder, contents, fill)
            (folder / ".complete").touch()
    return folder


def _fetch(folder: Path, contents: Sequence[str], fill: Callable[[Path], object]) -> None:
    print(f"Fetching {', '.join(contents)} into {folder}", flush=True)
    shutil.rmtree(folder, ignore_errors=True)
    try:
        fill(folder)
    except subprocess.CalledProcessError as error:
        raise SetupError(
            f"Could not fetch {', '.join(contents)}: see above. Is this computer offline? Fetching needs PyPI, "
            "conda-forge and Python's venv module. Mend that, and run the command again."
        ) from error


def python_with(name: str, requirements: Sequence[str]) -> Path:
    """The interpreter of a virtual environment that has these packages."""
    interpreter = "Scripts/python.exe" if WINDOWS else "bin/python"

    def fill(folder: Path) -> None:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements]
        subprocess.run([folder / interpreter, *pip], check=True)

    return cached(f"{name}-py{sys.version_info.major}{sys.version_info.minor}", requirements, fill) / interpreter
