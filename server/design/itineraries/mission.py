"""One way of flying a request: its steps, and the vessels that the craft parts into."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from server.astro.bodies import Body
from server.itinerary.itinerary import Itinerary, plan_itinerary
from server.itinerary.reading import Craft, Reading
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Step

Architecture = Literal["direct", "separate_lander", "carrier"]


@dataclass(frozen=True)
class Role:
    """One vessel of the craft. They are stacked in the order in which they leave, and the lowest carries the rest."""

    kind: Literal["ship", "lander", "satellite"]
    joint: str | None = None  # The id of the part under it, which lets it go.
    leaves_at: int | None = None  # The index of that step.


@dataclass(frozen=True)
class Errand:
    step: Step
    vessel: int  # The index of the role that flies it.
    is_stand_in: bool = False  # It is priced, and left for the player to write.


@dataclass(frozen=True)
class Mission:
    errands: Sequence[Errand]
    reading: Reading
    roles: Sequence[Role] = (Role("ship"),)
    architecture: Architecture = "direct"
    refuels_after: int | None = None  # The index of the step that brings it to orbit with a stage empty.
    other_crafts: Mapping[int, Craft] = field(default_factory=dict)  # Of later launches, by the number of the step.

    @property
    def home(self) -> Body:
        return self.reading.system.home

    @property
    def steps(self) -> list[Step]:
        return [errand.step for errand in self.errands]

    def steps_of(self, vessel: int) -> list[Step]:
        return [errand.step for errand in self.errands if errand.vessel == vessel]

    def itinerary(self, ship: Ship | None = None, name: str = "") -> Itinerary:
        """As the mission check would make it for that ship; with none, for one that is usual on each leg."""
        crafts = {} if ship is None else {1: Craft(name, ship), **self.other_crafts}
        return plan_itinerary(self.steps, replace(self.reading, crafts=crafts))
