"""The result of `ksp_flight_plan_maneuver`: the nodes, where they lead, and what to beware of."""

import math
from collections.abc import Sequence

from server.astro.aiming import Arrival, arrival_patch
from server.astro.conics import State, coast
from server.astro.journey import apoapsis_of, plans_to
from server.astro.plan import LEAD, Plan
from server.astro.refusal import RefusalError
from server.astro.rendezvous import separation
from server.itinerary.goals import Problem
from server.planning.readings import Vessel
from server.planning.reports import (
    NodeReport,
    OrbitReport,
    PatchReport,
    degrees,
    hazards,
    node_reports,
    orbit_report,
    patch_report,
)
from server.wire.fields import inline
from server.wire.record import Record

# Patches shown of the course after a plan: enough for a departure, a cruise and an arrival, with one flyby.
PATCHES_SHOWN = 5

# A burn that lasts over this share of a revolution is far from the impulse that was planned.
LONG_BURN = 1 / 8

# An arrival that is farther than this from the inclination asked for is warned of.
IN_PLANE = math.radians(1)


class ArrivalReport(Record):
    body: str
    ut: float
    periapsis: float
    inclination: float
    capture_delta_v: float


class TravelReport(Record):
    arrival: ArrivalReport | None  # None where the course does not get there.


class ManeuverReport(Record):
    goal: str
    nodes: Sequence[NodeReport]
    delta_v: float
    delta_v_left: float
    orbit: OrbitReport
    patches: Sequence[PatchReport]
    travel: TravelReport | None = inline()
    distance: float | None = None
    warnings: Sequence[str]


def report(problem: Problem, vessel: Vessel, plan: Plan) -> ManeuverReport:
    nodes, after = node_reports(plan, vessel)
    left = vessel.delta_v - plan.delta_v
    destination = problem.destination()
    travel, warnings = _travel(problem, plan, destination, left) if destination else (None, hazards(plan.after))
    distance = None
    if problem.target and problem.request.goal in ("intercept", "match_velocity"):
        distance = round(separation(plan.after, problem.target), 1)
    if destination and _may_mean_entry(problem, destination):
        warnings.append(f"This aims at a low orbit of {destination.body}. To come down, use the goal return.")
    if vessel.burn_time(plan.nodes[0].delta_v) > LONG_BURN * vessel.state.orbit.period:
        warnings.append("The first burn lasts over an eighth of an orbit, so expect a large correction after it.")
    return ManeuverReport(
        goal=problem.request.goal,
        nodes=nodes,
        delta_v=round(plan.delta_v, 3),
        delta_v_left=round(left, 1),
        orbit=orbit_report(after),
        patches=[patch_report(patch) for patch in list(coast(after))[:PATCHES_SHOWN]],
        travel=travel,
        distance=distance,
        warnings=warnings,
    )


def _may_mean_entry(problem: Problem, destination: Arrival) -> bool:
    request = problem.request
    is_unsaid = request.goal == "correct_course" and request.body is not None and request.altitude is None
    return is_unsaid and destination.body is problem.system.home


def _travel(problem: Problem, plan: Plan, destination: Arrival, left: float) -> tuple[TravelReport, list[str]]:
    """The arrival, and the warnings about what follows it."""
    stop = destination if arrival_patch(plan.after, destination.body) else problem.next_stop() or destination
    patch = arrival_patch(plan.after, stop.body)
    if patch is None:
        return TravelReport(arrival=None), []
    body, orbit, start = patch.body, patch.orbit, patch.start
    ut = orbit.next_periapsis(start.ut)
    capture = stop.capture_delta_v(start.velocity.length, start.position.length)
    needed = capture
    warnings = []
    if body is not destination.body:
        needed = _rest_delta_v(start, destination, capture)
        warnings.append(f"This leg ends at {body}. {_at_stop(stop, start)}, then plan for {destination.body} again.")
    elif stop.inclination is not None and abs(orbit.inclination - stop.inclination) > IN_PLANE:
        warnings.append("The approach allows no nearer inclination. Use set_inclination after the capture.")
    if needed > left:
        warnings.append(f"What follows needs {needed:.0f} m/s, so the vessel lacks {needed - left:.0f} m/s.")
    arrival = ArrivalReport(
        body=body.name,
        ut=round(ut, 2),
        periapsis=round(orbit.periapsis - body.radius, 1),
        inclination=degrees(orbit.inclination),
        capture_delta_v=round(capture, 1),
    )
    return TravelReport(arrival=arrival), warnings


def _at_stop(stop: Arrival, inbound: State) -> str:
    if stop.is_flyby:
        return "Coast into its sphere"
    apoapsis = apoapsis_of(stop, inbound)
    return "Capture there" if apoapsis is None else f"Capture there with altitude {apoapsis - stop.body.radius:.0f}"


def _rest_delta_v(inbound: State, destination: Arrival, at_least: float) -> float:
    try:
        return sum(plan.delta_v for plan in plans_to(inbound, destination, inbound.ut + LEAD))
    except RefusalError:
        return at_least
