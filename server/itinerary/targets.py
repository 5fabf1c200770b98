"""Where a step is to end, with its defaults filled in. The itinerary and the flight both take it from here."""

import math

from server.astro.aiming import Arrival
from server.astro.bodies import Body, System
from server.astro.conics import State, first_patch
from server.astro.exact_orbits import ExactOrbit
from server.astro.refusal import RefusalError, impossible
from server.astro.route import entry_periapsis
from server.astro.stations import is_stationary, stationary_radius
from server.itinerary.steps import Hop, Orbit, Return, Transfer

# In radii of a low orbit: from under this apoapsis, guidance finds its own way down.
NEAR_HOME = 2.0

# Depths of the air by which a braking pass lies higher than a path that has been aimed at the ground.
GRAZING = 0.05

# Metres over the air or the peaks to which a hop goes by default. At Kerbin that gives a minute in space.
HOP_CLEARANCE = 5000.0


def hop_altitude(step: Hop, body: Body) -> float:
    return body.safe_radius - body.radius + HOP_CLEARANCE if step.altitude is None else step.altitude


def apsis_altitudes(step: Orbit, body: Body) -> tuple[float, float]:
    """The periapsis and the apoapsis. One that is not given takes the other's value, or that of a low orbit."""
    given = (step.altitude, step.target_apoapsis, step.target_periapsis, body.low_orbit - body.radius)
    usual = next(each for each in given if each is not None)
    periapsis = usual if step.target_periapsis is None else step.target_periapsis
    apoapsis = usual if step.target_apoapsis is None else step.target_apoapsis
    return periapsis, apoapsis


def exact_orbit(step: Orbit, body: Body) -> ExactOrbit | None:
    """None unless it gives the node."""
    if step.lan is None and step.argument_of_periapsis is None:
        return None
    if step.lan is None or step.inclination is None or step.inclination < 0 or step.longitude is not None:
        text = "lan needs an inclination of 0 or more and no longitude, and argument_of_periapsis needs lan."
        raise RefusalError("invalid_argument", text, "Give inclination and lan together.")
    low, high = (body.radius + altitude for altitude in apsis_altitudes(step, body))
    argument = None if step.argument_of_periapsis is None else math.radians(step.argument_of_periapsis)
    return ExactOrbit.of(body, low, high, math.radians(step.inclination), math.radians(step.lan), argument)


def stationed(step: Orbit, body: Body) -> Orbit:
    """With the defaults of one that has a `longitude`: the stationary circle, over the equator."""
    if step.longitude is None:
        return step
    periapsis, apoapsis = apsis_altitudes(step, body)
    if periapsis != apoapsis:
        raise impossible("Only a circle can be held over a longitude.", "Give altitude alone, or leave longitude out.")
    is_given = (step.altitude, step.target_apoapsis, step.target_periapsis) != (None, None, None)
    if is_given and not is_stationary(body, body.radius + periapsis):
        return step
    if not is_stationary(body, stationary_radius(body)):
        hint = "Give an altitude, and the step ends as it passes over that longitude."
        raise impossible(f"{body} turns too slowly to have a stationary orbit.", hint)
    if abs(step.inclination or 0) >= 90:
        raise impossible("An orbit that does not go east cannot stay over a longitude.", "Leave inclination out.")
    for moon in body.satellites:
        if moon.orbit.periapsis - moon.sphere < stationary_radius(body) < moon.orbit.apoapsis + moon.sphere:
            hint = "Give another altitude, and the step ends as it passes over that longitude."
            raise impossible(f"A stationary orbit of {body} would not last, since {moon} crosses it.", hint)
    altitude = stationary_radius(body) - body.radius
    return step.replace(
        altitude=altitude, target_apoapsis=None, target_periapsis=None, inclination=step.inclination or 0
    )


def destination(step: Transfer | Return, system: System) -> Arrival:
    """A return to a place goes by way of a low orbit, from which guidance can aim."""
    if isinstance(step, Return):
        home = system.home
        return Arrival(home, home.low_orbit, is_by_air=True) if step.is_placed else entry_of(step, home)
    body = system.named(step.body)
    radius = body.require_target_orbit(body.low_orbit if step.altitude is None else body.radius + step.altitude)
    inclination = None if step.inclination is None else math.radians(step.inclination)
    return Arrival(body, radius, inclination, is_by_air=step.aerocapture and require_air(body), assists=step.assists)


def entry_of(step: Return, home: Body) -> Arrival:
    return Arrival(home, entry_periapsis(home) if step.altitude is None else home.radius + step.altitude)


def require_air(body: Body) -> bool:
    if not body.air_depth or body.parent is None:
        raise impossible(f"{body} has no air that could capture a vessel.", "Leave aerocapture out.")
    return True


def must_park_first(course: State, home: Body) -> bool:
    """For a return to a place: it is away, or far out, or between the passes that bring it into a low orbit."""
    orbit, top = course.orbit, home.radius + home.air_depth
    if course.body is not home or orbit.apoapsis > NEAR_HOME * home.low_orbit:
        return course.body is not home or orbit.periapsis > home.radius or course.position.length > 2 * top
    is_grazing = entry_periapsis(home) + GRAZING * home.air_depth < orbit.periapsis < top
    return is_grazing and orbit.apoapsis > home.low_orbit + GRAZING * home.air_depth


def is_near_home(course: State, arrival: Arrival) -> bool:
    """In a low orbit of the body that it returns to, or on a path that is in its air already."""
    return course.body is arrival.body and course.orbit.apoapsis <= NEAR_HOME * course.body.low_orbit


def is_homeward(course: State, arrival: Arrival) -> bool:
    """It needs no transfer: it is near home, or on its way into the air there."""
    is_entering = course.body is arrival.body and first_patch(course).ending == "atmosphere"
    return is_entering or is_near_home(course, arrival)
