"""Chooses the map of biomes that a page gets: the running game's own if there is one, else a recorded one."""

import threading
from contextlib import suppress
from pathlib import Path

from server.bridge.errors import BridgeError
from server.dashboard.biomes import BiomeMap, keep_map, read_map, recorded_map
from server.dashboard.game_link import GameLink
from server.dashboard.readings import asking, deadline


class Atlas:
    def __init__(self, link: GameLink, home: Path) -> None:
        self._link = link
        self._home = home
        self._lock = threading.Lock()
        self._read: dict[tuple[str, str], BiomeMap] = {}  # By the run of the game, and the body.

    def map_of(self, body: str, is_of_game: bool) -> BiomeMap:
        if is_of_game:
            with self._lock, suppress(BridgeError):
                bridge = self._link.bridge()
                status = bridge.read_status(deadline())
                key = status.run_id, body
                if status.backend == "game" and key not in self._read:
                    self._read[key] = read_map(asking(bridge), body)
                    keep_map(self._home, body, self._read[key])
                if key in self._read:
                    return self._read[key]
        return recorded_map(self._home, body, is_of_game)
