"""What a step's rule works on: the fleet and the clock, and the legs and warnings that the step adds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import singledispatch

from server.astro.refusal import RefusalError, impossible
from server.itinerary.costs.cost import Cost
from server.itinerary.costs.model import price
from server.itinerary.entering import Entering
from server.itinerary.fleet import Fleet
from server.itinerary.legs import Ascent, Descent, Entry, Hop, Leg
from server.itinerary.location import Location
from server.itinerary.reading import Reading
from server.itinerary.ships.parts import Part
from server.itinerary.ships.sections import parts_meant, qualified, stem
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Step

# Characters of a name that a refusal or a warning repeats.
QUOTED = 60

CROSSED_ENGINES = "Engines of both docked vessels would burn, and may push against each other. Shut one side's down."


@dataclass(frozen=True)
class PricedLeg:
    vessel: str  # The name of the one that flies it.
    leg: Leg
    cost: Cost
    available: float | None  # The most Δv that the vessel has at its start, in vacuum. None where that is not known.
    ship: Ship | None = None  # At its start.


class Worksheet:
    def __init__(self, reading: Reading, fleet: Fleet, ut: float, number: int, later: Sequence[Step]) -> None:
        self.reading = reading
        self.system = reading.system
        self.fleet = fleet
        self.ut = ut
        self.number = number  # The step's.
        self.later = later
        self.legs: list[PricedLeg] = []
        self.warnings: list[str] = []
        self.entering: Entering | None = None
        self.sets_out_from: Location | None = None
        self.discarded = 0.0  # The Δv in stages that it drops before they are spent.
        self.is_told = True  # Its cost and the fuel for it are both known.
        self.is_paid_for = False  # Its legs take no fuel, since that has been taken already.

    @property
    def location(self) -> Location:
        return self.fleet.active.location

    @property
    def ship(self) -> Ship | None:
        return self.fleet.active.ship

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def doubt(self) -> None:
        """The step costs more than its legs say, or less, by an amount that cannot be told."""
        self.is_told = False

    def fly(self, *legs: Leg) -> None:
        """The active vessel flies them, and burns the fuel."""
        for leg in legs:
            vessel = self.fleet.active
            fuelled = vessel.ship if vessel.is_fuel_known else None
            ship = fuelled and _as_driven(fuelled, leg)
            cost = price(leg, ship.vehicle if ship and ship.delta_v > 0 else None)
            self.legs.append(PricedLeg(vessel.name, leg, cost, ship.delta_v if ship else None, ship))
            if ship is None:
                self.doubt()
            elif cost.vacuum_delta_v > 0 and not self.is_paid_for:
                self._burn(ship, cost.vacuum_delta_v)

    def arrive(self, location: Location) -> None:
        self.fleet.update(replace(self.fleet.active, location=location))

    def refit(self, ship: Ship | None) -> None:
        self.fleet.update(replace(self.fleet.active, ship=ship))

    def lose_track_of_fuel(self) -> None:
        self.fleet.update(replace(self.fleet.active, is_fuel_known=False))

    def require_dry_ground(self, hint: str = "Put a land step before it.") -> Location:
        if not self.location.is_landed:
            raise impossible("The vessel is not on the ground by then.", hint)
        if self.location.is_at_sea:
            raise impossible("The vessel is in the sea by then, and this needs dry ground.", "Land on some first.")
        if self.location.is_at_sea is None:
            self.warn("The vessel may be in the sea by then, and this needs dry ground. Give its landing a place.")
        return self.location

    def require_flight(self) -> Location:
        if self.location.is_landed:
            text = f"The vessel is on the ground of {self.location.body} by then."
            raise impossible(text, "Put an orbit step first.")
        return self.location

    def require_pumps(self) -> None:
        if not self.reading.may_transfer:
            text = "This save does not yet allow fuel to be moved between parts."
            raise RefusalError("transfer_locked", text, "Upgrade the Research and Development building first.")

    def require_equipment(self, is_it: Callable[[Part], object], name: str, hint: str) -> None:
        if self.ship and not any(map(is_it, self.ship.parts.values())):
            raise impossible(f"The vessel has no {name}.", hint)

    def use_part(self, part_id: str | None, suits: Callable[[Part], object] | None = None) -> Part | None:
        """For a step that works on it. Refuses an id that the vessel cannot have, and gives None for one in doubt.

        Of several parts that the id may mean, one that alone `suits` is taken.
        """
        ship = self.ship
        if ship is None or part_id is None:
            return None
        sections = self.fleet.active.sections
        meant = [ship.parts[each] for each in parts_meant(sections, part_id)]
        suited = list(filter(suits, meant)) if suits and len(meant) > 1 else meant
        if len(suited) == 1:
            return suited[0]
        if meant:
            text = f"More than one of the docked vessels has a part {part_id[:QUOTED]!r}."
            hint = f"Give one of: {', '.join(qualified(sections, part.id) for part in meant)}."
            raise RefusalError("ambiguous_part_id", text, hint)
        # In flight a stage may last a little longer, or the other of two docked vessels may take the suffix.
        if {part_id, stem(part_id.rpartition("/")[2])}.isdisjoint([*ship.parts, *ship.shed]):
            hint = f"The nearest: {', '.join(get_close_matches(part_id[:QUOTED], ship.parts, cutoff=0))}."
            raise RefusalError("unknown_part_id", f"The vessel has no part {part_id[:QUOTED]!r}.", hint)
        self.warn(f"The vessel may have no part {part_id[:QUOTED]!r} by then.")
        self.lose_track_of_fuel()
        return None

    def _burn(self, ship: Ship, delta_v: float) -> None:
        if ship.has_crossed_engines:
            self.warn(CROSSED_ENGINES)
            self.doubt()
        after = ship.after(delta_v)
        # On RCS, only its tanks have changed.
        self.refit(after if ship is self.ship else self.ship and replace(self.ship, contents=after.contents))


def _as_driven(ship: Ship, leg: Leg) -> Ship:
    """In space, guidance burns RCS once no engine has fuel."""
    if ship.burns or isinstance(leg, Ascent | Hop | Descent | Entry):
        return ship
    on_rcs = ship.on_rcs()
    return on_rcs if on_rcs.burns else ship


@singledispatch
def apply_rule(step: Step, sheet: Worksheet) -> None:
    """Takes the fleet past a step, or raises RefusalError. Each kind of step registers its own, in `rules/`."""
    raise NotImplementedError(f"{type(step).__name__} has no rule")
