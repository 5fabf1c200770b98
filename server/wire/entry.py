"""The forecast of an entry's heat, for a vessel or a craft as it will be by then."""

from collections.abc import Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import optional, required
from server.wire.manifest import PartsSource
from server.wire.record import Record

# It comes down; it leaves for good, or as far as a moon; it still passes when the forecast or its charge runs out.
EntryEnding = Literal["lands", "escapes", "lingers"]

MOST_APPROACHES = 64


class EnteringPart(Record):
    id: str
    mass: float = required(minimum=1e-9)  # With its fuel and crew.


class Approach(Record):
    """An orbit, as it would be with no air."""

    periapsis: float = required(minimum=1, maximum=1e16)  # From the centre.
    periapsis_speed: float = required(minimum=1, maximum=1e9)
    inclination: float = required(minimum=0, maximum=180)
    radius: float | None = optional("At which it begins, on the way down.", minimum=1, maximum=1e16)
    may_deorbit: bool = optional("Guidance lowers an orbit that would not come down.", default=False)


class EntryFigures(Record):
    ending: EntryEnding
    passes: int
    heat: float  # The most that a part which it needs may come to, as a share of its limit, with the margin for doubt.
    part_id: str
    is_too_fast: bool = False  # A capsule comes to the ground before it is slow enough for its parachutes.


class EntryForecastReply(Reply):
    entries: Sequence[EntryFigures]  # One for each approach.


class EnteringParts(Record):
    body: str
    parts: Sequence[EnteringPart] = required("Those of the source that enter.", minimum=1)
    stage: int = required("The one that will have fired last.", minimum=0)


class ForecastEntry(PartsSource, EnteringParts, Command[EntryForecastReply]):
    declaration = Declaration("ksp_entry_forecast", "reads")
    is_capsule: bool = required("It leads with its shield, and needs no engine or leg.")
    is_crewed: bool = required("It needs no charge to open its parachutes.")
    approaches: Sequence[Approach] = required(minimum=1, maximum=MOST_APPROACHES)


class AerocaptureReply(Reply):
    """With the least drag that is counted on."""

    delta_v: float  # Of all its burns, as far as the circle.
    capture_delta_v: float  # Of those up to the end of the first periapsis.
    air_delta_v: float  # That the air takes off.
    passes: int
    duration: float  # Seconds.
    is_nose_first: bool
    heat: float  # As in `EntryFigures`, of all its parts.
    part_id: str | None


class ForecastAerocapture(PartsSource, EnteringParts, Approach, Command[AerocaptureReply]):
    declaration = Declaration("ksp_aerocapture_forecast", "reads")
    target: float = required("The radius of the circle that it ends in.", minimum=1, maximum=1e16)
    acceleration: float = required("m/s² of its engines.", minimum=1e-6, maximum=1e6)
