"""The rest of a journey from any course, as the impulses that the flight would plan."""

import math
from collections.abc import Iterator

from server.astro.aiming import Arrival, arrival_patch
from server.astro.conics import State, first_patch
from server.astro.cruise import correct_course, is_on_course
from server.astro.moons import cheapest_hop
from server.astro.plan import LEAD, Plan
from server.astro.refusal import impossible
from server.astro.shaping import capture
from server.astro.stops import MOST_STOPS, next_stop
from server.astro.transfer import transfer
from server.astro.voyages import is_voyage


def needs_departure(state: State, stop: Arrival) -> bool:
    """Whether the leg to that stop is yet to begin. Between the planets, every burn is a correction."""
    if state.body is stop.body or state.body.parent is None:
        return False
    if is_voyage(state.body, stop.body):
        return state.escape_ut == math.inf
    return first_patch(state).ending is None


def apoapsis_of(stop: Arrival, inbound: State) -> float | None:
    """That a course in the stop's sphere is to be captured to. None for a circle."""
    hop = stop.onward and cheapest_hop(inbound, stop.onward)
    return hop.apoapsis if hop else stop.apoapsis


def plans_to(state: State, arrival: Arrival, earliest: float) -> Iterator[Plan]:
    """The last is the capture, unless the arrival is in the air or a flyby."""
    for _ in range(MOST_STOPS):
        stop = next_stop(state, arrival, earliest)
        if needs_departure(state, stop):
            yield (plan := transfer(state, stop, earliest))
            state = plan.after
        elif not is_on_course(state, stop):
            yield (plan := correct_course(state, stop, earliest))
            state = plan.after
        patch = arrival_patch(state, stop.body)
        assert patch is not None, "every plan has been checked to arrive"
        state = patch.start
        if not (stop.is_entry or stop.is_flyby):
            yield (plan := capture(state, stop.body, apoapsis_of(stop, state), state.ut))
            state = plan.after
        if stop.body is arrival.body:
            return
        earliest = state.ut + LEAD
    raise impossible(f"The way to {arrival.body} has too many stops.", "Go by way of another body.")
