"""The steps that do some feats, each at its body."""

from collections.abc import Collection, Iterator, Mapping

from server.astro.bodies import Body
from server.contracts.ways import Standing, cannot
from server.itinerary.steps import (
    Board,
    Eva,
    Flyby,
    Hop,
    Land,
    Orbit,
    PlantFlag,
    Recover,
    Return,
    Science,
    Step,
    Transfer,
)
from server.wire.career import Feat

Feats = Mapping[Body, Collection[Feat]]

RETURNS: set[Feat] = {"crew_recovery", "flyby_return", "orbit_return", "landing_return"}
BY_A_KERBAL: set[Feat] = {"crew_recovery", "spacewalk", "surface_eva", "flag_plant"}
ON_THE_GROUND: set[Feat] = {"landing", "landing_return", "surface_eva", "flag_plant"}
IN_ORBIT: set[Feat] = {"orbit", "orbit_return", "spacewalk", "rendezvous", "docking"}
IN_SPACE: set[Feat] = {"reach_space", "suborbit"}
ON_THE_WAY_DOWN: set[Feat] = {"suborbit", "flight", "splashdown"}
IN_PASSING: set[Feat] = {"flyby", "flyby_return", "escape"}
UNPLANNED: set[Feat] = {"crew_transfer", "station_construction", "base_construction", "point_of_interest"}

# The sea lies east of the space centre, and the plains west.
LOW_HOP = Hop(altitude=5000)
HOP_INLAND = Hop(altitude=5000, pitch=80, heading=270)
HOP_TO_SEA = Hop(altitude=10_000, pitch=60)

# Named, since a contract takes even a result that is worth nothing any more.
CREW_REPORT = Science(experiment="crewReport")


def feats_in(feats: Feats) -> set[Feat]:
    return {feat for each in feats.values() for feat in each}


def route(feats: Feats, standing: Standing, comes_home: bool, reading: Science = CREW_REPORT) -> list[Step]:
    """From the pad. The `reading` is what it does for science."""
    if unplanned := feats_in(feats) & UNPLANNED:
        raise cannot(f"No step does the feat {min(unplanned)}.")
    home = standing.system.home
    at_home = set(feats.get(home, ()))
    away = {body: set(there) for body, there in feats.items() if body is not home}
    if "escape" in at_home and home.parent:
        away.setdefault(home.parent, {"orbit"})
    back = [Return(), *_on_the_ground(at_home, reading), Recover()]
    if not away and not at_home & IN_ORBIT:
        return [*_before_any_landing(at_home, reading), _hop_for(at_home), *back]
    visits = [step for body, there in away.items() for step in _visit(body, there, reading)]
    steps = [Orbit(), *_before_any_landing(at_home, reading), *visits]
    if comes_home:
        return [*steps, *back]
    takes_off_last = bool(away) and isinstance(steps[-1], Orbit)
    return steps[:-1] if takes_off_last else steps


def _hop_for(feats: set[Feat]) -> Hop:
    if feats & IN_SPACE:
        return Hop()
    if "splashdown" in feats:
        return HOP_TO_SEA
    return HOP_INLAND if feats & ON_THE_GROUND else LOW_HOP


def _visit(body: Body, feats: set[Feat], reading: Science) -> list[Step]:
    if feats <= IN_PASSING:
        return [Flyby(body=body.name)]
    landing = [Land(), *_on_the_ground(feats, reading), Orbit()] if feats & (ON_THE_GROUND | ON_THE_WAY_DOWN) else []
    return [Transfer(body=body.name), *_before_any_landing(feats, reading), *landing]


def _before_any_landing(feats: set[Feat], reading: Science) -> Iterator[Step]:
    if "science" in feats and not feats & ON_THE_GROUND:
        yield reading
    if "spacewalk" in feats:
        yield from (Eva(), Board())


def _on_the_ground(feats: set[Feat], reading: Science) -> Iterator[Step]:
    if "science" in feats and feats & ON_THE_GROUND:
        yield reading
    if "flag_plant" in feats:
        yield PlantFlag()
    elif "surface_eva" in feats:
        yield from (Eva(), Board())
