"""Chooses the game's folder."""

import argparse
import os
from pathlib import Path

from server.bridge import steam
from server.bridge.errors import BridgeError

DATA_FOLDERS = ("KSP_x64_Data", "KSP_Data", "KSP.app")
HINT = "Give the folder that holds GameData with --ksp-root (-KspRoot for install.ps1), or set KSP_ROOT."


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ksp-root", metavar="DIR", help="the game's folder (default: KSP_ROOT, else Steam's)")


def is_game(folder: Path) -> bool:
    # os.path, since Path raises on a drive that is locked or gone.
    marks = (*DATA_FOLDERS, "KSP_x64.exe", "KSP.x86_64", "GameData/Squad")
    return os.path.isdir(folder / "GameData") and any(os.path.exists(folder / mark) for mark in marks)


def find(given: str | None) -> Path:
    # Quotes come with a path copied from Explorer, and cmd turns a last backslash into one.
    if named := (given or os.environ.get("KSP_ROOT", "")).strip().strip('"'):
        folder = Path(os.path.realpath(os.path.expanduser(named)))
        if is_game(folder):
            return folder
        around = next(filter(is_game, folder.parents), None)
        raise BridgeError("not_the_game", f"{folder} is not the game's folder.", f"Give {around}." if around else HINT)
    found = sorted({folder.resolve() for folder in steam.candidates() if is_game(folder)})
    if not found:
        raise BridgeError("game_not_found", "Kerbal Space Program is in none of Steam's libraries.", HINT)
    if len(found) > 1:
        raise BridgeError("several_games", f"The game is in several folders: {'; '.join(map(str, found))}.", HINT)
    return found[0]


def find_or_offer_simulator(given: str | None) -> Path:
    try:
        return find(given)
    except BridgeError as error:
        if error.code == "game_not_found":
            error.hint += " For the simulator, which needs no game, add --sim."
        raise
