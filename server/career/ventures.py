"""The flights by which a career explores, from the easiest to the hardest. Each takes a kerbal out and home."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from server.astro.bodies import Body
from server.career.outlook import Outlook
from server.contracts.routes import HOP_INLAND
from server.contracts.ways import WAY_HOME
from server.itinerary.steps import Flyby, Hop, Land, Launch, Orbit, PlantFlag, Science, Step, Transfer
from server.wire.career import Feat
from server.wire.fields import Document

# The game's names for where an experiment is run.
LANDED, FLYING_LOW, FLYING_HIGH, LOW, HIGH = "SrfLanded", "FlyingLow", "FlyingHigh", "InSpaceLow", "InSpaceHigh"

FIRST_FEATS: tuple[Feat, ...] = ("crew_recovery", "science", "first_launch")
PASSING_FEATS: tuple[Feat, ...] = ("flyby_return", "escape", "science", "flyby")
ORBIT_FEATS: tuple[Feat, ...] = ("orbit_return", "orbit")
GROUND_FEATS: tuple[Feat, ...] = ("suborbit", "landing_return", "landing")

# kPa of air, and m/s² of gravity, past which a crew's way back up is a venture of its own.
THICKEST_AIR = 200.0
STRONGEST_GRAVITY = 10.0


@dataclass(frozen=True)
class Venture:
    name: str
    body: Body
    steps: Sequence[Step]  # Between the launch and the way home.
    feats: Sequence[Feat]  # At that body. The last is its purpose.
    situations: Sequence[str]  # In which it gathers science at that body.

    def is_new(self, outlook: Outlook) -> bool:
        return self.feats[-1] not in outlook.career.milestones.get(self.body.name, ())

    @property
    def design(self) -> Document:
        """The arguments of `ksp_editor_design`."""
        steps = [Launch(crew=1), *self.steps, *WAY_HOME]
        return {"steps": [{"do": step.kind, **step.to_json()} for step in steps], "science": True}


def ventures(outlook: Outlook) -> Iterator[Venture]:
    home = outlook.standing.system.home
    outside: tuple[Feat, ...] = ("spacewalk",) if outlook.standing.limits.eva_anywhere else ()
    hop = [Science(), HOP_INLAND, Science()]
    yield Venture("Make a short hop", home, hop, ("landing", *FIRST_FEATS), (LANDED, FLYING_LOW))
    yield Venture("Hop to space", home, [Hop(), Science()], (*FIRST_FEATS, "reach_space"), (FLYING_HIGH, LOW))
    in_orbit = (*FIRST_FEATS, "reach_space", *outside, *ORBIT_FEATS)
    yield Venture(f"Orbit {home}", home, [Orbit(), Science()], in_orbit, (LOW,))
    for moon in home.satellites:
        yield Venture(f"Fly by {moon}", moon, [Orbit(), Flyby(body=moon.name)], PASSING_FEATS, (HIGH, LOW))
    for moon in home.satellites:
        yield _orbit(moon, outside)
        yield _landing(moon, outside, outlook)
    for body in _far_bodies(home):
        yield _orbit(body, outside)
        if body.has_surface and body.air_pressure < THICKEST_AIR and body.surface_gravity < STRONGEST_GRAVITY:
            yield _landing(body, outside, outlook)


def _orbit(body: Body, outside: Sequence[Feat]) -> Venture:
    steps = [Orbit(), Transfer(body=body.name), Science()]
    return Venture(f"Orbit {body}", body, steps, (*PASSING_FEATS, *outside, *ORBIT_FEATS), (HIGH, LOW))


def _landing(body: Body, outside: Sequence[Feat], outlook: Outlook) -> Venture:
    """The first is wherever the ground is flat. Later ones make for the biome that has most left."""
    is_first = "landing" not in outlook.career.milestones.get(body.name, ())
    places = () if is_first else outlook.places_at(body.name)
    biome = next((place.biome for place in places if place.situation == LANDED), None)
    flags = [PlantFlag()] if outlook.standing.limits.flags else []
    steps = [Orbit(), Transfer(body=body.name), Land(biome=biome), Science(), *flags, Orbit()]
    on_foot: tuple[Feat, ...] = ("surface_eva", "flag_plant") if flags else ()
    feats = (*PASSING_FEATS, *outside, *ORBIT_FEATS, *GROUND_FEATS, *on_foot)
    return Venture(f"Land on {body}" + (f", in {biome}" if biome else ""), body, steps, feats, (HIGH, LOW, LANDED))


def _far_bodies(home: Body) -> Iterator[Body]:
    """The other planets, each before its moons. The nearest in the size of its orbit is the cheapest to reach."""
    if home.parent is None:
        return

    def gap(planet: Body) -> float:
        return abs(math.log(planet.orbit.period / home.orbit.period))

    # A heavy planet is dear to leave, however near it is.
    planets = (each for each in home.parent.satellites if each is not home)
    for planet in sorted(planets, key=lambda each: (each.mu > home.mu, gap(each))):
        yield from (planet, *planet.satellites)
