"""The saves that the test flight makes for itself, and a line to the game that will change no other."""

import itertools
import re
import time
from collections.abc import Iterable
from pathlib import Path

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.bridge.records import Telemetry
from server.doctor.flight.gauge import REPORT
from server.mission.link import Link, command_deadline
from server.mission.monitor import LOADING_LIMIT_S
from server.wire.command import Command, ReplyT
from server.wire.game import NewGame, NewSandbox

NAME = "KspMcp-doctor"
CAREER_NAME = f"{NAME}-career"

# Wall minutes for one probe: over twice what the longest takes in a game that keeps up with real time.
STALL_MINUTES = 25


class LeftSandboxError(Exception):
    """The player has opened another save, or the main menu."""


class SandboxLink(Link):
    def __init__(self, bridge: Bridge, name: str) -> None:
        super().__init__(bridge, runs_clock=True)
        self.name = name
        self.restart_timer()

    def restart_timer(self) -> None:
        self._stall_time = time.monotonic() + 60 * STALL_MINUTES

    def call(self, command: Command[ReplyT], request_id: str | None = None) -> ReplyT:
        if command.declaration.effect != "reads":
            self.require_sandbox()
        return super().call(command, request_id)

    def read(self) -> Telemetry:
        if time.monotonic() > self._stall_time:
            raise RefusalError("timed_out", f"It had not ended after {STALL_MINUTES} minutes.", REPORT)
        return super().read()

    def require_sandbox(self) -> None:
        if self._bridge.read_status(command_deadline()).save != self.name:
            raise LeftSandboxError


def is_ours(save: str) -> bool:
    return re.fullmatch(rf"({NAME}|{CAREER_NAME})(-\d+)?", save) is not None


def stamps(folder: Path) -> dict[Path, tuple[int, int]]:
    """The size and the time of each file of a save."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in files}


def free_name(saves: Iterable[str], stem: str = NAME) -> str:
    taken = {save.casefold() for save in saves}
    names = (f"{stem}-{number}" if number > 1 else stem for number in itertools.count(1))
    return next(name for name in names if name.casefold() not in taken)


def start(bridge: Bridge, name: str) -> None:
    link = Link(bridge, runs_clock=True)
    with link.flying():
        _open(link, NewSandbox(name=name))


def start_career(link: SandboxLink, name: str) -> None:
    """On Easy, which has funds for each kind of purchase. The link then keeps to that save."""
    _open(link, NewGame(name=name, mode="career", difficulty="easy"))
    link.name = name


def _open(link: Link, new: NewSandbox | NewGame) -> None:
    def is_open() -> bool:
        status = link.status()
        return status.ready and status.save == new.name

    link.call(new)
    limit = time.monotonic() + LOADING_LIMIT_S
    link.until(lambda _: is_open() or time.monotonic() > limit)
    if not is_open():
        raise RefusalError("scene_failed", f"The game did not open the save {new.name}.", REPORT)
