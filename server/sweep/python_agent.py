"""The process of an agent that is a Python function. It reads its orders from its input."""

import importlib
import json
import os
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any


def main() -> None:
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    from server.sweep.client import GameClient

    orders = json.load(sys.stdin)
    play = _load(orders["function"], orders["copy"], orders["task"])
    outcome = play(GameClient(orders["port"], orders["token"], orders["text"]))
    if isinstance(outcome, Coroutine):
        import asyncio  # Only an `async def` pays for it.

        asyncio.run(outcome)


def _load(function: str, copy: str | None, task: str) -> Callable[[Any], object]:
    if function == "idle":
        return lambda game: game.call("ksp_status")
    if function == "scripted":
        from server.suite.solutions import solve

        return lambda game: solve(task, game)
    place, _, name = function.rpartition(":")
    # The file is the copy made as the sweep began. It may import what lies beside the original, if that is here.
    sys.path.insert(0, os.path.abspath(os.path.dirname(place) if copy else os.curdir))
    if copy:
        sys.path.append(os.path.dirname(copy))
    module = importlib.import_module(Path(copy).stem if copy else place)
    if not callable(getattr(module, name, None)):
        sys.exit(f"{place} has no function {name}.")
    play: Callable[[Any], object] = getattr(module, name)
    return play


if __name__ == "__main__":
    main()
