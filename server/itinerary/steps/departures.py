"""The steps that leave the ground, or fly through the air."""

from collections.abc import Sequence
from typing import Annotated

from server.itinerary.steps.base import Step
from server.wire.aircraft import AirTargets
from server.wire.fields import Document, optional
from server.wire.guidance import LandingPlace, OrbitTargets
from server.wire.limits import LONGEST_HOLD

# Craft JSON, or as text a saved craft's name or a file's path.
CraftSource = Annotated[str | Document, "craft"]

# How many kerbals, or their names.
Crew = Annotated[int | Sequence[str], "crew"]


class Launch(Step):
    """Goes to the VAB if need be, and puts a craft on the pad. Gives `vessel_id`, `crew` and the seconds `waited`."""

    kind = "launch"
    usage = " {craft (default: the editor's), crew}"
    craft: CraftSource | None = optional("Craft JSON, a saved craft's name or a file. Default: the editor's.")
    crew: Crew | None = optional("Default: as the craft has it.")
    label: str | None = optional("By which later steps can name the vessel that it leaves in flight. Not a new name.")

    @property
    def crew_names(self) -> Sequence[str]:
        return () if self.crew is None or isinstance(self.crew, int) else self.crew

    @property
    def crew_count(self) -> int | None:
        return self.crew if self.crew is None or isinstance(self.crew, int) else len(self.crew)


class Orbit(OrbitTargets, Step):
    """Flies from the ground or another orbit, by default to a low circle. Gives the `orbit`, and any `longitude`.

    A [spaceplane](aircraft.md#spaceplanes) climbs on its wings, from the runway or from level flight.
    """

    kind = "orbit"
    usage = " {altitude, inclination}"
    is_preparation = True
    altitude: float | None = optional("Of a circle. Default: a low one.", minimum=0)
    longitude: float | None = optional("To end over. With no altitude, it stays there.", minimum=-360, maximum=360)
    lan: float | None = optional(
        "The ascending node, with `inclination`. A launch waits for it.", minimum=0, maximum=360
    )
    argument_of_periapsis: float | None = optional("With `lan`.", minimum=0, maximum=360)


class Hop(Step):
    """Climbs steeply from the ground, and ends at the top: put `return` or `land` after it. Gives the `altitude`.

    A solid motor cannot be shut down, and may carry it higher. In flight it coasts on to the top.
    """

    kind = "hop"
    altitude: float | None = optional("Default: 5 km above the air.", minimum=100, maximum=10**9)
    speed: float = optional("To end while passing that altitude at this speed.", default=0.0, minimum=0, maximum=10_000)
    pitch: float = optional("Of its path, above the horizon.", default=85.0, minimum=45, maximum=90)
    heading: float = optional("90 is east.", default=90.0, minimum=0, maximum=360)


class TakeOff(Step):
    """Takes an [aircraft](aircraft.md) off the runway or level ground, to a safe height. Gives the `altitude`."""

    kind = "take_off"


class Fly(LandingPlace, AirTargets, Step):
    """Flies an [aircraft](aircraft.md) over a waypoint, or holds a `heading` for some `seconds`. Gives the place.

    The `altitude` is above the sea: by default 3 km, or for a hold the one that it has. It climbs over high ground, and
    on the ground it takes off first.
    """

    kind = "fly"
    usage = " {latitude, longitude}"
    heading: float | None = optional("Default: the one that it has.", minimum=0, maximum=360)
    seconds: float | None = optional("For which to hold the heading.", minimum=0, maximum=LONGEST_HOLD)

    @property
    def place(self) -> tuple[float, float] | None:
        return None if self.latitude is None or self.longitude is None else (self.latitude, self.longitude)
