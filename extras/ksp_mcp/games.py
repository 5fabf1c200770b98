"""Each sample's own server, from its start to its score."""

import json
import shutil
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from inspect_ai.util import store

from server.rehearsal.scratch import scratch_home
from server.sweep.client import GameClient
from server.sweep.layout import SCORE
from server.sweep.relay import Relay
from server.sweep.task_server import TaskServer

# Where a sample's store has the key of its game. The store is logged, so it cannot hold the game itself.
GAME_KEY = "ksp_mcp:game"


class Game:
    """Its methods wait on a process, so call them from a thread."""

    def __init__(self, task: str, seed: int, toolset: str, keep_in: Path | None) -> None:
        self._keep_in = keep_in
        with ExitStack() as files, ExitStack() as processes:
            self._folder = files.enter_context(scratch_home())
            server = processes.enter_context(closing(TaskServer(task, seed, toolset, self._folder)))
            relay = Relay(server)
            processes.callback(relay.close)
            self.client = GameClient(relay.port, relay.token, "")
            self.listing = self.client.tools()
            self._files, self._processes = files.pop_all(), processes.pop_all()

    def finish(self) -> dict[str, Any]:
        """Ends the server, and returns its score file."""
        with self._files:
            self._processes.close()
            self.client.close()
            if self._keep_in:
                shutil.copytree(self._folder, self._keep_in)
            score: dict[str, Any] = json.loads((self._folder / SCORE).read_bytes())
            return score


OPEN_GAMES: dict[str, Game] = {}


def current_game() -> Game | None:
    """Of the sample that is running. None once it has been scored."""
    return OPEN_GAMES.get(store().get(GAME_KEY, ""))
