"""Which landings are flown on wings. The itinerary and the flight both take it from here."""

from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Descending, Return


def is_aircraft(ship: Ship | None) -> bool:
    """It can land on wheels, and is meant to: one with parachutes and no jets is a capsule with fins."""
    manual = ship.manual if ship else None
    if ship is None or manual is None or any(defect.stops_landing for defect in manual.defects):
        return False
    return manual.has_jets or not any(part.is_packed_parachute for part in ship.parts.values())


def lands_on_wings(step: Descending, ship: Ship | None, is_flying: bool) -> bool:
    if step.site == "runway":
        return True
    if ship is None:
        return is_flying
    return is_aircraft(ship) and (is_flying or isinstance(step, Return))
