"""A vessel that is about to come down through air. Its heat is for Core to forecast, once the itinerary is made."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from server.astro.aiming import Arrival
from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.entry import RESERVE, Approach
from server.itinerary.costs.air import lands_as_capsule
from server.itinerary.costs.model import price
from server.itinerary.legs import Descent
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Orbit, Return, Step
from server.itinerary.targets import is_near_home
from server.wire.limits import HIGHEST_AIMED_ENTRY

# Of an entry whose plane is not known. The steeper it is, the less the air's own turning takes off its speed.
USUAL_INCLINATION = math.radians(45)

# The eccentricity under which guidance aims for a place from the orbit that it is in.
ROUND = 0.1

# Times the price of its descent that a lander keeps, whatever the heat.
KEPT_TO_LAND = 1.3

# What the check says where it has no course or no shape to go by.
HEAT_UNTOLD = "The heat of its entry cannot be told beforehand. Rehearse it."


@dataclass(frozen=True)
class Entering:
    approach: Approach
    ship: Ship  # What of it meets the air.
    is_capsule: bool  # It has dropped all that it can, and needs no engine.
    may_choose: bool  # The step takes another way down, if the plain one is too hot.


def coming_home(step: Return, arrival: Arrival, course: State, ship: Ship, delta_v: float) -> Entering:
    """From a course at home, with that much to spend."""
    if is_placed := step.place is not None:
        course = _aimed_from(course, can_trim_low=False)
    is_near = is_near_home(course, arrival)
    approach = Approach(
        course,
        delta_v,
        ship.vehicle.burn_time,
        periapsis=None if is_near else arrival.periapsis,
        is_periapsis_fixed=step.altitude is not None and not is_near,
        is_placed=is_placed,
    )
    return Entering(approach, ship.fully_staged(), is_capsule=True, may_choose=True)


def landing(course: State, ship: Ship, is_placed: bool, later: Sequence[Step]) -> Entering:
    """It spends on its heat only what it would drop, or could never need."""
    body, vehicle = course.body, ship.vehicle
    is_capsule = lands_as_capsule(body, vehicle)
    spare = ship.delta_v
    if not is_capsule:
        kept = ship.without_carrier().delta_v
        if not (ship.airframe.has_covers or any(isinstance(step, Orbit) for step in later)):
            kept = min(kept, KEPT_TO_LAND * price(Descent(body, body.low_orbit), vehicle).vacuum_delta_v)
        spare = max(spare - kept, min(spare, RESERVE))
    if is_placed:
        course = _aimed_from(course, can_trim_low=not (is_capsule or ship.airframe.has_covers))
    approach = Approach(course, spare, vehicle.burn_time, may_steepen=True, is_placed=is_placed)
    return Entering(approach, ship.fully_staged() if is_capsule else ship.under_covers(), is_capsule, may_choose=True)


def orbit_to_aim_from(body: Body, radius: float, can_trim_low: bool) -> float:
    """Guidance first lowers an orbit from which it would have no time to correct its aim at the top of the air."""
    is_too_high = body.air_depth and not can_trim_low and radius > body.radius + HIGHEST_AIMED_ENTRY * body.air_depth
    return body.low_orbit if is_too_high else radius


def _aimed_from(course: State, can_trim_low: bool) -> State:
    """The orbit from which guidance will begin its descent to a place."""
    body, orbit = course.body, course.orbit
    is_kept = orbit.eccentricity < ROUND and orbit_to_aim_from(body, orbit.apoapsis, can_trim_low) == orbit.apoapsis
    if is_kept or orbit.periapsis < body.safe_radius:
        return course
    up, speed = course.position.unit, math.sqrt(body.mu / body.low_orbit)
    return State(body, course.ut, up * body.low_orbit, orbit.normal.cross(up) * speed)
