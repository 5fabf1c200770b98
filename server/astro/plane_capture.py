"""Capturing into a given plane. An approach seldom lies in it, so the rest is turned at the top of an ellipse."""

import math
from dataclasses import dataclass

from server.astro.aiming import Arrival
from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.kepler import Orbit, apsis_speed, period_of
from server.astro.numeric import least_sampled
from server.astro.plan import IMPATIENCE
from server.astro.vector import NORTH, Vec, inclined_normal, northmost

# The apoapsides that are tried, in units of the periapsis. The first is the circle itself.
APOAPSIS_RATIOS = (1, 1.5, 2, 3, 5, 8, 12, 20)

# An ellipse stays within this share of the way to the sphere's edge, and to the sphere of any moon.
ROOM = 0.8

# Planes about the approach that are tried.
PLANES = 73

# A plane that crosses the wanted one at the apsides is about this many times as steep as the approach.
STEEPER = 1.5

# An orbit is in a plane if it is within this angle of it.
IN_PLANE = math.radians(1)


@dataclass(frozen=True, order=True)
class Turn:
    cost: float  # m/s, with the worth of the wait.
    apoapsis: float  # Of the ellipse that it is made on.
    delta_v: float


def cheapest_turn(body: Body, periapsis: Vec, normal: Vec, wanted: Vec) -> Turn:
    """For an orbit with that periapsis and that normal. To capture by way of an ellipse costs no more."""
    radius = periapsis.length
    line = normal.cross(wanted)
    node_cosine = abs(line.unit.dot(periapsis.unit)) if line.length else 1
    chord = 2 * math.sin(normal.angle_to(wanted) / 2)

    def on_ellipse(ratio: float) -> Turn:
        eccentricity = (ratio - 1) / (ratio + 1)
        level_speed = math.sqrt(body.mu / (radius * (1 + eccentricity))) * (1 - eccentricity * node_cosine)
        laps = period_of(body.mu, radius * (1 + ratio) / 2) / period_of(body.mu, radius)
        return Turn(chord * level_speed + IMPATIENCE * laps, radius * ratio, chord * level_speed)

    highest = _highest_top(body)
    return min(on_ellipse(ratio) for ratio in APOAPSIS_RATIOS if ratio == 1 or radius * ratio < highest)


def plane_to_arrive_in(entry: State, arrival: Arrival, wanted: Vec) -> Vec:
    """The normal of the plane, of those that the approach allows, from which the turn into the wanted one is cheapest.

    That need not be the nearest: the turn is cheap only where the two cross near the apoapsis.
    """
    speed = arrival.periapsis_speed(entry.velocity.length, entry.position.length)
    return cheapest_approach(arrival, entry.velocity.unit, speed, wanted)[1]


def cheapest_approach(arrival: Arrival, heading: Vec, periapsis_speed: float, wanted: Vec) -> tuple[Turn, Vec]:
    """The turn into the wanted plane, and the plane to arrive in for it."""
    body = arrival.body
    # The cosine between the asymptote and the periapsis is one over the eccentricity.
    ahead = 1 / max(1, arrival.periapsis * periapsis_speed**2 / body.mu - 1)
    nearest = wanted.across(heading).unit

    def approach(angle: float) -> tuple[Turn, Vec]:
        normal = nearest * math.cos(angle) + heading.cross(nearest) * math.sin(angle)
        way = heading * ahead + heading.cross(normal) * math.sqrt(1 - ahead**2)
        return cheapest_turn(body, way * arrival.periapsis, normal, wanted), normal

    return approach(least_sampled(lambda angle: approach(angle)[0].cost, -math.pi / 2, math.pi / 2, PLANES))


def angle_beyond(heading: Vec, inclination: float) -> float:
    """By which an approach is too steep for any plane of that inclination to hold it."""
    return max(0.0, math.asin(min(1.0, abs(heading.unit.z))) - min(inclination, math.pi - inclination))


def plane_beyond(heading: Vec, inclination: float | None) -> Vec | None:
    """The nearest plane of that inclination. None if the approach allows one, or none is asked for."""
    if inclination is None or angle_beyond(heading, inclination) <= IN_PLANE:
        return None
    return _nearest_inclined(northmost(heading.unit) * math.copysign(1, math.cos(inclination)), inclination)


def plane_to_turn_into(orbit: Orbit, inclination: float | None) -> Vec | None:
    """Of that inclination, and if it can be, through the apsides. None if the orbit has it already."""
    if inclination is None or abs(orbit.inclination - inclination) <= IN_PLANE:
        return None
    if angle_beyond(orbit.to_periapsis, inclination) > 0:
        return _nearest_inclined(orbit.normal, inclination)
    return max((inclined_normal(orbit.to_periapsis, inclination, side) for side in (1, -1)), key=orbit.normal.dot)


def usual_turn(arrival: Arrival, arriving: Vec) -> float:
    """For the search of windows: about the m/s that the arrival's inclination takes."""
    if arrival.inclination is None or not (angle := angle_beyond(arriving, arrival.inclination)):
        return 0
    body, low = arrival.body, arrival.periapsis
    top = low if arrival.is_by_air else max(low, min(APOAPSIS_RATIOS[-1] * low, _highest_top(body)))
    return 2 * apsis_speed(body.mu, top, low) * math.sin(min(math.pi, STEEPER * angle) / 2)


def _highest_top(body: Body) -> float:
    return ROOM * min([body.sphere, *(moon.orbit.periapsis - moon.sphere for moon in body.satellites)])


def _nearest_inclined(normal: Vec, inclination: float) -> Vec:
    return NORTH * math.cos(inclination) + normal.across(NORTH).unit * math.sin(inclination)
