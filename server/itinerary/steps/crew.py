"""The steps that move kerbals."""

from server.itinerary.steps.base import Step
from server.itinerary.steps.vessels import Meeting
from server.wire.fields import optional
from server.wire.limits import LONGEST_PLAQUE


class TransferCrew(Step):
    """Moves a kerbal, or the first in the part `from`, to another part. Gives that part's `crew`."""

    kind = "transfer_crew"
    is_preparation = True
    kerbal: str | None = None
    from_: str | None = optional("A part id.")
    to_part: str


class Eva(Step):
    """Takes a kerbal out and clear of the vessel, until a step needs that. Gives the `kerbal` and their `stance`."""

    kind = "eva"
    is_preparation = True
    allows_outside = True
    kerbal: str | None = optional("Default: whoever can go, and a pilot last.")
    latitude: float | None = optional("To walk to, up to 2 km away.", minimum=-90, maximum=90)
    longitude: float | None = optional(minimum=-360, maximum=360)


class Board(Step):
    """Brings a kerbal in, and goes on with that vessel. One who is aboard another goes out first. Gives the `crew`."""

    kind = "board"
    usage = " {kerbal, target}"
    allows_outside = True
    kerbal: str | None = optional("Default: all who are outside; with a target, one.")
    target: str | None = optional("A vessel within 2 km. Default: the one that was left.")


class Rescue(Meeting):
    """Meets a vessel, or a kerbal by name, and takes the crew aboard. On the ground, land within 2 km of it first.

    It needs a free seat for each, and no RCS or port. Gives those `rescued`.
    """

    kind = "rescue"
    usage = " {target}"


class PlantFlag(Step):
    """A kerbal goes out, plants a flag, and boards again. Gives the `kerbal` and the `flag`."""

    kind = "plant_flag"
    is_preparation = True
    allows_outside = True
    kerbal: str | None = None
    text: str | None = optional("Of its plaque.", maximum=LONGEST_PLAQUE)
