"""Days and nights on a body's ground. Eclipses and hills are left out."""

from server.astro.bodies import Body, System
from server.astro.vector import ZERO

# The sine of the Sun's height at the equator from which it counts as day.
LOW_SUN = 0.1

# Looks in one day, to find the next dawn or dusk.
LOOKS = 200


def sunlight(body: Body, system: System) -> float:
    """As a share of that at home, at the body's farthest."""
    return (_planet(system.home).orbit.apoapsis / _planet(body).orbit.apoapsis) ** 2


def solar_day(body: Body) -> float:
    return 1 / abs(1 / body.rotation_period - 1 / _planet(body).orbit.period)


def is_day(body: Body, longitude: float, ut: float) -> bool:
    """The longitude is in radians. No body's axis leans, so the latitude changes nothing."""
    from_sun = sum((each.orbit.at(ut)[0] for each in body.lineage[:-1]), ZERO)
    return body.up_at(0, longitude, ut).dot(from_sun.unit) < -LOW_SUN


def next_dawn_or_dusk(body: Body, longitude: float, ut: float) -> float:
    """A time just after it."""
    day = solar_day(body)
    times = (ut + day * look / LOOKS for look in range(1, LOOKS))
    was_day = is_day(body, longitude, ut)
    return next((time for time in times if is_day(body, longitude, time) != was_day), ut + day)


def _planet(body: Body) -> Body:
    return body.lineage[-2]
