"""What is left for the engines when the air does a capture, before anything is known of the craft."""

import math

from server.astro.bodies import Body
from server.astro.kepler import apsis_speed

# The share of what the air is to take off that is kept in fuel, since the heat model has not been checked in the game.
RESERVE_SHARE = 0.1

# The share of the way to a moon's sphere, or to the edge of its own, within which a vessel counts as captured.
CEILING_SHARE = 0.95

# Depths of the air: the periapsis of a usual pass, and how far over the air guidance leaves the last apoapsis.
PASS_LEVEL = 0.5
LAST_CLEARANCE = 0.3

# m/s for the burns that aim the passes, and for a last one that is not worth making.
AIMING = 25.0


def ceiling(body: Body, target: float) -> float:
    clear = min([body.sphere, *(moon.orbit.periapsis - moon.sphere for moon in body.satellites)])
    return max(target, CEILING_SHARE * clear)


def excess(body: Body, periapsis: float, speed: float, apoapsis: float) -> float:
    """m/s that a course of that speed at that periapsis must lose just over the air, to rise no higher than that."""
    low = body.low_orbit
    at_low = math.sqrt(max(0.0, speed**2 + 2 * body.mu * (1 / low - 1 / periapsis)))
    return max(0.0, at_low - apsis_speed(body.mu, low, max(low, apoapsis)))


def by_air_alone(body: Body, periapsis: float, speed: float, target: float) -> float:
    """For a craft that bears a pass deep enough to capture it. It holds the reserve."""
    return _after_passes(body, target) + RESERVE_SHARE * excess(body, periapsis, speed, target)


def part_powered(body: Body, periapsis: float, speed: float, target: float) -> float:
    """For one that must burn into a wide ellipse, and leaves only the rest to the air. It holds the reserve."""
    burn = excess(body, periapsis, speed, ceiling(body, target))
    return by_air_alone(body, periapsis, speed, target) + (1 - RESERVE_SHARE) * burn


def _after_passes(body: Body, target: float) -> float:
    top = max(target, body.radius + (1 + LAST_CLEARANCE) * body.air_depth)
    raising = apsis_speed(body.mu, top, target) - apsis_speed(body.mu, top, body.radius + PASS_LEVEL * body.air_depth)
    return AIMING + raising + apsis_speed(body.mu, target, top) - apsis_speed(body.mu, target, target)
