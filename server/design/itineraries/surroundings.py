"""What a vessel must live through on its way: the faintest sunlight, the longest dark, and its last entry."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from server.astro.bodies import Body
from server.astro.windows import mean_radius
from server.design.itineraries.mission import Mission
from server.design.itineraries.wishes import PARACHUTE_AIR
from server.itinerary import legs
from server.itinerary.itinerary import Itinerary, PlannedStep
from server.itinerary.location import Location
from server.itinerary.steps import Drive, Land, Orbit, Recover, Return, Step

# Seconds of dark that any vessel can sit out: a climb and a first orbit may both be by night.
LEAST_DARK = 2_400.0

# The share of a solar day that gives a lander no charge, since hills hide a low Sun.
NIGHT_SHARE = 0.6


@dataclass(frozen=True)
class Surroundings:
    sunlight: float  # As a share of that at home.
    dark: float  # Seconds at a stretch.
    comes_down_at: Body | None  # Where its capsule ends the mission, under parachutes.
    entry_speed: float  # There.
    is_heated: bool  # It meets thick air at speed with its sides bare, as a lander does.
    reach: float  # Metres from the middle of the body where it ends.
    is_hop: bool = False  # It is down again within minutes, and never reaches an orbit.
    drives: bool = False
    from_home: float = 0.0  # The most metres that there can be between it and the home planet.
    lands_in_air: bool = False  # On its engines.
    sends_science: bool = False

    @staticmethod
    def of(mission: Mission, itinerary: Itinerary, vessel: int) -> "Surroundings":
        own = [index for index, errand in enumerate(mission.errands) if errand.vessel == vessel]
        carried = range(mission.roles[vessel].leaves_at or 0)
        planned = itinerary.steps
        places = [place for index in (*carried, *own) if (place := _place(planned[index]))]
        home = _distance_from_star(Location(mission.home))
        sunlight = min(1.0, (home / max(map(_distance_from_star, places), default=home)) ** 2)
        nights = (night for index in own if index for night in _nights(planned[index - 1], planned[index]))
        entry = next((planned[index] for index in own if ends_as_capsule(mission, itinerary, index)), None)
        arrival = entry and _place(entry)
        orbits = [place.orbit for place in places if place.orbit]
        is_hop = not orbits and any(isinstance(each.leg, legs.Hop) for each in itinerary.legs)
        return Surroundings(
            sunlight,
            dark=max(LEAST_DARK, *nights, *map(_eclipse, places)),
            comes_down_at=arrival.body if arrival else None,
            entry_speed=_entry_speed(entry, arrival.body) if entry and arrival and not is_hop else 0,
            is_heated=any(_heats(mission, itinerary, index) for index in own),
            reach=orbits[-1].apoapsis if orbits else 0,
            is_hop=is_hop,
            from_home=max((_distance_from_home(place, mission.home) for place in places), default=0),
            lands_in_air=any(_lands_in_air(mission, itinerary, index) for index in own),
            sends_science=_sends_science(mission.steps_of(vessel)),
            drives=any(isinstance(step, Drive) for step in mission.steps_of(vessel)),
        )


def ends_as_capsule(mission: Mission, itinerary: Itinerary, index: int) -> bool:
    """Whether that step brings its vessel down through thick air for good."""
    errand = mission.errands[index]
    if not isinstance(errand.step, Land):
        return isinstance(errand.step, Return)
    place = _place(itinerary.steps[index])
    takes_off = any(isinstance(each.step, Orbit) and each.vessel == errand.vessel for each in mission.errands[index:])
    return place is not None and place.body.air_density >= PARACHUTE_AIR and not takes_off


def _heats(mission: Mission, itinerary: Itinerary, index: int) -> bool:
    flown = [each.leg for each in itinerary.steps[index].legs]
    in_air = [leg.body for leg in flown if isinstance(leg, legs.Descent | legs.Aerocapture)]
    return any(body.air_density >= PARACHUTE_AIR for body in in_air) and not ends_as_capsule(mission, itinerary, index)


def _lands_in_air(mission: Mission, itinerary: Itinerary, index: int) -> bool:
    descents = (each.leg for each in itinerary.steps[index].legs if isinstance(each.leg, legs.Descent))
    return any(leg.body.air_depth for leg in descents) and not ends_as_capsule(mission, itinerary, index)


def _sends_science(steps: Sequence[Step]) -> bool:
    """Unless a step says, results are sent where they cannot come home. An ore scan always is."""
    comes_home = any(isinstance(step, Return | Recover) for step in steps)
    wishes = [getattr(step, "transmit", None) for step in steps if step.kind == "science"]
    return any(step.kind == "scan" for step in steps) or any(
        wish or (wish is None and not comes_home) for wish in wishes
    )


def _distance_from_home(place: Location, home: Body) -> float:
    """At its worst, since a vessel stays where it has been sent."""
    own = place.orbit.apoapsis if place.orbit and place.orbit.is_closed else place.body.radius
    between = set(place.body.lineage) ^ set(home.lineage)
    return own + sum(body.orbit.apoapsis for body in between)


def _place(step: PlannedStep) -> Location | None:
    """At its end."""
    return step.vessels[step.active].location if step.active else None


def _entry_speed(step: PlannedStep, body: Body) -> float:
    speeds = [each.leg.speed for each in step.legs if isinstance(each.leg, legs.Entry)]
    is_from_orbit = any(isinstance(each.leg, legs.Descent) or getattr(each.leg, "radius", 0) for each in step.legs)
    # From an orbit it is at most this; a course that cannot be told may be far faster.
    unknown = body.escape_speed(body.radius) if is_from_orbit else math.inf
    return max(speeds, default=0) or unknown


def _distance_from_star(place: Location) -> float:
    if place.body.parent:
        return place.body.lineage[-2].orbit.apoapsis
    return place.orbit.apoapsis if place.orbit else place.body.radius


def _nights(before: PlannedStep, step: PlannedStep) -> Iterator[float]:
    """Those of a wait on the ground. On the pad, a mission waits for daylight."""
    place = _place(before)
    if place and place.is_landed and not place.is_on_pad and place.body.parent and step.ut > before.ut:
        body = place.body
        solar_day = 1 / abs(1 / body.rotation_period - 1 / body.lineage[-2].orbit.period)
        yield NIGHT_SHARE * solar_day + _planets_shadow(body)


def _eclipse(place: Location) -> float:
    body, orbit = place.body, place.orbit
    if orbit is None or body.parent is None:
        return 0.0
    radius = mean_radius(orbit)
    return orbit.period * math.asin(min(1, body.radius / radius)) / math.pi + _planets_shadow(body)


def _planets_shadow(body: Body) -> float:
    """Seconds that a moon takes to cross it."""
    planet = body.parent
    if planet is None or planet.parent is None:
        return 0.0
    return body.orbit.period * planet.radius / (math.pi * mean_radius(body.orbit))
