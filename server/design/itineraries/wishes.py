"""A request as plain steps, which do not yet say how the craft is built."""

import math
from collections.abc import Iterator
from dataclasses import replace

from server.astro.bodies import Body
from server.astro.refusal import RefusalError
from server.astro.windows import mean_radius
from server.design.itineraries.mission import Errand, Mission
from server.design.itineraries.science import with_science
from server.design.request import Request
from server.itinerary.location import Location
from server.itinerary.reading import Reading
from server.itinerary.rules.drives import USUAL_DISTANCE
from server.itinerary.steps import (
    Ask,
    Board,
    Checkpoint,
    Drive,
    Eva,
    Hop,
    Land,
    Launch,
    Maneuver,
    Mine,
    Orbit,
    PartAction,
    PlantFlag,
    Recover,
    Release,
    Rendezvous,
    Return,
    Science,
    Stage,
    Step,
    TestPart,
    Transfer,
    TransferCrew,
    TransferResource,
    Wait,
)
from server.itinerary.vessel import Vessel

# kg/m³ from which parachutes alone land a capsule. Duna has 0.13 and Laythe 0.74.
PARACHUTE_AIR = 0.5

# An orbit of the star is taken just outside the home planet's, unless its altitude is given.
OUTSIDE_HOME = 1.1

# Satellites that are evenly spaced see each other from this many radii, if they are three or more.
RELAY_RADII = 2.25

# The name of the vessel that stands in for a docking's target, in the orbit that the request asks for.
TARGET = "target"

LEAST_HOP = 1000.0

ON_THE_PAD = (Eva, Board, PlantFlag, Science, Wait, Ask, Checkpoint, TestPart)

# These name parts or stages, which a craft that is yet to be designed does not have.
ON_PARTS = (Stage, PartAction, TransferResource, TransferCrew)


def mission_for(request: Request, reading: Reading) -> Mission:
    """Its transfers take the next windows after the reading's time."""
    if request.hops:
        request = request._replace(steps=_hop_steps(request, reading))
    mission = _as_given(request, reading) if request.steps else _by_flags(request, reading)
    if mission.home.air_density < PARACHUTE_AIR and any(isinstance(step, Return) for step in mission.steps):
        hint = "Leave out the return, and add a lander of your own as the payload."
        raise _impossible(f"The return fails: {mission.home} has too little air for parachutes.", hint)
    _require_thin_air_for_wheels(mission)
    return with_science(mission, is_crewed=request.crew > 0) if request.does_science else mission


def _require_thin_air_for_wheels(mission: Mission) -> None:
    if not any(isinstance(step, Drive) for step in mission.steps):
        return
    starts = (step.sets_out_from for step in mission.itinerary().steps)
    if body := next((start.body for start in starts if start and start.body.air_density >= PARACHUTE_AIR), None):
        hint = "Build a rover behind a heat shield yourself, and give it a launcher with carry_editor_craft."
        raise _impossible(f"The drive on {body} fails: a design's wheels are bare, and would burn in its air.", hint)


def _hop_steps(request: Request, reading: Reading) -> list[Step]:
    home = reading.system.home
    is_away = request.destination is not None and reading.system.named(request.destination) is not home
    is_aimed = (request.inclination, request.longitude) != (None, None)
    if is_away or is_aimed or request.satellites or request.docks or request.mines:
        hint = "Give altitude alone with it, or give steps."
        raise RefusalError("invalid_argument", f"A hop goes up from {home} and comes down again.", hint)
    return [Launch(), Hop(altitude=request.altitude), Return(), Recover()]


def _as_given(request: Request, reading: Reading) -> Mission:
    steps = list(request.steps)
    for number, step in enumerate(steps, 1):
        if isinstance(step, Launch) and (number > 1 or step.craft is not None):
            hint = "Give one launch, first and with no craft. The design adds any others that it needs."
            raise RefusalError("invalid_argument", f"Step {number}: The designer chooses what is launched.", hint)
        if isinstance(step, ON_PARTS):
            text = f"Step {number}: {step.kind} works on parts, and the craft has none yet."
            raise RefusalError("invalid_argument", text, "Leave it out, and add it to the steps that come back.")
    errands = [Errand(step, 0, number=number) for number, step in enumerate(steps, 1)]
    if not isinstance(steps[0], Launch):
        errands.insert(0, Errand(Launch(), 0))
    first = next((each.step for each in errands[1:] if not isinstance(each.step, ON_THE_PAD)), None)
    if isinstance(first, Recover):
        # One that never leaves the pad is still a craft that could fly.
        errands[-1:-1] = [Errand(step, 0, is_stand_in=True) for step in (Hop(altitude=LEAST_HOP), Return())]
    elif not isinstance(first, Orbit | Hop):
        errands.insert(1, Errand(Orbit(), 0))
    return _checked(Mission(errands, reading))


def _checked(mission: Mission) -> Mission:
    """A refusal counts the steps as the player wrote them."""
    try:
        mission.itinerary()
    except RefusalError as error:
        counted, _, text = error.message.removeprefix("Step ").partition(": ")
        number = mission.errands[int(counted) - 1].number
        raise RefusalError(error.code, f"Step {number}: {text}" if number else text, error.hint) from None
    return mission


def _by_flags(request: Request, reading: Reading) -> Mission:
    home = reading.system.home
    body = reading.system.named(request.destination) if request.destination else home
    if request.lands and not body.has_surface:
        raise _impossible(f"The landing on {body} fails: it has no surface.", "Ask for goal orbit.")
    if request.plants_flag and body is home and request.returns:
        hint = "Give a destination, or leave out return_home."
        raise RefusalError("invalid_argument", f"A return to {home} may end in the sea, where no flag stands.", hint)
    if request.mines and body is home:
        raise RefusalError("invalid_argument", f"A miner has nothing to gain on {home}.", "Give a destination.")
    if request.longitude is not None and (request.inclination or request.satellites):
        hint = "Leave one out. For satellites over several longitudes, give steps."
        raise RefusalError("invalid_argument", "longitude does not go with inclination or satellites.", hint)
    radius = _orbit_radius(request, body, home)
    errands = [Errand(step, 0) for step in (*_way_there(request, body, radius, home), *_spacing_out(request))]
    if request.docks:
        target = Vessel(TARGET, TARGET, Location.in_orbit(body, radius, radius, 0, reading.ut))
        reading = replace(reading, vessels=[target])
        errands.append(Errand(Rendezvous(target=TARGET), 0, is_stand_in=True))
    errands += [Errand(step, 0, is_stand_in=isinstance(step, Drive)) for step in _once_there(request, body, home)]
    if request.mines and not request.returns:
        errands += [Errand(step, 0, is_stand_in=True) for step in (Orbit(), Land())]
    return Mission(errands, reading)


def _way_there(request: Request, body: Body, radius: float, home: Body) -> Iterator[Step]:
    altitude = round(radius - body.radius)
    yield Launch()
    # With a longitude and no altitude, the step itself finds the stationary orbit.
    staying = Orbit(altitude=request.altitude, longitude=request.longitude)
    if body is home and request.longitude is not None:
        yield staying
    elif body is home:
        yield Orbit(altitude=altitude, inclination=request.inclination)
    else:
        yield Orbit()
        yield Transfer(body=body.name, altitude=altitude, inclination=request.inclination)
        if request.longitude is not None:
            yield staying


def _spacing_out(request: Request) -> Iterator[Step]:
    labels = [f"{request.name or 'Satellite'} {number}" for number in range(1, request.satellites + 1)]
    for index, label in enumerate(labels):
        if index:
            yield Maneuver(goal="space_out", target=labels[index - 1], angle=360 / request.satellites)
        yield Release(label=label)


def _roving(request: Request, body: Body) -> list[Step]:
    """The drive stands in for those that are the player's to write."""
    if request.roves_from is None:
        return [Land(), Drive(latitude=0, longitude=0)]
    north, east = request.roves_from
    some_way = math.degrees(USUAL_DISTANCE / body.radius)
    return [Land(latitude=north, longitude=east), Drive(latitude=north, longitude=east + some_way)]


def _once_there(request: Request, body: Body, home: Body) -> Iterator[Step]:
    if request.lands and not (body is home and request.returns):
        if request.altitude is not None and body.air_density < PARACHUTE_AIR:
            yield Orbit()
        yield from _roving(request, body) if request.roves else [Land()]
        if request.plants_flag:
            yield PlantFlag()
        if request.mines:
            yield Mine()
        if request.returns:
            yield Orbit()
    if request.returns:
        yield Return()
        yield Recover()


def _orbit_radius(request: Request, body: Body, home: Body) -> float:
    altitude = request.altitude
    if altitude is None:
        if body.parent is None and body is not home:
            return OUTSIDE_HOME * mean_radius(home.lineage[-2].orbit)
        return max(body.low_orbit, RELAY_RADII * body.radius * (request.satellites > 1))
    if not body.lowest_orbit <= altitude < body.sphere - body.radius:
        hint = f"Give an altitude of {body.lowest_orbit:,.0f} m or more, inside its sphere of influence."
        raise _impossible(f"The orbit of {body} fails: none lasts at {altitude:,.0f} m.", hint)
    return body.radius + altitude


def _impossible(message: str, hint: str) -> RefusalError:
    return RefusalError("impossible_mission", message, hint)
