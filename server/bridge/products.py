"""Where the compiled simulator and plugin are: inside a released package, or in the checkout that built them."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
LAUNCHER = PACKAGE / "launch.py"
_BUNDLED, _SOURCES = PACKAGE / "bundled", PACKAGE.parent / "ksp-plugin"
_IS_CHECKOUT = _SOURCES.is_dir() and not _BUNDLED.is_dir()

SIMULATOR = _SOURCES / "build" / "simulator" if _IS_CHECKOUT else _BUNDLED / "simulator"
PLUGIN = (_SOURCES if _IS_CHECKOUT else _BUNDLED) / "GameData" / "KspMcp"
RENEW_HINT = (
    "Run `python dev.py build` in the project's folder, then try again."
    if _IS_CHECKOUT
    else "Install ksp-mcp again, and see that no virus scanner removes its files."
)


def own_command(*arguments: str) -> str:
    """What a user can paste into a shell, in any folder, to run this very copy of `ksp-mcp`."""
    return command_line([sys.executable, str(LAUNCHER), *arguments])


def command_line(words: Sequence[str]) -> str:
    if sys.platform != "win32":
        import shlex  # On first use, to keep it out of start-up.

        return shlex.join(words)
    line = " ".join(map(_for_powershell, words))
    return f"& {line}" if line.startswith('"') else line  # PowerShell would take a first word in quotes for text.


def _for_powershell(word: str) -> str:
    """In quotes, it also hands on the `--` that it would take for itself."""
    is_plain = re.fullmatch(r"(--)?\w[\w.:\\-]*", word)
    return word if is_plain else '"' + re.sub(r"([`$])", r"`\1", word) + '"'
