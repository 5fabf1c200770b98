"""One way of flying a request: its steps, and the vessels that the craft parts into."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from server.astro.bodies import Body
from server.design.vessels import ids
from server.itinerary.itinerary import Itinerary, Planner
from server.itinerary.reading import Craft, Reading
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Mine, Refuel, Step

Architecture = Literal["direct", "separate_lander", "carrier", "two_ships"]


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
    number: int | None = None  # In the steps that the player gave.


@dataclass(frozen=True)
class Mission:
    errands: Sequence[Errand]
    reading: Reading
    roles: Sequence[Role] = (Role("ship"),)
    architecture: Architecture = "direct"
    refuels_after: int | None = None  # The index of the step that brings it to orbit with a stage empty.

    @property
    def home(self) -> Body:
        return self.reading.system.home

    @property
    def steps(self) -> list[Step]:
        return [errand.step for errand in self.errands]

    @property
    def flown_steps(self) -> list[Step]:
        return [errand.step for errand in self.errands if not errand.is_stand_in]

    @property
    def refills(self) -> list[int]:
        """The indices of the steps that mine all its fuels."""
        return [index for index, step in enumerate(self.steps) if isinstance(step, Mine) and step.resource is None]

    def is_donor(self, step: Refuel) -> bool:
        """The fuel is the new craft's, and not that of a vessel in flight."""
        return not any(vessel.answers_to(step.from_) for vessel in self.reading.vessels)

    def steps_of(self, vessel: int) -> list[Step]:
        return [errand.step for errand in self.errands if errand.vessel == vessel]

    def reading_with(self, craft: Craft) -> Reading:
        return replace(self.reading, crafts={1: craft})

    def itinerary(self, reading: Reading | None = None) -> Itinerary:
        """As the mission check would make it. By default, for a craft that is usual on each leg."""
        planner = Planner(reading or self.reading)
        planned = []
        for index, step in enumerate(planner.follow(self.steps)):
            planned.append(step)
            if index == self.refuels_after:
                planner.refit(_refuelled)
        return Itinerary(planned)


def _refuelled(ship: Ship) -> Ship:
    """As the tankers leave it: without its launcher, and with every tank of rocket fuel full."""
    airframe = ship.airframe
    ship = ship.reshaped(airframe.piece(airframe.root, airframe.joints_released_by(ids.DRY_STAGE_RELEASE)))
    burnt = {each.resource for part in ship.parts.values() if part.engine for each in part.engine.propellants}
    full = {tank: tank.capacity for tank in ship.airframe.tanks if tank.resource in burnt and not tank.is_locked}
    return replace(ship, contents={**ship.contents, **full})
