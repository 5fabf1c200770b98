"""A rover for the home planet, which drives off the launch pad and needs no delivery."""

import math
from collections.abc import Sequence

from server.astro.refusal import RefusalError
from server.design.building.blueprint import Blueprint
from server.design.building.ladders import add_ladders
from server.design.catalogue import Catalogue, require
from server.design.fittings import Stance
from server.design.itineraries.mission import Errand, Mission
from server.design.objective import Objective, Thrift
from server.design.options import Brief
from server.design.parts import mass_of
from server.design.queries import fetch_review
from server.design.report import DesignReport, unbudgeted_report
from server.design.request import Request
from server.design.running_gear import add_wheels, wheeled_gear
from server.design.stages.search import ATTEMPTS
from server.design.vessels import ids
from server.design.vessels.head import Duties, add_head
from server.itinerary.reading import Reading
from server.itinerary.steps import SPACE_CENTER, Drive, Hop, Launch, Orbit, Step, Transfer
from server.wire.command import Ask
from server.wire.status import CareerStatus


def stays_at_home(request: Request, reading: Reading) -> bool:
    if request.steps:
        flies = any(isinstance(step, Orbit | Hop | Transfer) for step in request.steps)
        return not flies and any(isinstance(step, Drive) for step in request.steps)
    system = reading.system
    return request.roves and (request.destination is None or system.named(request.destination) is system.home)


def home_rover(
    request: Request, reading: Reading, catalogue: Catalogue, career: CareerStatus | None, ask: Ask, is_built: bool
) -> DesignReport:
    mission = Mission(_errands(request.steps), reading)
    duties = Brief(request, mission, catalogue, None, career).rover(mission)
    plan = _built(duties, catalogue, Objective.of(request.minimize), mission.home.surface_gravity)
    if not add_ladders(plan, [duties], catalogue, ask):
        raise RefusalError("design_rejected", "No ladder leads to the rover's hatch.", "Ask for a smaller crew.")
    craft = plan.to_json(request.name or f"{mission.home} Rover", f"Designed to drive on {mission.home}.")
    review = fetch_review(ask, craft)
    if faults := review.errors:
        code = "over_career_limit" if review.broken_limits else "design_rejected"
        raise RefusalError(code, f"The rover cannot be launched. {faults[0].message}", "Ask for less crew or payload.")
    return unbudgeted_report("rover", craft, review, mission.flown_steps, is_built)


def _errands(steps: Sequence[Step]) -> list[Errand]:
    if not steps:
        somewhere = Drive(latitude=SPACE_CENTER[0], longitude=SPACE_CENTER[1])
        return [Errand(Launch(), 0), Errand(somewhere, 0, is_stand_in=True)]
    if any(isinstance(step, Launch) and (index or step.craft is not None) for index, step in enumerate(steps)):
        text = "The designer chooses what is launched."
        raise RefusalError("invalid_argument", text, "Give one launch, first and with no craft.")
    return [Errand(step, 0) for step in (steps if isinstance(steps[0], Launch) else [Launch(), *steps])]


def _built(duties: Duties, catalogue: Catalogue, objective: Objective, gravity: float) -> Blueprint:
    plan = Blueprint()
    head = add_head(plan, duties, catalogue, Thrift(objective, 1))
    holders = [each for each in plan.stacked if each.part.takes_surface_parts]
    lowest = require(holders[-1] if holders else None, "a part that takes others on its side")
    floor = lowest.level - lowest.part.length / 2
    loose = [*head.power, *(ring for ring, _ in head.equipment)]
    height = max(lowest.part.length, plan.top - floor)
    stance = Stance(0, lowest.part.width / 2, height, floor - plan.bottom, plan.center - floor, height, 0)
    mass = plan.mass + mass_of(loose)
    found = (wheeled_gear(catalogue, mass, gravity, stance, math.radians(each.tilt)) for each in ATTEMPTS)
    gear = require(next(filter(None, found), None), "rover wheels that can carry it")
    add_wheels(plan, holders, gear, floor + gear.hip)
    for ring in head.power:
        plan.around(holders, plan.top, "power", ring)
    for ring, settings in head.equipment:
        plan.around(holders, plan.top, ids.CARRIED, ring, **settings)
    return plan
