"""`maneuver`: any goal of the planner's, flown."""

from collections.abc import Sequence
from dataclasses import replace

from server.astro.conics import advance
from server.astro.plan import Node, Plan
from server.astro.refusal import RefusalError
from server.itinerary.goals import Problem, Request
from server.itinerary.steps import Maneuver, Step
from server.mission.aim import Aim
from server.mission.evidence import InOrbit, SphereAhead, figure, in_orbit
from server.mission.interruptions import GO_ON
from server.mission.pilot import Pilot
from server.mission.shapes import shape_missed
from server.mission.stations import trim_period
from server.mission.steps.procedure import fly_step
from server.mission.transfers import hold_course
from server.planning.maneuver import fetch_problem, solve

# Times that a goal is planned afresh, where a solid motor or a long burn has left it unmet.
MOST_REPLANS = 2


@fly_step.register
def _maneuver(step: Maneuver, pilot: Pilot, later: Sequence[Step]) -> InOrbit:
    request = Request.of(step)
    if request.has_target:
        request = replace(request, target=pilot.resolve(request.target))
    now = pilot.look()
    aim = pilot.aim
    if aim is None or not aim.is_under_way(now.ut, pilot.delta_v):
        aim = _fly_first_burn(pilot, request)
    _fly_the_rest(pilot, aim)
    if request.goal in ("set_period", "space_out"):
        trim_period(pilot, aim.course(pilot.system).orbit.period)
    _trim_shape(pilot, step, request)
    state = pilot.state()
    sphere = state.next_sphere
    ahead = SphereAhead(body=sphere.body, periapsis=figure(sphere.orbit.periapsis, 0)) if sphere else None
    return in_orbit(state).replace(next_sphere=ahead)


def _fly_first_burn(pilot: Pilot, request: Request) -> Aim:
    problem, plan = _plan(pilot, request)
    stop = problem.next_stop() if request.goal in ("transfer", "return") else None
    has_second = len(plan.nodes) > 1 and stop is None and request.goal != "correct_course"
    aim = Aim.of(plan, pilot.delta_v, stop, has_second)
    pilot.keep_aim(aim)
    pilot.burn(plan.nodes[0])
    return aim


def _fly_the_rest(pilot: Pilot, aim: Aim) -> None:
    after = aim.course(pilot.system)
    if stop := aim.stop(pilot.system):
        hold_course(pilot, stop, into_sphere=False)
    elif aim.second_delta_v is not None and pilot.look().ut < after.ut:
        # The second burn is worked out afresh, to make up for the error of the first.
        there = advance(pilot.vessel().state, after.ut)
        pilot.burn(Node.of(there, after.velocity - there.velocity))


def _trim_shape(pilot: Pilot, step: Maneuver, request: Request) -> None:
    replans = 0
    while miss := shape_missed(step, pilot.vessel().state):
        if replans == MOST_REPLANS:
            raise RefusalError("off_course", f"The burns have not met the goal: {miss}.", GO_ON)
        replans += 1
        _fly_the_rest(pilot, _fly_first_burn(pilot, request))


def _plan(pilot: Pilot, request: Request) -> tuple[Problem, Plan]:
    problem, vessel = fetch_problem(pilot.call, request, pilot.system)
    return problem, solve(problem, vessel.usable())
