"""Where the next leg of a journey ends, for a vessel that may be anywhere along it."""

import math

from server.astro.aiming import Arrival, arrival_patch, lifted
from server.astro.conics import State
from server.astro.correction import cheapest_correction, price
from server.astro.ends import dive_radius
from server.astro.moons import cheapest_hop, dive_for, is_worth_a_dive
from server.astro.plan import ready
from server.astro.route import route
from server.astro.setting_out import ECCENTRIC, parking_of
from server.astro.voyages import is_voyage, next_voyage

# More than any journey has.
MOST_STOPS = 6


def next_stop(state: State, arrival: Arrival, earliest: float | None = None) -> Arrival:
    """The arrival itself, unless the cheapest way there dives to a planet first."""
    here, body = state.body, arrival.body
    if _is_falling_to_moon(state, arrival):
        return _way_in(ready(state, earliest), arrival)
    if here is body.parent and is_under_way(state, arrival) and _is_diving(state):
        return dive_for(arrival)  # The capture is late.
    if not is_voyage(here, body):
        return route(here, arrival)[0]
    if is_under_way(state, arrival):
        return arrival
    planet = here.lineage[-2]
    dive_out = Arrival(planet, dive_radius(planet), apoapsis=math.inf, onward=arrival)
    if here is not planet and state.escape_ut < math.inf:
        return dive_out if _is_diving(lifted(state, planet)) else arrival
    if here is planet and state.orbit.periapsis < planet.safe_radius and state.orbit.eccentricity > ECCENTRIC:
        return dive_out  # It must first be aimed clear of the planet.
    start = ready(state, earliest)
    voyage = next_voyage(parking_of(start), arrival, start.ut)
    return voyage.landfall.stop if voyage.dive_delta_v is None else dive_out


def is_under_way(state: State, arrival: Arrival) -> bool:
    """Whether it is between the planets, or on its way out to there, and bound for one of them or a moon."""
    star = state.body.lineage[-1]
    return arrival.body is not star and arrival.body not in state.body.lineage and lifted(state, star) is not None


def _is_falling_to_moon(state: State, arrival: Arrival) -> bool:
    """Whether it comes from outside the sphere of the moon's planet, and has not passed that planet yet."""
    planet = arrival.body.parent
    if planet is None or len(planet.lineage) != len(("planet", "star")) or not is_under_way(state, arrival):
        return False
    if planet not in state.body.lineage:
        return True
    return state.body is planet and state.orbit.next_periapsis(state.ut) < state.escape_ut


def _is_diving(course: State | None) -> bool:
    return course is not None and course.orbit.periapsis < 2 * dive_radius(course.body)


def _way_in(start: State, arrival: Arrival) -> Arrival:
    """The corrections are counted, so a vessel keeps to the way that it is on."""
    straight, dive = cheapest_correction(start, arrival), dive_for(arrival)
    diving = cheapest_correction(start, dive)
    patch = arrival_patch(diving.after, dive.body) if diving else None
    hop = cheapest_hop(patch.start, arrival) if patch else None
    if diving is None or hop is None:
        return arrival
    is_cheaper = straight is None or is_worth_a_dive(diving.delta_v + hop.total, price(straight, arrival))
    return dive if is_cheaper else arrival
