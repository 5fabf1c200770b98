"""Keeping a vessel on course between its departure and its arrival."""

import math
from dataclasses import replace

from server.astro.aiming import Arrival, arrival_patch
from server.astro.conics import State, coast
from server.astro.correction import cheapest_correction, is_better
from server.astro.plan import LEAD, Plan, ready
from server.astro.refusal import RefusalError
from server.astro.transfer import transfer

# m/s past which a correction may be dearer than a new transfer.
FAR_OFF = 100.0

# Guidance leaves up to 0.1 m/s, so a burn is put off until it is several times that: outside the sphere, and in it.
WORTH_A_BURN = 1.0
WORTH_A_LAST_BURN = 0.2

# How near a flyby keeps to its plane.
IN_HELD_PLANE = math.radians(0.05)


def correct_course(state: State, arrival: Arrival, earliest: float | None = None) -> Plan:
    """The cheapest way to the arrival from a course that is under way, however far off."""
    start = ready(state, earliest)
    plan = cheapest_correction(start, arrival)
    if plan is None or (plan.delta_v > FAR_OFF and arrival.entry_ut is None):
        fresh = _fresh_transfer(start, arrival)
        if fresh and (plan is None or is_better(fresh, plan, arrival, by=FAR_OFF / 2)):
            plan = fresh
    if plan is None:
        raise RefusalError(
            "no_solution",
            f"No burn from this course reaches that periapsis at {arrival.body}.",
            "Plan a transfer; or, if the periapsis has gone by, a capture.",
        )
    return plan


def is_on_course(state: State, arrival: Arrival) -> bool:
    """Within 1% of the altitude or 200 m, and within 1° of an inclination that was asked for."""
    patch = arrival_patch(state, arrival.body)
    if patch is None or (not arrival.is_entry and patch.orbit.periapsis < arrival.body.safe_radius):
        return False
    tolerance = max(200.0, 0.01 * (arrival.periapsis - arrival.body.radius))
    is_tilted = arrival.inclination is not None and abs(patch.orbit.inclination - arrival.inclination) > math.radians(1)
    if arrival.plane is not None:
        is_tilted = patch.orbit.normal.angle_to(arrival.normal(patch.start.velocity.unit)) > IN_HELD_PLANE
    return abs(patch.orbit.periapsis - arrival.periapsis) <= tolerance and not is_tilted


def next_correction(state: State, arrival: Arrival, lead: float = LEAD) -> Plan | None:
    """The next burn worth flying, or None once only the capture or the entry is left. Ask again after each burn."""
    if is_on_course(state, arrival):
        return None
    patch = arrival_patch(state, arrival.body)
    end = min(patch.end_ut, patch.orbit.next_periapsis(patch.start.ut)) if patch else math.inf
    if end - state.ut < 2 * lead:
        return None
    earliest = state.ut + lead
    plan = correct_course(state, arrival, earliest)
    for _ in range(20):
        node = plan.nodes[0]
        if plan.delta_v >= (WORTH_A_LAST_BURN if node.body is arrival.body else WORTH_A_BURN):
            return plan
        target = arrival_patch(plan.after, arrival.body)
        if target is None:
            break
        end = min(target.end_ut, target.orbit.next_periapsis(target.start.ut))
        earliest = (node.ut + end) / 2
        if end - earliest < 2 * lead:
            # Too small to fly even at the last moment, so the miss is small too.
            return None if patch and plan.delta_v < WORTH_A_LAST_BURN else plan
        # A far moon is met where the course touches its orbit only at the time that was chosen for that.
        is_far = arrival.body.parent not in state.body.lineage and arrival.body not in state.body.lineage
        try:
            aim = replace(arrival, entry_ut=target.start.ut) if is_far else arrival
            later = cheapest_correction(ready(state, earliest), aim)
        except RefusalError:
            break
        if later is None or later.delta_v > 4 * WORTH_A_BURN:
            break
        plan = later
    return plan


def _fresh_transfer(start: State, arrival: Arrival) -> Plan | None:
    """From the first orbit that the vessel stays in, or that lies round the body's parent."""
    for patch in coast(start):
        if patch.body is not arrival.body and (patch.body is arrival.body.parent or patch.ending != "escape"):
            try:
                return transfer(patch.start, arrival, patch.start.ut + (0 if patch.start is start else LEAD))
            except RefusalError:
                continue
    return None
