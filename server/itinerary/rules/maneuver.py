"""`maneuver`: any goal of the planner's, solved on the course that the vessel should have by then."""

import math
from dataclasses import replace

from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.plan import LEAD, Plan, fly
from server.astro.refusal import RefusalError
from server.astro.rendezvous import ahead_of
from server.astro.shaping import never_crosses
from server.itinerary import legs
from server.itinerary.coasts import warn_if_left_falling
from server.itinerary.goals import GOALS, Problem, Request
from server.itinerary.location import TRUE_FRAME, Location
from server.itinerary.steps import Maneuver
from server.itinerary.worksheet import Worksheet, apply_rule

# Goals that take the vessel to another body.
TRAVELLING = ("transfer", "return", "correct_course", "capture")

# The share of its altitude, and the metres more, by which a circle that is foreseen may differ from the true one.
CIRCLE_ERROR = 0.03
LEAST_CIRCLE_ERROR = 2000


@apply_rule.register
def _maneuver(step: Maneuver, sheet: Worksheet) -> None:
    start = sheet.require_flight()
    request = Request.of(step)
    request.check()
    named = None if request.body is None else sheet.system.named(request.body)
    target = sheet.fleet.find(request.target) if request.has_target else None
    goal = target.location if target else None
    if start.course is None or (request.has_target and (goal is None or goal.course is None)):
        _give_up(request, named, sheet)
        return
    earliest = max(max(sheet.ut, start.course.ut) + LEAD, request.earliest_ut or 0)
    problem = Problem(request, sheet.system, start.course, earliest, goal.course if goal else None)
    _require_crossing(request, start)
    if not _is_foreseeable(request, start, goal):
        _meet_by_shape(request, goal, named, sheet)
        return
    try:
        plan = _as_flown(problem, start.course)
        bound_for = _bound_for(problem, plan)
    except RefusalError as error:
        # The true course is not quite this one, so the goal may yet be met.
        sheet.warn(f"From the course that is foreseen, it would be refused. {error.message} {error.hint}")
        _give_up(request, named, sheet)
        return
    first = fly(start.course, plan.nodes[:1])
    sheet.fly(legs.Maneuver(first.body, first.position.length, plan.delta_v))
    sheet.ut = plan.after.ut
    inclination = _inclination_after(request, start, plan.after, bound_for)
    sheet.arrive(Location(bound_for, course=plan.after, frame=start.frame, inclination=inclination))
    warn_if_left_falling(sheet)


def _require_crossing(request: Request, start: Location) -> None:
    """From a circle far from the altitude, no true course could be made round there in one burn."""
    if request.goal != "circularize" or request.altitude is None or start.circle is None or start.course is None:
        return
    radius = start.body.require_orbit_at(start.body.radius + request.altitude)
    orbit, error = start.course.orbit, CIRCLE_ERROR * request.altitude + LEAST_CIRCLE_ERROR
    if not orbit.periapsis - error <= radius <= orbit.apoapsis + error:
        raise never_crosses(start.course, radius)


def _is_foreseeable(request: Request, start: Location, goal: Location | None) -> bool:
    """Whether all that the goal's cost depends on is known of the course."""
    if goal is not None:
        return goal.frame is start.frame
    if start.frame is TRUE_FRAME:
        return True
    if request.goal == "match_planes":
        return start.is_equatorial
    if request.goal == "set_inclination":
        return start.inclination is not None
    # From an ellipse, the cost of leaving depends on which way it lies.
    return request.goal not in ("transfer", "return") or start.circle is not None or start.orbit is None


def _as_flown(problem: Problem, course: State) -> Plan:
    plan = GOALS[problem.request.goal].plan(problem)
    if problem.request.goal == "correct_course":
        return Plan(plan.nodes[:1], fly(course, plan.nodes[:1]), plan.before)
    return plan


def _bound_for(problem: Problem, plan: Plan) -> Body:
    stop = problem.next_stop()
    return stop.body if stop else plan.after.body


def _inclination_after(request: Request, start: Location, after: State, bound_for: Body) -> float | None:
    stays = after.body is bound_for and request.goal not in TRAVELLING
    is_true = start.frame is TRUE_FRAME and after.body is bound_for
    return after.orbit.inclination if is_true or (stays and start.inclination is not None) else None


def _meet_by_shape(request: Request, goal: Location | None, named: Body | None, sheet: Worksheet) -> None:
    """Where the target is along its orbit is not known. Between circles the cost hardly depends on that."""
    start = sheet.location
    turn = start.angle_to(goal) if goal and goal.body is start.body else None
    if goal is None or turn is None or start.circle is None or request.goal == "match_velocity":
        _give_up(request, named, sheet)
    elif request.goal == "match_planes":
        sheet.fly(legs.OrbitChange(start.body, start.circle, start.circle, start.circle, turn))
        turned = Location.in_orbit(start.body, start.circle, start.circle, goal.inclination, sheet.ut)
        sheet.arrive(replace(turned, is_in_targets_plane=True))
    elif goal.circle is None or goal.course is None:
        _give_up(request, named, sheet)
    else:
        sheet.fly(legs.Rendezvous(start.body, start.circle, goal.circle, turn))
        sheet.arrive(replace(goal, course=ahead_of(goal.course, math.radians(request.angle or 0))))


def _give_up(request: Request, named: Body | None, sheet: Worksheet) -> None:
    """Only the body that it will be at can be told."""
    body = sheet.location.body
    if request.goal in TRAVELLING:
        body = named or (sheet.system.home if request.goal == "return" else body)
    sheet.doubt()
    sheet.arrive(Location(body))
