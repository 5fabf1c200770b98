"""The price of any leg."""

from server.itinerary import legs
from server.itinerary.costs import air, airless, burns, hop
from server.itinerary.costs.cost import Cost
from server.itinerary.legs import Leg
from server.itinerary.vehicle import Vehicle


def price(leg: Leg, vehicle: Vehicle | None = None) -> Cost:
    """For the vehicle as it begins the leg. With none, for one that is usual for such a leg."""
    match leg:
        case legs.Ascent(body):
            return air.ascent(leg, vehicle) if body.air_depth else Cost(airless.ascent(leg, vehicle))
        case legs.Hop():
            return hop.cheapest(leg, vehicle).cost
        case legs.Descent(body):
            return air.descent(leg, vehicle) if body.air_depth else Cost(airless.descent(leg, vehicle))
        case legs.Entry():
            return Cost(air.entry(leg))  # Any braking depends on the forecast of its heat.
        case legs.OrbitChange(body, radius, periapsis, apoapsis, turn):
            return Cost(burns.orbit_change(body, radius, periapsis, apoapsis, turn))
        case legs.Departure(arc):
            return Cost(burns.departure(arc, vehicle))
        case legs.Corrections(arc):
            return Cost(burns.corrections(arc))
        case legs.Capture(arc):
            return Cost(burns.capture(arc, vehicle))
        case legs.Aerocapture():
            return Cost(air.aerocapture(leg, vehicle))
        case legs.Rendezvous(body, radius, target, turn):
            return Cost(burns.orbit_change(body, radius, target, target, turn) + burns.PHASING_AND_CLOSING)
        case legs.Docking():
            return Cost(0)  # RCS flies it, on a fuel of its own.
        case legs.WingedAscent(delta_v=delta_v):
            return Cost(delta_v)
        case legs.Maneuver(body, radius, delta_v):
            return Cost(burns.finite_burn(body, radius, delta_v, vehicle))
