"""A voyage from one planet, or a moon of it, to another: its window, fitted to where those moons will stand."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from server.astro.aiming import Arrival
from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.crossings import UNTILTED, Crossing, cross, polished
from server.astro.ends import Ends, Parking, dive_speeds, siblings_of, with_midcourse
from server.astro.moons import Hop, WayOut, cheapest_hop, dive_for, is_worth_a_dive, meeting_ut, way_out
from server.astro.numeric import spread
from server.astro.targeting import edge, straight_in, time_in_sphere
from server.astro.vector import Vec
from server.astro.windows import best_crossing, date_steps

# The places on a moon's orbit that are tried, and the first move of a date, as a share of its month.
PLACES = 36
MONTH_STEP = 0.02

# From a moon whose window is passing, the next one must be this share cheaper to be waited for.
NEXT_WINDOW_SHARE = 0.08

# A dive is worked out in full unless its first estimate is this many times the straight way.
HOPELESS_DIVE = 1.4

REMEMBERED = 32

# Seconds. A mission on paper asks for one voyage from several dates, and a far one is the same from any near them.
ROUND_DATE = 200_000.0

Cost = Callable[[Crossing], float]


@dataclass(frozen=True)
class Landfall:
    """How a crossing ends."""

    stop: Arrival  # The arrival itself, or the dive to its planet.
    entry: State  # To the stop's sphere.
    hop: Hop | None = None  # After a dive.

    @property
    def worth(self) -> float:
        return self.hop.total if self.hop else self.stop.worth(self.entry.velocity.length, self.entry.position.length)


@dataclass(frozen=True)
class Voyage:
    parking: Parking
    crossing: Crossing
    way_out: WayOut | None  # From a moon.
    landfall: Landfall

    @property
    def leaving(self) -> Vec:
        """The velocity at the edge of the sphere that the parking orbit is in."""
        return self.way_out.exit.velocity if self.way_out else self.crossing.leaving

    @property
    def departure_ut(self) -> float:
        if self.way_out is None:
            return self.crossing.departure_ut
        return self.way_out.exit.ut - time_in_sphere(self.parking.body, self.parking.radius, self.leaving.length)

    @property
    def dive_delta_v(self) -> float | None:
        return self.way_out.dive_delta_v if self.way_out else None

    @property
    def score(self) -> float:
        leaving = self.parking.delta_v(self.leaving) + (self.dive_delta_v or 0)
        return with_midcourse(self.crossing, leaving + self.landfall.worth)


def is_voyage(origin: Body, destination: Body) -> bool:
    """Whether the way between them crosses from one planet to another."""
    pair = siblings_of(origin, destination)
    return pair is not None and len(pair[0].lineage) == len(("planet", "star"))


def next_voyage(parking: Parking, arrival: Arrival, earliest: float, may_dive: bool = True) -> Voyage:
    """`may_dive` is about the way out from a moon."""
    parking = replace(parking, radius=round(parking.radius))
    voyage = _first_voyage(parking, arrival, earliest - earliest % ROUND_DATE, may_dive)
    return (
        voyage if voyage.departure_ut > earliest + ROUND_DATE else _first_voyage(parking, arrival, earliest, may_dive)
    )


@lru_cache(maxsize=REMEMBERED)
def _first_voyage(parking: Parking, arrival: Arrival, earliest: float, may_dive: bool) -> Voyage:
    ends = Ends(parking, arrival)
    if parking.body is ends.bodies[0]:
        crossing, landfall = fitted_landfall(best_crossing(ends, earliest), arrival, _leaving_cost(ends))
        return Voyage(parking, crossing, None, landfall)
    # The moon's best place may come up to a month after the planet's window.
    crossing = best_crossing(ends, earliest - parking.body.orbit.period)
    voyage = _from_moon(ends, crossing, earliest, may_dive)
    if crossing.departure_ut >= earliest:
        return voyage
    later = _from_moon(ends, best_crossing(ends, earliest), earliest, may_dive)
    return later if later.score < (1 - NEXT_WINDOW_SHARE) * voyage.score else voyage


def landfall_of(crossing: Crossing, stop: Arrival) -> Landfall:
    """With no dive, unless the stop is one."""
    planet, arriving = crossing.destination, crossing.arriving
    if stop.body is not planet:
        ut = stop.entry_ut or meeting_ut(stop.body, crossing.arrival_ut, arriving.length)
        return Landfall(stop, straight_in(stop, ut, arriving))
    entry_ut = crossing.arrival_ut - planet.sphere / arriving.length
    return Landfall(stop, State(planet, entry_ut, edge(stop, arriving), arriving))


def fitted_landfall(crossing: Crossing, arrival: Arrival, leaving_cost: Cost) -> tuple[Crossing, Landfall]:
    """Moves the date of arrival to where a moon is best met, or dives if that is cheaper."""
    planet, moon = crossing.destination, arrival.body
    if moon is planet:
        return crossing, landfall_of(crossing, arrival)

    def score(each: Crossing) -> float:
        return with_midcourse(each, leaving_cost(each) + landfall_of(each, arrival).worth)

    month = moon.orbit.period
    dates = spread(crossing.arrival_ut - 0.6 * month, crossing.arrival_ut + 0.6 * month, PLACES)
    seed = min(filter(None, (crossing.at(crossing.departure_ut, ut) for ut in dates)), key=score, default=crossing)
    timed = polished(seed, score, (0, MONTH_STEP * month))
    straight = landfall_of(timed, arrival)
    dive = landfall_of(crossing, dive_for(arrival))
    past_moon, at_planet = dive_speeds(planet, moon, crossing.arriving.length)
    if arrival.worth(past_moon) + at_planet > HOPELESS_DIVE * straight.worth:
        return timed, straight
    if (hop := cheapest_hop(dive.entry, arrival)) is None:
        return timed, straight
    extra = score(timed) - with_midcourse(crossing, leaving_cost(crossing) + straight.worth)
    if is_worth_a_dive(hop.total, straight.worth + extra):
        return crossing, Landfall(replace(dive.stop, apoapsis=hop.apoapsis), dive.entry, hop)
    return timed, straight


def _leaving_cost(ends: Ends) -> Cost:
    return lambda crossing: ends.leave(crossing.leaving)


def _from_moon(ends: Ends, window: Crossing, earliest: float, may_dive: bool) -> Voyage:
    def best(*, dives: bool) -> Voyage | None:
        return min(_ways_from_moon(ends, window, earliest, dives), key=lambda each: each.score, default=None)

    rough_straight, rough_dive = ends.ways_from_moon(window.leaving)
    straight = best(dives=False)
    dive = best(dives=True) if may_dive and rough_dive < HOPELESS_DIVE * rough_straight else None
    assert straight is not None, "a moon can be left from anywhere on its orbit"
    at_moon = ends.parking.delta_v(straight.leaving)
    voyage = dive if dive and is_worth_a_dive(at_moon + dive.score - straight.score, at_moon) else straight
    if ends.arrival.body is window.destination:
        return voyage
    assert voyage.way_out is not None
    delay, dives = voyage.crossing.departure_ut - voyage.way_out.exit.ut, voyage is dive
    leaving_cost = _moon_cost(ends.parking, earliest, delay, dives)
    crossing, landfall = fitted_landfall(voyage.crossing, ends.arrival, leaving_cost)
    way = way_out(ends.parking, voyage.way_out.exit.ut, crossing.leaving, dives=dives)
    return Voyage(ends.parking, crossing, way or voyage.way_out, landfall)


def _ways_from_moon(ends: Ends, window: Crossing, earliest: float, dives: bool) -> Iterator[Voyage]:
    """The best in each of the two months about the window. A moon at the far end is still taken as an estimate."""
    parking, moon = ends.parking, ends.parking.body.orbit
    steps = (MONTH_STEP * moon.period, date_steps(*ends.bodies)[1] / 4)
    first = max(earliest, window.departure_ut - moon.period)
    for month in (first, first + moon.period):
        dates = [moon.next_at_anomaly(angle, month) for angle in spread(0, math.tau, PLACES + 1)[1:]]
        at_once = _moon_cost(parking, earliest, 0, dives)
        chances = [each for ut in dates if (each := window.at(ut, window.arrival_ut))]
        seed = min(chances, key=_whole(ends, at_once), default=None)
        way = way_out(parking, seed.departure_ut, seed.leaving, dives=dives) if seed else None
        if seed is None or way is None:
            continue
        # A dive takes time, so its crossing begins later than the moon is left.
        delay = way.crossing_ut - way.exit.ut
        score = _whole(ends, _moon_cost(parking, earliest, delay, dives))
        chances = [each for ut in dates if (each := window.at(ut + delay, window.arrival_ut))] if dives else [seed]
        seeds = [min(chances, key=score, default=seed)]
        if (
            parking.plane is not None
            and not window.is_broken
            and (broken := cross(*ends.bodies, (*seeds[0].point, *UNTILTED)))
        ):
            seeds.append(broken)
        crossing = min((polished(each, score, steps) for each in seeds), key=score)
        way = way_out(parking, crossing.departure_ut - delay, crossing.leaving, dives=dives)
        if way and score(crossing) < math.inf:
            stop = ends.arrival if ends.arrival.body is crossing.destination else dive_for(ends.arrival)
            yield Voyage(parking, crossing, way, landfall_of(crossing, stop))


def _whole(ends: Ends, leaving_cost: Cost) -> Cost:
    return lambda crossing: with_midcourse(crossing, leaving_cost(crossing) + ends.arrive(crossing.arriving))


def _moon_cost(parking: Parking, earliest: float, delay: float, dives: bool) -> Cost:
    """Of leaving the moon's sphere that long before the crossing begins."""

    def cost(crossing: Crossing) -> float:
        way = way_out(parking, crossing.departure_ut - delay, crossing.leaving, dives=dives)
        if (
            way is None
            or way.exit.ut - time_in_sphere(parking.body, parking.radius, way.exit.velocity.length) < earliest
        ):
            return math.inf
        return parking.delta_v(way.exit.velocity) + (way.dive_delta_v or 0)

    return cost
