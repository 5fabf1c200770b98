"""Between a moon and the edge of its planet's sphere: straight, or by a dive to a low periapsis of the planet."""

import math
from dataclasses import dataclass, replace

from server.astro.aiming import Arrival
from server.astro.bodies import Body
from server.astro.conics import State, first_patch
from server.astro.ejection import ejection_burn, ejection_turn
from server.astro.ends import Parking, dive_radius
from server.astro.kepler import apsis_speed, period_of
from server.astro.lambert import lambert
from server.astro.numeric import Point, descend, spread
from server.astro.targeting import at_moon, time_in_sphere
from server.astro.vector import Vec

# A dive must save this share of what the straight way takes, and these m/s, to be worth its burns.
DIVE_SHARE = 0.05
DIVE_DELTA_V = 25.0

# An ellipse stays within this share of the planet's sphere.
WIDEST_ELLIPSE = 0.85

# A capture rises to no more than this many times the moon's farthest distance, since it must wait up there.
HIGHEST_TOP = 2.5

# The search for the way on from a capture: its apoapsides, its laps of waiting, and the flight times from its top.
APOAPSIDES = 10
LAPS = 3
FLIGHT_SHARES = (0.15, 0.3, 0.5, 0.7, 0.9, 1.1, 1.3)
HOPS_POLISHED = 5

# m/s for each lap on the ellipse.
LAP_PRICE = 2.0


@dataclass(frozen=True)
class WayOut:
    exit: State  # From the moon's sphere, in its frame.
    dive_delta_v: float | None = None  # At the planet's periapsis. None on the straight way.

    @property
    def course(self) -> State:
        """Round the planet."""
        assert self.exit.body.parent is not None
        return self.exit.seen_from(self.exit.body.parent)

    @property
    def crossing_ut(self) -> float:
        """When the crossing begins."""
        return self.exit.ut if self.dive_delta_v is None else self.course.orbit.next_periapsis(self.exit.ut)


@dataclass(frozen=True)
class Hop:
    """From a capture into an ellipse, on to a moon."""

    apoapsis: float
    capture_delta_v: float  # Into the ellipse.
    before: State
    delta_v: float
    arrival_ut: float
    arriving: Vec
    total: float  # With the capture at the moon.


def is_worth_a_dive(dive: float, straight: float) -> bool:
    return dive < straight * (1 - DIVE_SHARE) - DIVE_DELTA_V


def way_out(parking: Parking, ut: float, leaving: Vec, *, dives: bool) -> WayOut | None:
    """Out of the moon's sphere at that time, to leave its planet's with that velocity."""
    orbit = Arrival(parking.body, parking.radius, plane=parking.plane)
    if not dives:
        straight = at_moon(orbit, ut, 1, lambda place: place.velocity + ejection_burn(place, leaving))
        return WayOut(straight) if straight else None
    found = at_moon(orbit, ut, 1, lambda place: _diving_velocity(place, leaving))
    if found is None:
        return None
    course = WayOut(found).course
    planet, low = course.body, course.orbit.periapsis
    fastest = Arrival(planet, dive_radius(planet)).periapsis_speed(leaving.length, planet.sphere)
    return WayOut(found, abs(fastest - apsis_speed(planet.mu, low, course.orbit.apoapsis)))


def meeting_ut(moon: Body, arrival_ut: float, speed: float) -> float:
    """About when a crossing comes to the moon's orbit. Its `arrival_ut` is as if the planet did not draw it in."""
    planet = moon.parent
    assert planet is not None
    return arrival_ut - planet.sphere / speed + time_in_sphere(planet, 1 / moon.orbit.inverse_axis, speed)


def dive_for(arrival: Arrival) -> Arrival:
    """The stop at a moon's planet. The ellipse is chosen anew at the capture."""
    planet = arrival.body.parent
    assert planet is not None
    apoapsis = min(arrival.body.orbit.apoapsis, WIDEST_ELLIPSE * planet.sphere)
    return Arrival(planet, dive_radius(planet), apoapsis=apoapsis, onward=arrival)


def cheapest_hop(inbound: State, arrival: Arrival) -> Hop | None:
    """For a course that is to be captured at its periapsis. The ellipse's size sets the time of the meeting too."""
    planet, moon = inbound.body, arrival.body.orbit
    bottom = inbound.on_conic(max(inbound.ut, inbound.orbit.periapsis_ut))
    low, ahead = bottom.position.length, bottom.orbit.normal.cross(bottom.position.unit)
    highest = min(WIDEST_ELLIPSE * planet.sphere, HIGHEST_TOP * moon.apoapsis)

    def ellipse(apoapsis: float) -> State:
        return replace(bottom, velocity=ahead * apsis_speed(planet.mu, low, apoapsis))

    def hop(point: Point) -> Hop | None:
        apoapsis, laps, duration = point
        if not low < apoapsis <= highest or laps < 0.1:
            return None
        captured = ellipse(apoapsis)
        before = captured.on_conic(bottom.ut + laps * captured.orbit.period)
        there, moving = moon.at(before.ut + duration)
        found = lambert(planet.mu, before.position, there, duration, moon.normal)
        if found is None:
            return None
        if replace(before, velocity=found[0]).orbit.lowest_between(before.ut, before.ut + duration) < planet.low_orbit:
            return None
        capture, burn = (bottom.velocity - captured.velocity).length, (found[0] - before.velocity).length
        total = capture + burn + arrival.worth((found[1] - moving).length)
        return Hop(apoapsis, capture, before, burn, before.ut + duration, found[1] - moving, total)

    def cost(point: Point) -> float:
        found = hop(point)
        return found.total + LAP_PRICE * point[1] if found else math.inf

    def best_on(apoapsis: float, lap: int) -> tuple[float, Point]:
        usual = period_of(planet.mu, (apoapsis + 1 / moon.inverse_axis) / 2) / 2
        return min((cost(point), point) for point in ((apoapsis, lap + 0.5, usual * each) for each in FLIGHT_SHARES))

    sizes = spread(min(moon.periapsis, highest / 2), 0.99 * highest, APOAPSIDES)
    seeds = sorted(best_on(apoapsis, lap) for apoapsis in sizes for lap in range(LAPS))[:HOPS_POLISHED]
    found = sorted(descend(cost, point, (-point[0] / 40, 0.05, point[2] / 15), 0.2, 90) for _, point in seeds)
    hops = filter(None, (hop(point) for _, point in found))
    return next((each for each in hops if first_patch(ellipse(each.apoapsis), each.before.ut).ending is None), None)


def _diving_velocity(place: State, leaving: Vec) -> Vec | None:
    """On the ellipse whose periapsis lies where a level burn leads to that velocity. Few places have one."""
    planet, radius = place.body, place.position.length
    low = dive_radius(planet)
    turn = ejection_turn(planet, low, leaving.length)
    for way in (1, -1):
        normal = place.position.cross(leaving).unit * way
        to_periapsis = leaving.unit.turned(normal, -turn)
        anomaly = to_periapsis.angle_about(normal, place.position)
        divisor = low - radius * math.cos(anomaly)
        eccentricity = (radius - low) / divisor if divisor > 0 else math.inf
        if low * (1 + eccentricity) < WIDEST_ELLIPSE * planet.sphere * (1 - eccentricity):
            scale = math.sqrt(planet.mu / (low * (1 + eccentricity)))
            across = normal.cross(to_periapsis) * (eccentricity + math.cos(anomaly))
            return (across - to_periapsis * math.sin(anomaly)) * scale
    return None
