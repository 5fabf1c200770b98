"""The flights by which a career explores, from the easiest to the hardest. Each takes a crew out and home."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from server.astro.bodies import Body
from server.career.outlook import Outlook
from server.contracts.routes import HOP_INLAND
from server.contracts.ways import WAY_HOME
from server.design.itineraries.wishes import PARACHUTE_AIR
from server.itinerary.costs.air import atmospheres
from server.itinerary.steps import Checkpoint, Flyby, Hop, Land, Launch, Orbit, PlantFlag, Science, Step, Transfer
from server.wire.career import Feat
from server.wire.fields import Document

# The game's names for where an experiment is run.
LANDED, FLYING_LOW, FLYING_HIGH, LOW, HIGH = "SrfLanded", "FlyingLow", "FlyingHigh", "InSpaceLow", "InSpaceHigh"

FIRST_FEATS: tuple[Feat, ...] = ("crew_recovery", "science", "first_launch")
PASSING_FEATS: tuple[Feat, ...] = ("flyby_return", "escape", "science", "flyby")
ORBIT_FEATS: tuple[Feat, ...] = ("orbit_return", "orbit")
GROUND_FEATS: tuple[Feat, ...] = ("suborbit", "landing_return", "landing")

# m/s² of gravity up to which one lander can call at several worlds of a planet.
LIGHT_GRAVITY = 3.0


@dataclass(frozen=True)
class Visit:
    body: Body
    feats: Sequence[Feat]  # The last is its purpose.
    situations: Sequence[str]  # In which it gathers science.

    def is_new(self, outlook: Outlook) -> bool:
        return self.feats[-1] not in outlook.career.milestones.get(self.body.name, ())


@dataclass(frozen=True)
class Venture:
    name: str
    steps: Sequence[Step]  # Between the launch and the way home.
    visits: Sequence[Visit]
    is_voyage: bool = False  # It goes to another planet.
    has_two_ships: bool = False  # A lander for thick air comes up to a ship of its own, which a second kerbal flies.

    def is_new(self, outlook: Outlook) -> bool:
        return all(visit.is_new(outlook) for visit in self.visits)

    @property
    def design(self) -> Document:
        """The arguments of `ksp_editor_design`."""
        steps = [Launch(crew=1 + self.has_two_ships), *self.steps, *WAY_HOME]
        return {"steps": [{"do": step.kind, **step.to_json()} for step in steps], "science": True}


def near_ventures(outlook: Outlook) -> Iterator[Venture]:
    """At home and at its moons."""
    home = outlook.standing.system.home
    first_hop = Visit(home, ("landing", *FIRST_FEATS), (LANDED, FLYING_LOW))
    yield Venture("Make a short hop", [Science(), HOP_INLAND, Science()], [first_hop])
    yield Venture("Hop to space", [Hop(), Science()], [Visit(home, (*FIRST_FEATS, "reach_space"), (FLYING_HIGH, LOW))])
    in_orbit = (*FIRST_FEATS, "reach_space", *_outside(outlook), *ORBIT_FEATS)
    yield Venture(f"Orbit {home}", [Orbit(), Science()], [Visit(home, in_orbit, (LOW,))])
    for moon in home.satellites:
        yield Venture(f"Fly by {moon}", [Orbit(), Flyby(body=moon.name)], [Visit(moon, PASSING_FEATS, (HIGH, LOW))])
    for moon in home.satellites:
        yield _orbit(moon, outlook)
        yield _landing([moon], outlook)


def far_ventures(outlook: Outlook) -> Iterator[Venture]:
    """A voyage takes years, so it lands wherever it can. Orbits alone come last, for a career that can do no more."""
    home = outlook.standing.system.home
    planets = [each for each in home.parent.satellites if each is not home] if home.parent else []
    routes = sorted((route for planet in planets for route in _routes(planet, outlook)), key=partial(_effort, home))
    for route in routes:
        yield _landing(route, outlook)
    # Where a tour is too much, one of its worlds may not be.
    for route in (route for route in routes if len(route) > 1):
        yield from (_landing([body], outlook) for body in route)
    for planet in sorted(planets, key=lambda planet: _effort(home, [planet])):
        yield _orbit(planet, outlook)


def _routes(planet: Body, outlook: Outlook) -> Iterator[Sequence[Body]]:
    """One tour of its light worlds that are new, from the inside out, and a flight to each of the others."""
    solid = [body for body in (planet, *planet.satellites) if body.has_surface]
    light = (body for body in solid if body.surface_gravity < LIGHT_GRAVITY and not _has_thick_air(body))
    tour = [body for body in light if _landing([body], outlook).is_new(outlook)]
    yield from [tour] if tour else []
    yield from ([body] for body in solid if body not in tour)


def _effort(home: Body, route: Sequence[Body]) -> float:
    """Roughly in m/s: the change of speed round the star, and each way down and up, which air makes dearer."""
    voyage = abs(_speed_round_star(route[0].lineage[-2]) - _speed_round_star(home))
    return voyage + sum((2 + atmospheres(body)) * math.sqrt(body.mu / body.radius) for body in route)


def _speed_round_star(planet: Body) -> float:
    return float((math.tau * planet.lineage[-1].mu / planet.orbit.period) ** (1 / 3))


def _is_far(body: Body, outlook: Outlook) -> bool:
    return outlook.standing.system.home not in body.lineage


def _has_thick_air(body: Body) -> bool:
    return body.air_density >= PARACHUTE_AIR


def _outside(outlook: Outlook) -> tuple[Feat, ...]:
    return ("spacewalk",) if outlook.standing.limits.eva_anywhere else ()


def _orbit(body: Body, outlook: Outlook) -> Venture:
    visit = Visit(body, (*PASSING_FEATS, *_outside(outlook), *ORBIT_FEATS), (HIGH, LOW))
    return Venture(f"Orbit {body}", [Orbit(), Transfer(body=body.name), Science()], [visit], _is_far(body, outlook))


def _landing(route: Sequence[Body], outlook: Outlook) -> Venture:
    flags = [PlantFlag()] if outlook.standing.limits.flags else []
    on_foot: tuple[Feat, ...] = ("surface_eva", "flag_plant") if flags else ()
    feats = (*PASSING_FEATS, *_outside(outlook), *ORBIT_FEATS, *GROUND_FEATS, *on_foot)
    steps: list[Step] = [Orbit()]
    places = []
    for body in route:
        biome = _best_biome(body, outlook)
        # Through thick air it cannot choose its ground exactly, so the landing may have to be flown again.
        way_back = [Checkpoint(name=f"before landing on {body}")] if _has_thick_air(body) else []
        steps += [Transfer(body=body.name), Science(), *way_back, Land(biome=biome), Science(), *flags, Orbit()]
        places.append(f"{body}, in {biome}" if biome else body.name)
    visits = [Visit(body, feats, (HIGH, LOW, LANDED)) for body in route]
    name = f"Land on {' and '.join(places)}"
    return Venture(name, steps, visits, _is_far(route[0], outlook), any(map(_has_thick_air, route)))


def _best_biome(body: Body, outlook: Outlook) -> str | None:
    """The first landing is wherever the ground is flat, as is any in thick air. Later ones go where most is left."""
    if _has_thick_air(body) or "landing" not in outlook.career.milestones.get(body.name, ()):
        return None
    return next((place.biome for place in outlook.places_at(body.name) if place.situation == LANDED), None)
