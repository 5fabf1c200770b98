"""What it takes to begin and to end a crossing, for the search of windows.

An end may be a moon of the body that is left or met. It is taken to stand wherever on its orbit suits best.
"""

import math
from dataclasses import dataclass
from functools import cached_property

from server.astro.aiming import Arrival
from server.astro.bodies import Body
from server.astro.crossings import Crossing
from server.astro.ejection import ejection_delta_v, ejection_turn
from server.astro.kepler import apsis_speed
from server.astro.plane_capture import usual_turn
from server.astro.vector import NORTH, Vec

# A burn in mid-course must save this share of the whole, and these m/s, to be worth its trouble.
BROKEN_SHARE = 0.015
BROKEN_DELTA_V = 5.0

# A dive passes this share of the planet's radius above its low orbit, which leaves room for the error of its aim.
DIVE_ROOM = 0.02


@dataclass(frozen=True)
class Parking:
    """A circle to leave from."""

    body: Body
    radius: float
    plane: Vec | None = NORTH  # Its normal. None where the plane will be chosen to suit the departure.

    def delta_v(self, leaving: Vec) -> float:
        return ejection_delta_v(self.body, self.radius, leaving.length, declination(leaving, self.plane))


@dataclass(frozen=True)
class Ends:
    parking: Parking
    arrival: Arrival

    @cached_property
    def bodies(self) -> tuple[Body, Body]:
        """Those that the crossing joins."""
        pair = siblings_of(self.parking.body, self.arrival.body)
        assert pair is not None, "only such ends have a crossing"
        return pair

    def leave(self, leaving: Vec) -> float:
        if self.parking.body is self.bodies[0]:
            return self.parking.delta_v(leaving)
        return min(self.ways_from_moon(leaving))

    def arrive(self, arriving: Vec) -> float:
        body = self.arrival.body
        if body is self.bodies[1]:
            return self._arrive(arriving.length, 0) + usual_turn(self.arrival, arriving)
        return self._arrive(arriving.length, declination(arriving, body.orbit.normal))

    def score(self, crossing: Crossing) -> float:
        """In m/s, with the worth of a cool entry and of a burn the fewer."""
        return with_midcourse(crossing, self.leave(crossing.leaving) + self.arrive(crossing.arriving))

    def least(self, leaving_speed: float, arriving_speed: float) -> float:
        """The score of those speeds, if no plane had to be turned."""
        body, radius = self.parking.body, self.parking.radius
        if body is self.bodies[0]:
            return ejection_delta_v(body, radius, leaving_speed) + self._arrive(arriving_speed, 0)
        return min(self._ways_from_moon(leaving_speed, 0)) + self._arrive(arriving_speed, 0)

    def ways_from_moon(self, leaving: Vec) -> tuple[float, float]:
        """The m/s of the straight way, and of the dive."""
        return self._ways_from_moon(leaving.length, declination(leaving, self.parking.body.orbit.normal))

    def _ways_from_moon(self, speed: float, angle: float) -> tuple[float, float]:
        moon, radius, planet = self.parking.body, self.parking.radius, self.bodies[0]
        past_moon, slope = straight_speed(planet, moon, speed, angle)
        straight = ejection_delta_v(moon, radius, past_moon, 0 if self.parking.plane is None else slope)
        past_moon, at_planet = dive_speeds(planet, moon, speed)
        return straight, ejection_delta_v(moon, radius, past_moon) + at_planet

    def _arrive(self, speed: float, angle: float) -> float:
        arrival, planet = self.arrival, self.bodies[1]
        if arrival.body is planet:
            return arrival.worth(speed)
        past_moon, at_planet = dive_speeds(planet, arrival.body, speed)
        straight = arrival.worth(straight_speed(planet, arrival.body, speed, angle)[0])
        return min(straight, arrival.worth(past_moon) + at_planet)


def siblings_of(one: Body, other: Body) -> tuple[Body, Body] | None:
    """The two bodies of one parent that are these, or that these are moons of."""
    pairs = ((start, end) for start in one.lineage[:2] for end in other.lineage[:2])
    return next(((start, end) for start, end in pairs if start is not end and start.parent is end.parent), None)


def with_midcourse(crossing: Crossing, at_ends: float) -> float:
    if not crossing.is_broken:
        return at_ends
    return (at_ends + crossing.midcourse_delta_v) * (1 + BROKEN_SHARE) + BROKEN_DELTA_V


def declination(velocity: Vec, plane: Vec | None) -> float:
    return 0 if plane is None else math.pi / 2 - velocity.angle_to(plane)


def dive_radius(planet: Body) -> float:
    return planet.low_orbit + DIVE_ROOM * planet.radius


def straight_speed(planet: Body, moon: Body, speed: float, angle: float) -> tuple[float, float]:
    """Against the moon, of a course that touches its orbit; and that velocity's angle to the moon's plane.

    The course crosses the edge of the planet's sphere at that speed, and at that angle to the same plane.
    """
    radius = 1 / moon.orbit.inverse_axis
    relative = ejection_delta_v(planet, radius, speed, angle)
    own = math.sqrt(speed**2 + 2 * planet.mu * (1 / radius - 1 / planet.sphere))
    tilt_sine = min(1.0, abs(math.sin(angle)) / max(math.sin(ejection_turn(planet, radius, speed)), 1e-9))
    return relative, math.asin(min(1.0, own * tilt_sine / max(relative, 1e-9)))


def dive_speeds(planet: Body, moon: Body, speed: float) -> tuple[float, float]:
    """By an ellipse between the moon and a low periapsis: the speed against the moon, and the burn at the periapsis."""
    radius, low = 1 / moon.orbit.inverse_axis, dive_radius(planet)
    fastest = math.sqrt(speed**2 + 2 * planet.mu * (1 / low - 1 / planet.sphere))
    relative = math.sqrt(planet.mu / radius) - apsis_speed(planet.mu, radius, low)
    return relative, abs(fastest - apsis_speed(planet.mu, low, radius))
