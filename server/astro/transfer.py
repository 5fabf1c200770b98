"""One leg: to a satellite of the present body, down to its parent, or across to any other planet or moon."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from server.astro import departures
from server.astro.aiming import Aim, Arrival, arrival_patch, sides
from server.astro.conics import State, advance, first_patch
from server.astro.correction import cheapest_correction, price
from server.astro.departures import Departure
from server.astro.plan import LEAD, Plan, ready
from server.astro.refusal import RefusalError, impossible
from server.astro.setting_out import CLEARANCE, first_burns, first_burns_of
from server.astro.targeting import Climb, burn_to
from server.astro.voyages import Voyage, is_voyage
from server.astro.windows import mean_radius

# m/s that a second burn must save to be worth its trouble.
SECOND_BURN = 3.0

# Guesses worked out in full: once one has given a plan, and at most.
ENOUGH_TRIES = 4
MOST_TRIES = 24

# A second burn takes far longer to work out, so only so many guesses that set out clear get one.
TRIES_WITH_SECOND_BURN = 8

# m/s of a second burn up to which the first may do its work as well.
SMALL_SECOND_BURN = 60.0


def transfer(state: State, arrival: Arrival, earliest: float | None = None) -> Plan:
    """The departure burn and, where the plane is better changed on the way, a second node. No capture."""
    start, body = ready(state, earliest), arrival.body
    if body is start.body:
        raise impossible(f"The vessel is already at {body}.", "Use correct_course, capture or set_periapsis.")
    if is_voyage(start.body, body):
        # The window for a dive is that of the moon that it is made for.
        return _completed(first_burns(start, arrival if arrival.is_flyby else arrival.onward or arrival), arrival)
    if body is start.body.parent and arrival.onward and is_voyage(start.body, arrival.onward.body):
        return _completed(first_burns(start, arrival.onward, dives=True), arrival)
    if body.parent and body.parent.parent is start.body:
        near_moon = Arrival(body.parent, mean_radius(body.orbit))
        rough = sorted(departures.to_satellite(start, near_moon), key=lambda each: each.estimate)
        return _completed((Plan.burn(each.before, each.delta_v) for each in rough), arrival)
    if body.parent is start.body:
        guesses = departures.to_satellite(start, arrival)
    elif body is start.body.parent:
        guesses = departures.to_parent(start, arrival)
    elif body.parent is start.body.parent:
        guesses = departures.to_sibling(start, arrival)
    else:
        raise impossible(f"{body} is more than one leg from {start.body}.", "Fly the legs of its route one by one.")
    least, best, second_burns = math.inf, None, 0
    for tried, guess in enumerate(sorted(guesses, key=lambda each: each.estimate)[:MOST_TRIES]):
        if best and (tried >= ENOUGH_TRIES and guess.estimate > least - 30):
            break
        options = list(_direct(guess, arrival))
        is_met = any(cost + guess.wait_price < guess.estimate + SECOND_BURN for cost, _ in options)
        may_split = not is_met and second_burns < TRIES_WITH_SECOND_BURN
        first = _first_of_two(guess, arrival) if may_split else None
        if first:
            second_burns += 1
            second = cheapest_correction(advance(first.after, first.after.ut + 3 * LEAD), arrival)
            if second:
                options.append((price(first.then(second), arrival) + SECOND_BURN, first.then(second)))
        for cost, plan in options:
            if cost + guess.wait_price < least:
                least, best = cost + guess.wait_price, plan
    if best is None:
        raise _no_course(arrival)
    return best


def transfer_on(voyage: Voyage, state: State, earliest: float | None = None) -> Plan:
    """As `transfer`, for a voyage that has been chosen already."""
    stop = voyage.landfall.stop
    return _completed(first_burns_of(ready(state, earliest), voyage, stop), stop)


def _no_course(arrival: Arrival) -> RefusalError:
    return RefusalError(
        "no_solution",
        f"No clear course to that periapsis at {arrival.body} was found from this orbit.",
        "Circularize first, choose a lower periapsis, or give a later earliest_ut.",
    )


def _completed(firsts: Iterable[Plan], arrival: Arrival) -> Plan:
    """The first of those burns that can be made to arrive: by a second burn, or by a small change to itself."""
    for first in islice(firsts, TRIES_WITH_SECOND_BURN):
        second = cheapest_correction(advance(first.after, first.after.ut + 3 * LEAD), arrival)
        if second is None:
            continue
        both = first.then(second)
        singles = _single_burns(first, second, arrival) if second.delta_v < SMALL_SECOND_BURN else ()
        limit = price(both, arrival) + SECOND_BURN
        return next((plan for plan in singles if price(plan, arrival, CLEARANCE) < limit), both)
    raise _no_course(arrival)


def _single_burns(first: Plan, second: Plan, arrival: Arrival) -> Iterator[Plan]:
    before, patch = first.before, arrival_patch(second.after, arrival.body)
    guess = first.after.velocity - before.velocity
    is_far = arrival.body not in before.body.lineage and arrival.body.parent not in before.body.lineage
    is_timed = is_far or arrival.entry_ut is not None
    assert patch is not None, "a correction has been checked to arrive"
    for side in sides(arrival):
        aim = Aim(arrival, patch.start.ut, side, is_timed)
        climb = Climb.under_way(first.after, before.body.lineage[-1]) if is_far else None
        nearer = climb and burn_to(climb, aim)
        if burn := aim.burn(before, guess + nearer[0] if nearer else guess):
            yield Plan.burn(before, burn)


def _direct(guess: Departure, arrival: Arrival) -> Iterator[tuple[float, Plan]]:
    for side in sides(arrival):
        burn = Aim(arrival, guess.arrival_ut, side).burn(guess.before, guess.delta_v)
        if burn:
            plan = Plan.burn(guess.before, burn)
            yield price(plan, arrival, CLEARANCE), plan


def _first_of_two(guess: Departure, arrival: Arrival) -> Plan | None:
    before, burn = guess.before, guess.delta_v
    if arrival.body is not before.body.parent:
        burn = Aim(arrival, guess.arrival_ut).burn_along(before, burn)
    return Plan.burn(before, burn) if _sets_out_clear(before.pushed(burn), arrival) else None


def _sets_out_clear(after: State, arrival: Arrival) -> bool:
    patch = first_patch(after)
    if patch.end_ut <= after.ut + 3 * LEAD or (patch.ending == "encounter" and patch.next_body is not arrival.body):
        return False
    lowest = after.orbit.lowest_between(after.ut, min(patch.end_ut, after.ut + after.orbit.period / 4))
    return lowest >= min(after.body.safe_radius, after.position.length - 1000)
