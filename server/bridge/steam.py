"""Where Steam, and the other stores, put the game."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

GAME_FOLDER = "Kerbal Space Program"
APP_ID = "220200"
REGISTRY_KEY = r"Software\Valve\Steam"

STEAM_IN_HOME = (
    ".steam/steam",
    ".local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    "snap/steam/common/.local/share/Steam",
    "Library/Application Support/Steam",
)
OTHER_STORES = ("GOG Galaxy/Games/Kerbal Space Program", "Epic Games/KerbalSpaceProgram/English")

# Older Steam numbers its libraries. Today's numbers a block for each, and lists the sizes of its games by number too.
LIBRARY = re.compile(r'"(?:path|\d+)"[ \t]+"((?:[^"\\]|\\.)*)"', re.IGNORECASE)


def candidates() -> Iterator[Path]:
    """Folders that may hold the game."""
    yield from (library / "steamapps" / "common" / GAME_FOLDER for library in _all_libraries())
    yield from (folder / store for folder in _program_folders() for store in OTHER_STORES)


def proton_prefixes() -> Iterator[Path]:
    """Folders where Proton may keep the game's Windows drive."""
    return (library / "steamapps" / "compatdata" / APP_ID / "pfx" for library in _all_libraries())


def _program_folders() -> list[Path]:
    return [Path(folder) for name in ("PROGRAMFILES(X86)", "PROGRAMFILES") if (folder := os.environ.get(name))]


def _all_libraries() -> Iterator[Path]:
    in_programs = [folder / "Steam" for folder in _program_folders()]
    for steam in (*_registered(), *in_programs, *(Path.home() / each for each in STEAM_IN_HOME)):
        yield from (steam, *_libraries(steam))


def _libraries(steam: Path) -> Iterator[Path]:
    for folder in ("steamapps", "config"):
        with suppress(OSError):
            text = (steam / folder / "libraryfolders.vdf").read_text("utf-8", errors="replace")
            paths = (Path(re.sub(r"\\(.)", r"\1", value)) for value in LIBRARY.findall(text))
            yield from filter(Path.is_absolute, paths)


def _registered() -> list[Path]:
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, REGISTRY_KEY) as key:
            return [Path(winreg.QueryValueEx(key, "SteamPath")[0])]
    return []
