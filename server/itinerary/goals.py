"""A goal in the words of `ksp_flight_plan_maneuver`, and the planner that meets it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TypeVar

from server.astro import rendezvous, shaping
from server.astro.aiming import Arrival
from server.astro.bodies import Body, System
from server.astro.conics import State, coast
from server.astro.cruise import correct_course
from server.astro.plan import Plan
from server.astro.refusal import RefusalError, impossible
from server.astro.route import entry_periapsis
from server.astro.stops import next_stop
from server.astro.transfer import transfer
from server.itinerary.steps import ManeuverGoal

Value = TypeVar("Value")

# Past this eccentricity the apoapsis is too long to wait for, so a return corrects its course on the way.
FALLING_FROM_AFAR = 0.5


@dataclass(frozen=True)
class Request:
    """Altitudes and degrees."""

    goal: str
    altitude: float | None = None
    body: str | None = None
    inclination: float | None = None
    period: float | None = None
    target: str | None = None
    angle: float | None = None
    at: shaping.Place | None = None
    earliest_ut: float | None = None

    @staticmethod
    def of(goal: ManeuverGoal) -> "Request":
        return Request(**{name: getattr(goal, name) for name in ManeuverGoal.declared})

    @property
    def has_target(self) -> bool:
        """Whether it is about another vessel, be that named or the default one."""
        return "target" in GOALS[self.goal].takes and self.body is None

    def check(self) -> None:
        """Refuses what the goal lacks, and what it would ignore."""
        if self.goal not in GOALS:
            raise RefusalError("invalid_argument", f"There is no goal {self.goal!r}.", f"Use {', '.join(GOALS)}.")
        goal = GOALS[self.goal]
        for name in (each.name for each in fields(self) if each.name not in ("goal", "earliest_ut")):
            is_given = getattr(self, name) is not None
            if name in goal.needs and not is_given:
                raise RefusalError("missing_argument", f"The goal {self.goal} needs {name}.", f"Give {name}.")
            if is_given and name not in (*goal.needs, *goal.takes):
                hint = f"It takes {', '.join((*goal.needs, *goal.takes))} and earliest_ut."
                raise RefusalError("invalid_argument", f"The goal {self.goal} does not use {name}.", hint)


@dataclass(frozen=True)
class Problem:
    request: Request
    system: System
    state: State
    earliest: float
    target: State | None = None

    def radius(self, body: Body | None = None) -> float | None:
        altitude = self.request.altitude
        return None if altitude is None else (body or self.state.body).radius + altitude

    def target_radius(self, body: Body | None = None) -> float | None:
        """Of an orbit that is meant to last, which has the same floor as a step's. One that leads down has none."""
        radius, body = self.radius(body), body or self.state.body
        return radius if radius is None or radius < body.safe_radius else body.require_target_orbit(radius)

    def destination(self) -> Arrival | None:
        """Where a goal that travels is to end, which may be several legs away."""
        request = self.request
        if request.goal not in ("transfer", "correct_course", "return"):
            return None
        body = self._destination_body()
        is_coming_home = request.goal == "correct_course" and request.body is None and self._ends_at_home(body)
        usual = entry_periapsis(body) if request.goal == "return" or is_coming_home else body.low_orbit
        radius = self.target_radius(body)
        inclination = None if request.inclination is None else math.radians(request.inclination)
        return Arrival(body, usual if radius is None else radius, inclination)

    def next_stop(self) -> Arrival | None:
        """Where the leg in hand ends, on the way to the destination."""
        arrival = self.destination()
        return arrival and next_stop(self.state, arrival, self.earliest)

    def _destination_body(self) -> Body:
        if self.request.body is not None:
            return self.system.named(self.request.body)
        return self.system.home if self.request.goal == "return" else self._next_body()

    def _ends_at_home(self, body: Body) -> bool:
        """It is in home's sphere, or in that of a moon there."""
        return body is self.system.home and body in (self.state.body, self.state.body.parent)

    def _next_body(self) -> Body:
        patches = list(coast(self.state))
        if self.state.escape_ut < math.inf and self.state.orbit.next_periapsis(self.state.ut) < self.state.escape_ut:
            return self.state.body
        for patch in patches:
            if patch.ending == "encounter" and patch.next_body:
                return patch.next_body
        last = patches[-1]
        if last.ending in ("atmosphere", "impact") and (last.body is self.state.body or self._ends_at_home(last.body)):
            return last.body
        raise RefusalError("missing_argument", "The course meets no body, so the goal needs one.", "Give body.")


@dataclass(frozen=True)
class Goal:
    plan: Callable[[Problem], Plan]
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()


def _given(value: Value | None) -> Value:
    assert value is not None, "Request.check has seen to it"
    return value


def _circularize(problem: Problem) -> Plan:
    radius = problem.target_radius()
    return shaping.circularize(problem.state, problem.request.at if radius is None else radius, problem.earliest)


def _capture(problem: Problem) -> Plan:
    body = None if problem.request.body is None else problem.system.named(problem.request.body)
    plan = shaping.capture(problem.state, body, None, problem.earliest)
    apoapsis = problem.target_radius(plan.after.body)
    return plan if apoapsis is None else shaping.capture(problem.state, plan.after.body, apoapsis, problem.earliest)


def _transfer(problem: Problem) -> Plan:
    return transfer(problem.state, _given(problem.next_stop()), problem.earliest)


def _return(problem: Problem) -> Plan:
    arrival, state = _given(problem.destination()), problem.state
    if arrival.body is not state.body:
        return _transfer(problem)
    if state.orbit.eccentricity > FALLING_FROM_AFAR or arrival.inclination is not None:
        return correct_course(state, arrival, problem.earliest)
    return shaping.set_periapsis(state, arrival.periapsis, None, problem.earliest)


def _correct_course(problem: Problem) -> Plan:
    return correct_course(problem.state, _given(problem.next_stop()), problem.earliest)


def _match_planes(problem: Problem) -> Plan:
    if problem.request.body is None:
        target = _given(problem.target)
        rendezvous.require_same_body(problem.state, target)
        return shaping.match_plane(problem.state, target.orbit.normal, problem.earliest)
    body = problem.system.named(problem.request.body)
    if body.parent is not problem.state.body:
        raise impossible(f"{body} does not orbit {problem.state.body}.", "Name one of its satellites, or a target.")
    return shaping.match_plane(problem.state, body.orbit.normal, problem.earliest)


def _set_apoapsis(problem: Problem) -> Plan:
    return shaping.set_apoapsis(problem.state, _given(problem.target_radius()), problem.request.at, problem.earliest)


def _set_periapsis(problem: Problem) -> Plan:
    return shaping.set_periapsis(problem.state, _given(problem.target_radius()), problem.request.at, problem.earliest)


def _set_inclination(problem: Problem) -> Plan:
    return shaping.set_inclination(problem.state, math.radians(_given(problem.request.inclination)), problem.earliest)


def _set_period(problem: Problem) -> Plan:
    return shaping.set_period(problem.state, _given(problem.request.period), problem.request.at, problem.earliest)


def _space_out(problem: Problem) -> Plan:
    angle = math.radians(_given(problem.request.angle))
    return rendezvous.space_out(problem.state, _given(problem.target), angle, problem.earliest)


def _intercept(problem: Problem) -> Plan:
    return rendezvous.intercept(problem.state, _given(problem.target), problem.earliest)


def _match_velocity(problem: Problem) -> Plan:
    return rendezvous.match_velocity(problem.state, _given(problem.target), problem.earliest)


GOALS = {
    "circularize": Goal(_circularize, takes=("at", "altitude")),
    "set_apoapsis": Goal(_set_apoapsis, needs=("altitude",), takes=("at",)),
    "set_periapsis": Goal(_set_periapsis, needs=("altitude",), takes=("at",)),
    "set_inclination": Goal(_set_inclination, needs=("inclination",)),
    "set_period": Goal(_set_period, needs=("period",), takes=("at",)),
    "space_out": Goal(_space_out, needs=("angle",), takes=("target",)),
    "transfer": Goal(_transfer, needs=("body",), takes=("altitude", "inclination")),
    "correct_course": Goal(_correct_course, takes=("body", "altitude", "inclination")),
    "capture": Goal(_capture, takes=("body", "altitude")),
    "return": Goal(_return, takes=("body", "altitude", "inclination")),
    "match_planes": Goal(_match_planes, takes=("target", "body")),
    "intercept": Goal(_intercept, takes=("target",)),
    "match_velocity": Goal(_match_velocity, takes=("target",)),
}
