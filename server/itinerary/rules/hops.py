"""The step `hop`."""

import math
from dataclasses import replace

from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.refusal import impossible
from server.astro.vector import NORTH, X_AXIS
from server.itinerary import legs, steps
from server.itinerary.costs import hop
from server.itinerary.costs.ground import ground_altitude
from server.itinerary.location import Location
from server.itinerary.rules.flights import refuse_hop_from_wings
from server.itinerary.ships.ship import Ship
from server.itinerary.targets import hop_altitude
from server.itinerary.worksheet import Worksheet, apply_rule

# m/s at which it is taken to sink when the step is over, and the share of its speed that it may lack on paper.
JUST_FALLING = 1.0
SPEED_SLACK = 0.1


@apply_rule.register
def _hop(step: steps.Hop, sheet: Worksheet) -> None:
    refuse_hop_from_wings(sheet)
    start = sheet.location
    body = start.body
    if not any(isinstance(later, steps.Descending | steps.Orbit) for later in sheet.later):
        sheet.warn("No later step brings it down. Put a return or a land step after it.")
    radius = body.radius + hop_altitude(step, body)
    if not start.is_landed:
        _coast_on(start, radius, sheet)
        return
    if not body.radius + ground_altitude(body, start.altitude) < radius < body.sphere:
        raise impossible(f"That altitude is not above the ground of {body}, and inside its sphere.", "Give another.")
    leg = legs.Hop(body, radius, step.speed, math.radians(step.pitch), start.altitude)
    ship = sheet.ship if sheet.ship and sheet.ship.delta_v > 0 else None
    arc = hop.cheapest(leg, ship and ship.vehicle)
    if arc.speed is None or arc.speed < (1 - SPEED_SLACK) * step.speed:
        raise impossible("Its engines cannot take it to that altitude at that speed.", "Give it more thrust.")
    sheet.fly(leg)
    if ship and (solid := _solid_delta_v(ship)) > arc.cost.vacuum_delta_v:
        arc = hop.flown(leg, ship.vehicle, solid)
        sheet.refit(ship.after(solid))
        if step.speed:
            sheet.warn("A solid motor cannot be throttled, so it will be higher by the time that it is so slow.")
    sheet.arrive(Location(body, course=_at_the_top(body, max(radius, arc.top), sheet.ut)))


def _coast_on(start: Location, radius: float, sheet: Worksheet) -> None:
    if start.orbit is not None:
        raise impossible("The vessel is in orbit by then, and a hop begins on the ground.", "Leave it out.")
    if start.course is None or start.course.orbit.apoapsis < radius - 1:
        sheet.doubt()
        sheet.arrive(replace(start, course=_at_the_top(start.body, radius, sheet.ut)))


def _solid_delta_v(ship: Ship) -> float:
    """Of its first burn, if that cannot be cut short."""
    first = ship.burns[0]
    return first.stage.delta_v if first.first_dry.resource == "SolidFuel" else 0.0


def _at_the_top(body: Body, radius: float, ut: float) -> State:
    """Of a hop straight up from the equator, which is the hardest to come down from."""
    eastward = NORTH.cross(X_AXIS) * (math.tau * radius / body.rotation_period)
    return State(body, ut, X_AXIS * radius, eastward - X_AXIS * JUST_FALLING)
