"""`flyby`: past a body, on the course that the next journey is then priced from."""

from functools import lru_cache

from server.astro.aiming import Arrival, arrival_patch
from server.astro.arcs import TransferArc
from server.astro.conics import State, parked
from server.astro.ends import Parking
from server.astro.journey import plans_to
from server.astro.passing import to_flyby
from server.astro.plan import LEAD, Plan
from server.astro.refusal import RefusalError, impossible
from server.astro.stops import next_stop
from server.itinerary import legs
from server.itinerary.location import TRUE_FRAME, Location
from server.itinerary.lookahead import flyby_of, leaving_plane
from server.itinerary.steps import Flyby
from server.itinerary.worksheet import Worksheet, apply_rule

# m/s that hold a pass to its plane, and mend its error afterwards.
PASS_CORRECTIONS = 10.0


@apply_rule.register
def _flyby(step: Flyby, sheet: Worksheet) -> None:
    stop, start = flyby_of(step, sheet.later, sheet.system), sheet.require_flight()
    parent = stop.body.parent
    if parent is None or stop.body in start.body.lineage[1:] or (start.body is stop.body and start.orbit):
        raise impossible(
            f"The vessel is inside the sphere of {stop.body} by then, and cannot fly by it.", "Use transfer."
        )
    try:
        out = _fly_past(start, stop, sheet)
    except RefusalError:
        out = None  # By the time it is flown the course may be another.
    if out is None:
        sheet.doubt()
        sheet.arrive(Location(parent))
        return
    sheet.fly(legs.Maneuver(parent, out.position.length, PASS_CORRECTIONS))
    sheet.ut = out.ut
    sheet.arrive(Location.on_course(out))


def _fly_past(start: Location, stop: Arrival, sheet: Worksheet) -> State | None:
    """Gives the course on which it leaves the sphere."""
    course = start.course
    if course is None:
        return None
    if start.circle is not None:
        orbit = Parking(start.body, start.circle, start.plane)
        course = parked(start.body, start.circle, sheet.ut, leaving_plane(orbit, stop, sheet.ut))
    elif start.orbit is not None and start.frame is not TRUE_FRAME:
        sheet.doubt()  # The cost depends on which way the ellipse lies.
    earliest = max(sheet.ut, course.ut) + LEAD
    if next_stop(course, stop, earliest).body is stop.body:
        plans = [_planned(course, stop, earliest)]
    else:
        plans = list(plans_to(course, stop, earliest))
    if start.circle is not None and len(plans) == 1:
        sheet.fly(*legs.legs_of(TransferArc.of_plan(plans[0], stop)))
    else:
        sheet.fly(*(legs.Maneuver(plan.before.body, plan.before.position.length, plan.delta_v) for plan in plans))
    patch = arrival_patch(plans[-1].after, stop.body)
    return patch.start.escaped() if patch else None


@lru_cache(maxsize=16)
def _planned(course: State, stop: Arrival, earliest: float) -> Plan:
    return to_flyby(course, stop, earliest)
