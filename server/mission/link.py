"""A mission's line to the game: its commands, and its place among the waits.

At turn pace a mission never asks for the clock to run; a client's wait does that. It keeps its place at the shared poll
from start to end, so no poll opens, and no step passes, while it plans or commands.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError
from server.bridge.feed import Interest
from server.bridge.records import Telemetry
from server.wire.command import Command, ReplyT
from server.wire.limits import EVENT_RING_SIZE
from server.wire.status import BridgeStatus, CareerStatus

if TYPE_CHECKING:
    from server.bridge.client import Bridge

# Wall seconds for one command: Core's own limit on its queue, and time to answer.
COMMAND_LIMIT_S = 40.0

SECTIONS = ("editor", "flight")


class ClosedError(Exception):
    """The mission was cancelled or taken over, and may send no more."""


class Link:
    def __init__(self, bridge: "Bridge", *, runs_clock: bool = False) -> None:
        """`runs_clock` is for a rehearsal, whose simulator has no client to wait on it."""
        self._bridge = bridge
        self._runs_clock = runs_clock
        self._sending = threading.Lock()
        self._is_closed = False
        self.has_restarted = False
        start = bridge.telemetry(command_deadline(), include_events=False)
        self._run_id = start.run_id
        self._since = start.event_cursor
        self._holds_clock = start.is_turn_paced

    def call(self, command: Command[ReplyT], request_id: str | None = None) -> ReplyT:
        with self._sending:
            self._require_open()
            return self._bridge.call(command, command_deadline(), request_id)

    def status(self) -> BridgeStatus:
        return self._bridge.read_status(command_deadline())

    def career(self) -> CareerStatus | None:
        return self.status().career

    def close(self) -> None:
        """On return, no command of the mission's is under way, and none will follow."""
        with self._sending:
            self._is_closed = True

    def read(self) -> Telemetry:
        """The game now, with the events since the last reading."""
        self._require_open()
        now = self._bridge.telemetry(command_deadline(), since=self._since, limit=EVENT_RING_SIZE, sections=SECTIONS)
        self._since = now.next_since
        self.has_restarted = now.run_id != self._run_id
        if self.has_restarted or now.resync_required:
            self._since = now.event_cursor
            text = "The game was restarted, or events were missed, so the outcome of the step is unknown."
            raise RefusalError("outcome_unknown", text, "Read ksp_status and ksp_flight_state before you go on.")
        return now

    def until(self, is_over: Callable[[Telemetry], bool], frame: int | None = None) -> Telemetry:
        """Reads at every event, at that frame, and now and then between."""
        with self._place(not self._holds_clock):
            now = self.read()
            while not is_over(now):
                self._park(frame if frame is not None and frame > now.frame else None)
                now = self.read()
            return now

    @contextmanager
    def flying(self) -> Iterator[None]:
        with self._place(self._holds_clock):
            yield
            if self._holds_clock:
                # A poll that is over at once, so that the waits see the end on the very step where it came.
                with suppress(BridgeError):
                    self._park(0)

    def _place(self, is_taken: bool) -> AbstractContextManager[None]:
        return self._bridge.feed.joined() if is_taken else nullcontext()

    def _park(self, frame: int | None) -> None:
        self._bridge.feed.park(
            Interest(self._since, frame, command_deadline(), advance=self._runs_clock, deadline=command_deadline())
        )

    def _require_open(self) -> None:
        if self._is_closed:
            raise ClosedError


def command_deadline() -> float:
    return time.monotonic() + COMMAND_LIMIT_S
