"""The burns that lead to a flyby, and from one flyby of a tour to the next."""

import math

from server.astro.aiming import Aim, Arrival
from server.astro.conics import State, first_patch
from server.astro.cruise import correct_course
from server.astro.flybys import aimed_onward, leads_on
from server.astro.journey import needs_departure
from server.astro.meetings import SHARES
from server.astro.plan import LEAD, Plan
from server.astro.setting_out import parking_of
from server.astro.targeting import Climb, burn_to
from server.astro.tours import Mark, next_tour
from server.astro.transfer import transfer, transfer_on

# A course is followed for one lap, so a mark is aimed at by Lambert's problem alone until this share of one is left.
LAST_LAP = 0.9


def to_flyby(state: State, stop: Arrival, earliest: float) -> Plan:
    """From a parking orbit, or on the way. The pass is the one that serves `stop.onward` best."""
    if not needs_departure(state, stop):
        return aimed_onward(correct_course(state, stop, earliest), stop)
    if tour := next_tour(parking_of(state), stop, earliest):
        return transfer_on(tour.first, state, earliest)
    # The burn for a free return may come a little before the plain one.
    room = state.orbit.period / 4 if leads_on(stop) else 0
    return aimed_onward(transfer(state, stop, earliest + room), stop)


def last_lap_ut(state: State, mark: Mark) -> float:
    """From when the vessel's corrections can see the mark."""
    assert mark.arrival.entry_ut is not None
    return mark.arrival.entry_ut - LAST_LAP * state.orbit.period if mark.laps else -math.inf


def burn_for_laps(state: State, mark: Mark) -> Plan | None:
    """The cheapest before the last lap, for a vessel that is in the sphere of the mark's parent."""
    assert mark.arrival.entry_ut is not None
    first = state.ut + LEAD
    last = first_patch(state, max(first, last_lap_ut(state, mark))).end_ut
    plans = []
    for before in (state.on_conic(first + share * (last - first)) for share in SHARES):
        for laps in range(mark.laps + 1):
            if found := burn_to(Climb(before, []), Aim(mark.arrival, mark.arrival.entry_ut), laps):
                plans.append(Plan.burn(before, found[0]))
    return min(plans, key=lambda plan: round(plan.delta_v, 1), default=None)
