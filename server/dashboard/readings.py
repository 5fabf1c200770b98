"""Readings that every open page shares, so that the game is asked no more often for ten pages than for one."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from server.bridge.client import Bridge
from server.wire.command import Ask, Command, ReplyT

Value = TypeVar("Value")

# However many pages are open, the bridge's cache is read this often at most.
TELEMETRY_INTERVAL_S = 0.1

# Commands run on the game's main thread, so what needs one is read again only at a change, or at this age.
COMMAND_INTERVAL_S = 0.5

# A part may be moved or a target chosen with no event to show it, but reading either walks every part, or every vessel.
COSTLY_INTERVAL_S = 5.0

# The game has a second to run a command: the client keeps the other two for the answer.
PATIENCE_S = 3.0


def deadline() -> float:
    return time.monotonic() + PATIENCE_S


def asking(bridge: Bridge) -> Ask:
    def ask(command: Command[ReplyT], /) -> ReplyT:
        return bridge.call(command, deadline())

    return ask


@dataclass(frozen=True)
class _Reading:
    cause: object
    taken: float
    value: Any


class Readings:
    """Each is taken again when its cause has changed, or when it is older than its age."""

    def __init__(self) -> None:
        self._readings: dict[str, _Reading] = {}

    def kept(self, name: str, cause: object, age_s: float, read: Callable[[], Value]) -> Value:
        reading = self._readings.get(name)
        if reading is None or reading.cause != cause or time.monotonic() - reading.taken >= age_s:
            fresh = read()
            reading = self._readings[name] = _Reading(cause, time.monotonic(), fresh)
        value: Value = reading.value
        return value

    def reply(self, ask: Ask, command: Command[ReplyT], cause: object, age_s: float) -> ReplyT:
        return self.kept(type(command).__name__, cause, age_s, lambda: ask(command))
