"""The one long poll that serves all of a server's waits.

A poll opens only when every wait is parked, and its end wakes them all. At turn pace the clock runs only during a
poll, so each wait reads a world that stands on exactly the step that woke it.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

# An open poll cannot be recalled, so this is the longest that a new wait, or a cancellation, goes unnoticed.
LONGEST_POLL_S = 0.1

# After a poll that ran the clock, one that would not is put off so long. A client's next wait can then open it at once.
LINGER_S = 0.03


class Interest(NamedTuple):
    """When to wake: at an event after `since`, at a frame or at a time, whichever is first. Earlier is allowed."""

    since: int
    until_frame: int | None
    until_time: float
    advance: bool
    deadline: float  # When to give up on the bridge's answer.


class Feed:
    def __init__(self, poll: Callable[[Interest], None]) -> None:
        self._poll = poll
        self._changed = threading.Condition()
        self._members = 0
        self._parked: list[Interest] = []
        self._is_polling = False
        self._polls_ended = 0
        self._lingers_until = 0.0

    @contextmanager
    def joined(self) -> Iterator[None]:
        """A member holds up the other waits until it parks, so in between it reads telemetry and does no more."""
        with self._changed:
            self._members += 1
            self._changed.wait_for(lambda: not self._is_polling)
        try:
            yield
        finally:
            with self._changed:
                self._members -= 1
                self._changed.notify_all()

    def park(self, interest: Interest) -> None:
        """Returns when the next poll has ended. The last member to park makes that poll for all."""
        with self._changed:
            polls_before = self._polls_ended
            self._parked.append(interest)
            while self._polls_ended == polls_before and (delay := self._poll_delay()) != 0:
                self._changed.wait(delay)
            if self._polls_ended > polls_before:
                return
            self._is_polling = True
            shared = _earliest(self._parked)
        try:
            self._poll(shared)
        finally:
            with self._changed:
                self._is_polling = False
                self._polls_ended += 1
                self._lingers_until = time.monotonic() + LINGER_S * shared.advance
                self._parked.clear()
                self._changed.notify_all()

    def _poll_delay(self) -> float | None:
        """Seconds until the next poll is due. None while it waits for a member, or for the one that is open."""
        if self._is_polling or len(self._parked) != self._members:
            return None
        return 0 if any(each.advance for each in self._parked) else max(0, self._lingers_until - time.monotonic())


def _earliest(interests: list[Interest]) -> Interest:
    return Interest(
        since=min(each.since for each in interests),
        until_frame=min((each.until_frame for each in interests if each.until_frame is not None), default=None),
        until_time=min(time.monotonic() + LONGEST_POLL_S, *(each.until_time for each in interests)),
        advance=any(each.advance for each in interests),
        deadline=min(each.deadline for each in interests),
    )
