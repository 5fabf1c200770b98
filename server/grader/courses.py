"""Whether a vessel is on the course that a step asks for, as nearly as a player would want."""

import math
from collections.abc import Callable, Sequence

from server.grader.history import Vessel
from server.grader.progress import Progress, Step

# An apsis may be off by this share of its altitude, or by this many metres if that is more.
APSIS_SHARE, APSIS_METRES = 0.05, 2000
ANGLE_DEGREES = 2
LONGITUDE_DEGREES = 1
PERIOD_SHARE = 0.001
ROUND_ECCENTRICITY = 0.02

# At rest beside another: within twice the distance asked for, and this slow in m/s.
DEFAULT_DISTANCE, RESTING_SPEED = 50, 1

# What burns alone can do: metres from the target, and m/s against it.
INTERCEPT_DISTANCE, MATCHED_SPEED = 5000, 5


def is_in_orbit_asked(vessel: Vessel, step: Step) -> bool:
    apoapsis = step.get("target_apoapsis", step.get("altitude"))
    periapsis = step.get("target_periapsis", step.get("altitude", apoapsis))
    has_apsides = _is_at(vessel.orbit.apoapsis, apoapsis) and _is_at(vessel.orbit.periapsis, periapsis)
    has_shape = has_apsides and (periapsis is not None or _is_round(vessel, step))  # By default it is a circle.
    is_placed = _is_inclined(vessel, step) and _is_over(vessel, step)
    return vessel.is_in_orbit and has_shape and is_placed and _has_nodes_and_apsides(vessel, step)


def _has_nodes_and_apsides(vessel: Vessel, step: Step) -> bool:
    """Judged by vectors, since a flat orbit has no node and a round one no periapsis."""
    if "lan" not in step:
        return True
    lan, tilt = math.radians(step["lan"]), math.radians(step["inclination"])
    node = math.cos(lan), math.sin(lan), 0
    normal = math.sin(tilt) * math.sin(lan), -math.sin(tilt) * math.cos(lan), math.cos(tilt)
    if _dot(_normal(vessel), normal) < math.cos(math.radians(ANGLE_DEGREES)):
        return False
    if "argument_of_periapsis" not in step:
        return True
    argument, own = math.radians(step["argument_of_periapsis"]), _eccentricity_vector(vessel)
    ahead = _cross(normal, node)
    wanted = [
        math.hypot(*own) * (a * math.cos(argument) + b * math.sin(argument)) for a, b in zip(node, ahead, strict=True)
    ]
    return math.dist(own, wanted) <= ROUND_ECCENTRICITY


def _eccentricity_vector(vessel: Vessel) -> Sequence[float]:
    """Of a closed orbit, whose period and size give the body's gravity by Kepler's third law."""
    orbit = vessel.orbit
    axis = vessel.body.radius + (orbit.periapsis + (orbit.apoapsis or 0)) / 2
    mu = axis**3 * (math.tau / (orbit.period or 1)) ** 2
    swing = _cross(vessel.velocity, _cross(vessel.position, vessel.velocity))
    return [each / mu - out / math.hypot(*vessel.position) for each, out in zip(swing, vessel.position, strict=True)]


def _is_over(vessel: Vessel, step: Step) -> bool:
    """With no altitude, it must keep pace with the ground too."""
    if "longitude" not in step:
        return True
    has_altitude = not {"altitude", "target_apoapsis", "target_periapsis"}.isdisjoint(step)
    is_there = abs(math.remainder(vessel.longitude - step["longitude"], 360)) <= LONGITUDE_DEGREES
    return is_there and (has_altitude or _has_period(vessel, vessel.body.rotation_period))


def has_hopped(vessel: Vessel, step: Step) -> bool:
    """It is off the ground, and as high as was asked. By default that is above the air."""
    altitude = math.hypot(*vessel.position) - vessel.body.radius
    least = (1 - APSIS_SHARE) * step["altitude"] if "altitude" in step else vessel.body.lowest_orbit
    return not vessel.is_standing and altitude >= least


def passes_as_asked(vessel: Vessel, step: Step) -> bool:
    return vessel.orbit.periapsis > vessel.body.lowest_orbit and _is_at(vessel.orbit.periapsis, step.get("altitude"))


def is_alongside(vessel: Vessel, target: Vessel, step: Step) -> bool:
    return _is_near(vessel, target, 2 * step.get("distance", DEFAULT_DISTANCE), RESTING_SPEED)


def _is_near(vessel: Vessel, target: Vessel, distance: float, speed: float) -> bool:
    is_close = vessel.body == target.body and math.dist(vessel.position, target.position) <= distance
    return is_close and math.dist(vessel.velocity, target.velocity) <= speed


def _is_at(altitude: float | None, wanted: float | None) -> bool:
    if wanted is None:
        return True
    return altitude is not None and abs(altitude - wanted) <= max(APSIS_METRES, APSIS_SHARE * wanted)


def _has_apsis(vessel: Vessel, step: Step) -> bool:
    """Either will do, as one that is moved past the other changes its name."""
    return any(_is_at(apsis, step.get("altitude")) for apsis in (vessel.orbit.apoapsis, vessel.orbit.periapsis))


def _is_inclined(vessel: Vessel, step: Step) -> bool:
    return "inclination" not in step or abs(vessel.orbit.inclination - abs(step["inclination"])) <= ANGLE_DEGREES


def _is_round(vessel: Vessel, step: Step) -> bool:
    low, high = vessel.orbit.periapsis, vessel.orbit.apoapsis
    is_round = high is not None and (high - low) / (high + low + 2 * vessel.body.radius) <= ROUND_ECCENTRICITY
    return is_round and _has_apsis(vessel, step)


def _has_period(vessel: Vessel, period: float | None) -> bool:
    return period is not None and math.isclose(vessel.orbit.period or 0, period, rel_tol=PERIOD_SHARE)


def _is_spaced(vessel: Vessel, target: Vessel, step: Step) -> bool:
    sine = _dot(_cross(target.position, vessel.position), _normal(target))
    lead = math.degrees(math.atan2(sine, _dot(target.position, vessel.position)))
    return _has_period(vessel, target.orbit.period) and abs(math.remainder(lead - step["angle"], 360)) <= ANGLE_DEGREES


def _is_coplanar(vessel: Vessel, target: Vessel, _: Step) -> bool:
    return _dot(_normal(vessel), _normal(target)) >= math.cos(math.radians(ANGLE_DEGREES))


def _normal(vessel: Vessel) -> Sequence[float]:
    momentum = _cross(vessel.position, vessel.velocity)
    return [each / (math.hypot(*momentum) or 1) for each in momentum]


def _cross(a: Sequence[float], b: Sequence[float]) -> Sequence[float]:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return sum(one * other for one, other in zip(a, b, strict=True))


_OWN_GOALS: dict[str, Callable[[Vessel, Step], bool]] = {
    "circularize": _is_round,
    "set_apoapsis": _has_apsis,
    "set_periapsis": _has_apsis,
    "set_inclination": _is_inclined,
    "set_period": lambda vessel, step: _has_period(vessel, step["period"]),
    "capture": lambda vessel, step: vessel.is_in_orbit and _has_apsis(vessel, step),
}
_GOALS_WITH_A_TARGET: dict[str, Callable[[Vessel, Vessel, Step], bool]] = {
    "space_out": _is_spaced,
    "match_planes": _is_coplanar,
    "intercept": lambda vessel, target, _: _is_near(vessel, target, INTERCEPT_DISTANCE, MATCHED_SPEED),
    "match_velocity": lambda vessel, target, _: _is_near(vessel, target, math.inf, MATCHED_SPEED),
}


def can_judge_maneuver(step: Step) -> bool:
    """A course to another body lies in the future, which the history does not hold."""
    return step["goal"] in _OWN_GOALS or (step["goal"] in _GOALS_WITH_A_TARGET and "body" not in step)


def has_met_maneuver(now: Progress, step: Step) -> bool:
    vessel = now.vessel
    if vessel is None or vessel.is_burning:
        return False
    if step["goal"] in _OWN_GOALS:
        return _OWN_GOALS[step["goal"]](vessel, step)
    targets = [each for each in now.named(step.get("target")) if each.body == vessel.body]
    return any(_GOALS_WITH_A_TARGET[step["goal"]](vessel, target, step) for target in targets)
