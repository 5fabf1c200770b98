"""The cheapest single burn that turns a course near its mark into one that hits it."""

import math
from collections.abc import Iterator

from server.astro.aiming import Aim, Arrival, approach, arrival_patch, closest_pass, lifted, sides
from server.astro.conics import Patch, State, coast
from server.astro.meetings import KEEPING_TIME, burn_points, meetings
from server.astro.plan import Plan
from server.astro.shaping import cheapest_with_apsis, velocity_with_apsis
from server.astro.vector import Vec

# m/s worth spending for a radian nearer the inclination: if it was asked for, and if it is merely preferred.
ASKED_TILT = 600.0
PREFERRED_TILT = 15.0

# The same for a plane that a flyby is to be in, since that sets which way the vessel is thrown.
HELD_TILT = 2000.0

# Shifts of the arrival, in periods of the moon that is in the way.
DODGES = (0.04, -0.04, 0.1, -0.1, 0.2, -0.2, 0.35, -0.35)

# m/s past which a burn may be cheaper, with the capture after it, if it chooses the time of arrival too.
WORTH_TIMING = 10.0


def price(plan: Plan, arrival: Arrival, clearance: float = 1) -> float:
    """The plan, the capture after it and the worth of its plane, in m/s; infinite unless it arrives cleanly."""
    patch = arrival_patch(plan.after, arrival.body, clearance)
    if patch is None or abs(patch.orbit.periapsis - arrival.periapsis) > 50 + 1e-5 * arrival.periapsis:
        return math.inf
    return plan.delta_v + _arrival_price(patch.start, arrival)


def cheapest_correction(start: State, arrival: Arrival, clearance: float = 1) -> Plan | None:
    """Burns at the start or later. It mends a near miss; a course that is far off needs a new transfer."""
    body, lineage = arrival.body, start.body.lineage
    if body in lineage:
        return _nearest_burn(start, arrival, clearance)
    if arrival.entry_ut is not None or body.parent not in lineage:
        return _timed_burn(start, arrival, clearance)
    plan = _nearest_burn(start, arrival, clearance)
    is_from_afar = start.body is not body.parent or lifted(start, lineage[-1]) is not None
    if not is_from_afar or (plan and plan.delta_v < WORTH_TIMING):
        return plan
    timed = _timed_burn(start, arrival, clearance)
    if plan is None or timed is None:
        return plan or timed
    return plan if is_better(plan, timed, arrival) else timed


def is_better(other: Plan, plan: Plan, arrival: Arrival, by: float = 0) -> bool:
    """Whether it is cheaper by so many m/s, and by the worth of all the time that it arrives later."""
    later, sooner = (arrival_patch(each.after, arrival.body) for each in (other, plan))
    delay = max(0.0, later.start.ut - sooner.start.ut) if later and sooner else 0
    return price(other, arrival) + KEEPING_TIME * delay < price(plan, arrival) - by


def _timed_burn(start: State, arrival: Arrival, clearance: float) -> Plan | None:
    return next((plan for plan in meetings(start, arrival) if price(plan, arrival, clearance) < math.inf), None)


def _nearest_burn(start: State, arrival: Arrival, clearance: float) -> Plan | None:
    """Of the least burns that hit, at each of several places."""
    options: list[tuple[float, Plan]] = []
    for patch in coast(start):
        is_inside = patch.body is arrival.body
        plans = list(_inside(patch, start, arrival) if is_inside else _outside(patch, start, arrival))
        priced = [(price(plan, arrival, clearance), plan) for plan in plans]
        blocked = [plan for cost, plan in priced if cost == math.inf]
        cheapest = min(plans, key=lambda plan: plan.delta_v, default=None)
        if any(plan is cheapest for plan in blocked):
            for plan in (blocked[0], *sorted(blocked[1:], key=lambda plan: plan.delta_v)[:1]):
                before = patch.start.on_conic(plan.after.ut)
                dodges = _dodges_inside(before, plan, arrival) if is_inside else _dodges_outside(before, plan, arrival)
                priced += [(price(dodge, arrival, clearance), dodge) for dodge in dodges]
        options += priced
        if is_inside and patch.ending != "encounter":
            break
    # Of two that cost about the same, the earlier leaves more time to mend its own error.
    cost, best = min(options, key=lambda option: round(option[0], 1), default=(math.inf, None))
    return best if cost < math.inf else None


def _arrival_price(entry: State, arrival: Arrival) -> float:
    if arrival.plane is not None:
        tilt = HELD_TILT * entry.orbit.normal.angle_to(arrival.normal(entry.velocity.unit))
    else:
        worth = PREFERRED_TILT if arrival.inclination is None else ASKED_TILT
        tilt = worth * abs(entry.orbit.inclination - (arrival.inclination or 0))
    return arrival.worth(entry.velocity.length, entry.position.length) + tilt


def _outside(patch: Patch, start: State, arrival: Arrival) -> Iterator[Plan]:
    near_ut = math.inf if arrival.body in patch.body.lineage else closest_pass(patch.start, arrival.body)
    if near_ut is None:
        return
    for before in burn_points(patch, start, near_ut):
        for side in sides(arrival):
            burn = Aim(arrival, near_ut, side).burn(before)
            if burn:
                yield Plan.burn(before, burn)


def _inside(patch: Patch, start: State, arrival: Arrival) -> Iterator[Plan]:
    points = burn_points(patch, start, patch.orbit.next_periapsis(patch.start.ut))
    apoapsis_ut = patch.orbit.next_apoapsis(patch.start.ut)
    if points and points[0].ut < apoapsis_ut < points[-1].ut:
        points.append(patch.start.on_conic(apoapsis_ut))
    for before in points:
        planes = [arrival.normal(before.position.unit, side) for side in (1, -1)]
        for normal in (before.orbit.normal, *planes):
            velocity = cheapest_with_apsis(before, arrival.periapsis, normal)
            if velocity:
                yield Plan.burn(before, velocity - before.velocity)


def _dodges_outside(before: State, plan: Plan, arrival: Arrival) -> Iterator[Plan]:
    moon = next((patch.body for patch in plan.patches if patch.body.parent is arrival.body), None)
    cruise, near_ut = lifted(plan.after, arrival.body.parent), closest_pass(plan.after, arrival.body)
    if arrival.body in before.body.lineage or not cruise or near_ut is None:
        return
    entry = approach(cruise, arrival.body, near_ut)
    if entry:
        moons = [moon] if moon else arrival.body.satellites
        scale = min((each.orbit.period for each in moons), default=(entry.ut - before.ut) / 2)
        guess: Vec = plan.after.velocity - before.velocity
        for shift in DODGES:
            for side in sides(arrival):
                burn = Aim(arrival, entry.ut + shift * scale, side, is_timed=True).burn(before, guess)
                if burn:
                    yield Plan.burn(before, burn)


def _dodges_inside(before: State, plan: Plan, arrival: Arrival) -> Iterator[Plan]:
    after = plan.after
    climb = after.velocity.dot(after.position.unit)
    for share in (0.002, 0.005, 0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.5):
        for way in (1, -1):
            changed = climb + way * share * after.velocity.length
            velocity = velocity_with_apsis(before, arrival.periapsis, after.orbit.normal, changed)
            if velocity:
                yield Plan.burn(before, velocity - before.velocity)
