"""What all legs to and from the ground share."""

import math

from server.astro.bodies import Body
from server.astro.kepler import apsis_speed
from server.astro.refusal import impossible

# Flat ground lies about this share of the way up to the highest peak, on a body with no sea.
GROUND_LEVEL = 0.5

# Low ground lies this share of the way up to that.
LOW_GROUND = 0.4

# Seconds for which a lander's engines hold its weight at the end, while it sinks slowly and takes out its drift.
FINAL_DESCENT = 15.0


def ground_altitude(body: Body, known: float | None = None) -> float:
    """Where there is a sea, launch sites and landings are near its level."""
    if known is not None:
        return max(0.0, known) if body.has_ocean else known
    return 0.0 if body.has_ocean else GROUND_LEVEL * body.highest_terrain


def low_ground(body: Body) -> float:
    """With no place, guidance comes down through air on low ground, which has more of it above."""
    return LOW_GROUND * ground_altitude(body)


def impulsive_delta_v(body: Body, radius: float, inclination: float = 0, altitude: float | None = None) -> float:
    """Hohmann's two impulses between the ground at the equator and a circle, with the help of the body's turning."""
    if not body.has_surface:
        raise impossible(f"{body} has no surface.", "Choose a body that has one.")
    body.require_orbit_at(radius)
    ground = body.radius + ground_altitude(body, altitude)
    ground_speed = math.tau * ground / body.rotation_period
    lifting = apsis_speed(body.mu, ground, radius) - ground_speed * math.cos(inclination)
    circularizing = math.sqrt(body.mu / radius) - apsis_speed(body.mu, radius, ground)
    return lifting + circularizing
