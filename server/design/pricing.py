"""What a mission costs one craft that has been found, and whether that craft has it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from server.astro.entry import RESERVE
from server.astro.refusal import RefusalError
from server.design.itineraries.budget import Budget, Key
from server.design.itineraries.mission import Mission
from server.design.queries import fetch_ship
from server.design.rocket import CONFIRMED_SHARE, Rocket
from server.itinerary.check import judge
from server.itinerary.entering import Entering
from server.itinerary.itinerary import Itinerary
from server.itinerary.legs import Ascent
from server.itinerary.reading import Craft
from server.planning.aerocapture import with_aerocaptures
from server.planning.entry import Foreseen, choose_way
from server.wire.analysis import FindingRow
from server.wire.command import Ask

# m/s² that the last stage is taken to brake at, before it is sized.
BRAKING_ACCELERATION = 3.0

# How the check refuses a craft that has run dry on paper, and staged away a part that a later step names.
STAGED_TOO_FAR = ("unknown_part_id", "not_docked")


@dataclass(frozen=True)
class Priced:
    budget: Budget
    braking: dict[int, float]  # By the index of each step that has no safe way down without it.
    lacking_aloft: dict[Key, float]  # By each take-off away from home, the Δv that is lacking from there on.
    shortfall: FindingRow | None  # Why the mission check would refuse it.
    heat_warnings: list[FindingRow]


def priced(rocket: Rocket, mission: Mission, margin: float, ask: Ask) -> Priced | None:
    """None for a craft that falls so far short that its steps cannot be followed."""
    craft = Craft(str(rocket.craft["name"]), fetch_ship(ask, rocket.craft))
    try:
        itinerary = mission.itinerary(with_aerocaptures(ask, mission.steps, mission.reading_with(craft)))
    except RefusalError as refusal:
        if refusal.code not in STAGED_TOO_FAR:
            raise
        return None
    budget = Budget.of(mission, itinerary, margin).with_drag_losses(rocket.drag_losses)
    return Priced(
        budget,
        dict(_braking_needed(ask, itinerary)),
        dict(_lacking_aloft(mission, itinerary, budget)),
        _shortfall(itinerary),
        list(_heat_warnings(ask, itinerary)),
    )


def _shortfall(itinerary: Itinerary) -> FindingRow | None:
    try:
        judge(itinerary.steps)
    except RefusalError as refusal:
        return FindingRow(code=refusal.code, message=refusal.message, part_ids=[])
    return None


def _lacking_aloft(mission: Mission, itinerary: Itinerary, budget: Budget) -> Iterator[tuple[Key, float]]:
    """Air takes more of some engines than the search allows for. The landing may have used all that it was given."""
    for index, step in enumerate(itinerary.steps):
        climb = next((each for each in step.legs if isinstance(each.leg, Ascent)), None)
        own = budget.of_vessel(mission.errands[index].vessel).lines
        landing = [line for line in own if line.step < index and line.segments[-1].touches_down][-1:]
        if climb is None or climb.available is None or not landing or not climb.cost.pressure_loss:
            continue
        unspent = (budget.allowance(landing[0]) - landing[0].delta_v) * landing[0].segments[-1].share
        wanted = sum(budget.allowance(line) for line in own if line.step >= index) + climb.cost.pressure_loss
        if climb.available - unspent < CONFIRMED_SHARE * wanted:
            yield (index, Ascent.__name__, 0), wanted - (climb.available - unspent)


def _braking_needed(ask: Ask, itinerary: Itinerary) -> Iterator[tuple[int, float]]:
    """The Δv of the simplest way that is safe."""
    for index, step in enumerate(itinerary.steps):
        if step.entering and step.entering.is_capsule:
            unaided = _way_with(ask, step.entering, RESERVE)
            aided = _way_with(ask, step.entering, math.inf) if unaided and not unaided.is_safe else None
            if aided and aided.is_safe:
                yield index, aided.way.delta_v + RESERVE


def _way_with(ask: Ask, entering: Entering, delta_v: float) -> Foreseen | None:
    approach = replace(entering.approach, delta_v=delta_v, burn_time=lambda burn: burn / BRAKING_ACCELERATION)
    return choose_way(ask, replace(entering, approach=approach))


def _heat_warnings(ask: Ask, itinerary: Itinerary) -> Iterator[FindingRow]:
    for step in itinerary.steps:
        foreseen = choose_way(ask, step.entering) if step.entering else None
        if foreseen and not foreseen.is_safe:
            yield FindingRow(code="fast_entry", message=foreseen.danger, part_ids=[foreseen.figures.part_id])
