"""How one run ended. Steps count from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from server.wire.game import UnmodelledPartRow


class LatLon(NamedTuple):
    latitude: float
    longitude: float


@dataclass(frozen=True)
class FlownStep:
    """A step that succeeded."""

    delta_v_spent: float
    delta_v_left: float | None  # None where no vessel is in flight after it.
    miss: float | None = None  # Metres from a chosen place.
    warning: str | None = None


@dataclass(frozen=True)
class Failure:
    step: int
    cause: str
    reason: str
    mend: str
    delta_v_lacking: float | None = None


@dataclass(frozen=True)
class Approach:
    """The ground track of a landing, which ends where the vessel came down."""

    body: str
    track: Sequence[LatLon]
    is_drive: bool = False  # The track is then its start and its end.


@dataclass
class Outcome:
    seed: int
    terrain: Mapping[str, str]  # Whose it is, by body.
    unmodelled: Sequence[UnmodelledPartRow]
    steps: list[FlownStep] = field(default_factory=list)
    approaches: list[Approach] = field(default_factory=list)
    bodies_landed_on: set[str] = field(default_factory=set)
    failure: Failure | None = None
    minutes: float = 0
