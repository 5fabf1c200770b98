"""The dashboard inside an MCP server's process."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from server.bridge.game import Game, RunningGame
from server.bridge.home import home_folder
from server.dashboard.game_link import WatchedSimulator, running_game
from server.dashboard.site import Site
from server.dashboard.web import Dashboard


@contextmanager
def dashboard_beside(game: Game, port: int | None) -> Iterator[Game]:
    """Gives the game that the tools should play."""
    simulator = None if isinstance(game, RunningGame) else WatchedSimulator(game)
    site = Site(simulator.locate if simulator else running_game, home_folder())
    dashboard = Dashboard.listening(site, port)
    print(f"Mission control is at {dashboard.url}", file=sys.stderr, flush=True)
    with dashboard.in_background():
        yield simulator or game
