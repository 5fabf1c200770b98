"""`ksp_flight_plan_maneuver`: from a goal to nodes that the vessel can fly."""

from collections.abc import Callable
from dataclasses import replace

from server.astro.bodies import System
from server.astro.plan import LEAD, Plan
from server.astro.refusal import RefusalError
from server.itinerary.goals import GOALS, Problem, Request
from server.planning.readings import PlainAsk, Vessel, fetch_system, fetch_target, fetch_vessel, read_system, typed
from server.wire.command import Ask

# Seconds to turn to a burn, before its first half begins.
TURNING = 45.0


def read_problem(ask: PlainAsk, request: Request, system: System | None = None) -> tuple[Problem, Vessel]:
    return fetch_problem(typed(ask), request, system or read_system(ask)[0])


def fetch_problem(ask: Ask, request: Request, system: System | None = None) -> tuple[Problem, Vessel]:
    """All that planning needs from the game, so that the rest can be done off the command queue."""
    request.check()
    system = system or fetch_system(ask)[0]
    vessel = fetch_vessel(ask, system)
    if vessel.is_grounded:
        raise RefusalError(
            "not_in_orbit",
            f"The vessel is on the ground ({vessel.situation}).",
            "Reach orbit first. ksp_flight_transfer_plan works from anywhere.",
        )
    target = fetch_target(ask, system, request.target) if request.has_target else None
    earliest = vessel.state.ut + LEAD if request.earliest_ut is None else max(request.earliest_ut, vessel.state.ut)
    return Problem(request, system, vessel.state, earliest, target), vessel


def solve(problem: Problem, vessel: Vessel) -> Plan:
    """Within the vessel's Δv, and late enough for the first burn to be centred on its node."""
    planner = GOALS[problem.request.goal].plan
    if problem.request.earliest_ut is not None:
        return planner(problem).within(vessel.delta_v)
    return in_time(vessel, lambda earliest: planner(replace(problem, earliest=earliest)))


def in_time(vessel: Vessel, plan_from: Callable[[float], Plan]) -> Plan:
    """Plans again from a later time if the first burn could not be centred on its node."""
    plan = plan_from(vessel.state.ut + LEAD).within(vessel.delta_v)
    soonest = vessel.state.ut + TURNING + vessel.burn_time(plan.nodes[0].delta_v) / 2
    return plan if plan.nodes[0].ut >= soonest else plan_from(soonest + TURNING).within(vessel.delta_v)
