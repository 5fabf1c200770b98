"""What a goal can ask of a vessel's true state."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from server.grader.flights import is_on_runway, miss_of_path
from server.grader.history import Vessel
from server.grader.landings import miss_of

FULL_CIRCLE = 360


@dataclass(frozen=True)
class Span:
    least: float = -math.inf
    most: float = math.inf

    def holds(self, value: float | None) -> bool:
        return value is not None and self.least <= value <= self.most

    def holds_angle(self, degrees: float) -> bool:
        return any(self.holds(degrees + turns * FULL_CIRCLE) for turns in (-1, 0, 1))


@dataclass(frozen=True)
class Place:
    latitude: float
    longitude: float
    within: float  # Metres over the ground.


def _dot(one: tuple[float, ...], other: tuple[float, ...]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def _vertical_speed(vessel: Vessel) -> float:
    return _dot(tuple(vessel.position), tuple(vessel.velocity)) / math.hypot(*vessel.position)


def lead_of(vessel: Vessel, other: Vessel) -> float:
    """Degrees by which it is ahead of the other, from -180 to 180."""
    here, there = tuple(vessel.position), tuple(other.position)
    cosine = _dot(here, there) / (math.hypot(*here) * math.hypot(*there))
    angle = math.degrees(math.acos(max(-1, min(1, cosine))))
    climb = _dot(there, tuple(other.velocity)) / _dot(there, there)
    along_track = tuple(speed - climb * up for speed, up in zip(other.velocity, there, strict=True))
    return math.copysign(angle, _dot(here, along_track))


MEASURES: Mapping[str, Callable[[Vessel], float | None]] = {
    "altitude": lambda vessel: math.hypot(*vessel.position) - vessel.body.radius,
    "vertical_speed": _vertical_speed,
    "periapsis": lambda vessel: vessel.orbit.periapsis,
    "apoapsis": lambda vessel: vessel.orbit.apoapsis,
    "inclination": lambda vessel: vessel.orbit.inclination,
    "period": lambda vessel: vessel.orbit.period,
    "tilt": lambda vessel: vessel.tilt,
    "mass": lambda vessel: vessel.mass,
    "crew": lambda vessel: len(vessel.crew),
    "part_count": lambda vessel: vessel.part_count,
}

SITUATIONS: Mapping[str, Callable[[Vessel], bool]] = {
    "orbit": lambda vessel: vessel.is_in_orbit,
    "coasting": lambda vessel: vessel.situation in ("sub_orbital", "orbiting", "escaping") and not vessel.is_burning,
    "flying": lambda vessel: vessel.situation == "flying",
    "landed": lambda vessel: vessel.situation in ("landed", "splashed") and vessel.is_standing,
    "runway": lambda vessel: vessel.situation == "landed" and vessel.is_standing and is_on_runway(vessel),
}


@dataclass(frozen=True)
class Conditions:
    """Those that need no other vessel."""

    body: str | None = None
    situation: str | None = None
    measures: Mapping[str, Span] = field(default_factory=dict)
    longitude: Span | None = None
    near: Place | None = None
    parts: Mapping[str, Span] = field(default_factory=dict)  # How many, by name.
    resources: Mapping[str, Span] = field(default_factory=dict)

    def are_met(self, vessel: Vessel, before: Vessel | None) -> bool:
        """`before` is the same vessel a moment earlier."""
        return (
            self.body in (None, vessel.body.name)
            and (self.situation is None or SITUATIONS[self.situation](vessel))
            and all(span.holds(MEASURES[name](vessel)) for name, span in self.measures.items())
            and (self.longitude is None or self.longitude.holds_angle(vessel.longitude))
            and all(span.holds(_amount(vessel.inventory, name)) for name, span in self.parts.items())
            and all(span.holds(_amount(vessel.resources, name)) for name, span in self.resources.items())
            and (self.near is None or _is_near(self.near, vessel, before))
        )


def _amount(amounts: Mapping[str, float], name: str) -> float:
    """A task may spell the name in any letter case."""
    return sum(amount for each, amount in amounts.items() if each.casefold() == name.casefold())


def _is_near(place: Place, vessel: Vessel, before: Vessel | None) -> bool:
    """An aircraft may pass a place between two moments."""
    if before and before.situation == vessel.situation == "flying":
        return miss_of_path(before, vessel, (place.latitude, place.longitude)) <= place.within
    return miss_of(vessel, place.latitude, place.longitude) <= place.within
