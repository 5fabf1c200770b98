"""Whether an orbit has the shape that a `maneuver` asks for."""

import math

from server.astro.conics import State
from server.itinerary.steps import Maneuver

# An apsis may be off by this share of its altitude, or by this many metres if that is more.
APSIS_SHARE, APSIS_METRES = 0.04, 1500.0
INCLINATION_DEGREES = 1.5
ROUND_ECCENTRICITY = 0.015


def shape_missed(step: Maneuver, course: State) -> str | None:
    """What is wrong with it. None too for a goal that is no shape, such as a course to another body."""
    orbit = course.orbit
    if step.goal == "set_inclination" and step.inclination is not None:
        degrees = math.degrees(orbit.inclination)
        return f"its inclination is {degrees:.1f}°" if abs(degrees - step.inclination) > INCLINATION_DEGREES else None
    if step.goal not in ("circularize", "capture", "set_apoapsis", "set_periapsis"):
        return None
    if step.goal in ("circularize", "capture") and not orbit.is_closed:
        return f"it is leaving {course.body}"
    low, high = (apsis - course.body.radius for apsis in (orbit.periapsis, orbit.apoapsis))
    is_round = high - low <= ROUND_ECCENTRICITY * (orbit.periapsis + orbit.apoapsis)
    # An apsis that is moved past the other changes its name.
    has_apsis = is_at(low, step.altitude) or is_at(high, step.altitude)
    if has_apsis and (is_round or step.goal != "circularize"):
        return None
    return f"its apsides are at {low:.0f} and {high:.0f} m"


def is_at(altitude: float, wanted: float | None) -> bool:
    return wanted is None or abs(altitude - wanted) <= max(APSIS_METRES, APSIS_SHARE * wanted)
