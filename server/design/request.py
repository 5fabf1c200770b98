"""What a craft is wanted for."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from server.itinerary.steps import Board, Eva, PlantFlag, Rescue, Step

# Covers thrust 2% low, drag 15% high and a transfer flown some days off its best.
USUAL_MARGIN = 0.1

GOING_OUT = (Eva, Board, PlantFlag)

Spared = Literal["mass", "cost"]


class Request(NamedTuple):
    destination: str | None = None  # None for the home planet.
    lands: bool = False
    mines: bool = False  # It fills its tanks again where it lands.
    hops: bool = False  # To `altitude` over the home planet, and back.
    roves: bool = False  # It lands on wheels, to drive.
    roves_from: tuple[float, float] | None = None  # The latitude and longitude of open country for that.
    has_wings: bool = False  # It is a jet, for the home planet.
    plants_flag: bool = False  # Where it lands.
    returns: bool = False
    altitude: float | None = None  # Of the orbit at the destination; None for a low one.
    crew: int = 0
    empty_seats: int = 0
    docks: bool = False
    payload_mass: float = 0.0
    margin: float = USUAL_MARGIN
    name: str | None = None
    inclination: float | None = None  # Of that orbit, as are the next two.
    longitude: float | None = None
    satellites: int = 0  # To be spaced evenly round it.
    steps: Sequence[Step] = ()  # In place of the destination and all that is done there.
    does_science: bool = False
    parts: Sequence[str] = ()  # To be carried, by name.
    minimize: Spared | None = None  # None spares mass, but prefers a craft that is simple to fly.

    @property
    def seats(self) -> int:
        return self.crew + self.empty_seats


def needs_crew(steps: Sequence[Step]) -> bool:
    """Somebody goes out before anyone has been rescued."""
    return any(isinstance(step, GOING_OUT) for step in takewhile(lambda step: not isinstance(step, Rescue), steps))
