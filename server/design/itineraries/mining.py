"""What a mission that mines, or gives fuel away, needs besides the steps that were given."""

import math
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.design.itineraries.budget import Budget
from server.design.itineraries.mission import Mission
from server.design.request import Request
from server.design.vessels.rig import Mining
from server.itinerary.itinerary import Itinerary
from server.itinerary.reading import Prospects
from server.itinerary.steps import Drive, Launch, Mine, Refuel, Release, Scan
from server.wire.command import Ask
from server.wire.mining import ListEngineers, ScannerKind
from server.wire.vessels import ListAvailableCrew

# Times the usual Δv of the legs after a refuelling that its donor keeps, since the craft may fly them less well.
KEPT = 1.15


def with_engineer(mission: Mission, request: Request, ask: Ask) -> Mission:
    """The best that is free takes a seat, unless the launch names its crew."""
    first, *later = mission.errands
    if not (isinstance(first.step, Launch) and any(isinstance(step, Mine) for step in mission.steps)):
        return mission
    levels, free = ask(ListEngineers()).levels, ask(ListAvailableCrew()).names
    engineer = max((name for name in free if name in levels), key=lambda name: levels[name], default=None)
    if engineer and not first.step.crew_names and 0 < request.crew <= len(free):
        others = [name for name in free if name != engineer][: request.crew - 1]
        first = replace(first, step=first.step.replace(crew=[*others, engineer]))
    return replace(mission, errands=[first, *later], reading=replace(mission.reading, prospects=Prospects(levels)))


def with_reserves(mission: Mission, margin: float) -> Mission:
    """Each refuelling of another vessel leaves the craft what it needs until it next mines."""
    errands = list(mission.errands)
    for index, errand in enumerate(errands):
        step = errand.step
        if isinstance(step, Refuel) and mission.is_donor(step) and not step.keep_delta_v:
            needed = Budget.of(mission, mission.itinerary(), margin).after(index).total
            errands[index] = replace(errand, step=step.replace(keep_delta_v=10 * math.ceil(KEPT * needed / 10)))
    return replace(mission, errands=errands)


def name_in_steps(mission: Mission) -> str | None:
    """What a refuelling calls the new craft."""
    ends = (name for step in mission.steps if isinstance(step, Refuel) for name in (step.from_, step.to))
    return next((name for name in ends if not any(each.answers_to(name) for each in mission.reading.vessels)), None)


def mining_for(mission: Mission, usual: Itinerary, sunlight: float, margin: float) -> Mining | None:
    """Refuses what one stage cannot fly."""
    if not any(isinstance(step, Mine) for step in mission.steps):
        return None
    budget = Budget.of(mission, usual, margin)
    stretches = [budget.after(step) for step in budget.refills]
    climbs = (line for each in stretches for line in each.lines if any(segment.in_air for segment in line.segments))
    if climb := next(climbs, None):
        text = f'The leg "{climb.name}" fails: the one stage that mines cannot climb through such air.'
        raise RefusalError("invalid_argument", text, "Mine on a body with little air or none.")
    if any(isinstance(step, Release | Drive) for step in mission.steps):
        raise RefusalError("invalid_argument", "A miner is no rover, and carries no satellites.", "Design them apart.")
    launch, levels = mission.steps[0], mission.reading.prospects.engineers
    names = launch.crew_names if isinstance(launch, Launch) else ()
    engineer = max((levels[name] for name in names if name in levels), default=None)
    return Mining(max((each.total for each in stretches), default=0), sunlight, engineer)


def scanners_for(usual: Itinerary) -> list[ScannerKind]:
    places = (each.vessels[each.active].location for each in usual.steps if isinstance(each.step, Scan) and each.active)
    return ["surface" if place.is_landed else "survey" for place in places]
