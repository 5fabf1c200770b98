"""The search over flybys of other planets, with each body taken as a point.

A beam search goes over a grid of dates, one flyby at a time, and the best of what it finds is moved off the grid.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from server.astro.aiming import Arrival
from server.astro.bodies import Body
from server.astro.ends import Ends, Parking
from server.astro.flybys import swing_delta_v
from server.astro.lambert import lambert
from server.astro.moon_assists import is_heavy
from server.astro.numeric import Point, descend, spread
from server.astro.vector import Vec
from server.astro.windows import Hohmann, mean_radius, usual_flight

MOST_FLYBYS = 3

# Departures are searched by epochs of this many of the origin's years, so that a later search finds the same again.
EPOCH_YEARS = 2
EPOCHS = 2

# The grid has so many dates in the shortest year of its planets. A leg between flybys lasts up to so many long years.
DATES_A_YEAR = 22
LONGEST_LEG = 2.3

# The flight times of the last leg, as shares of the Hohmann transfer's.
LAST_SHARES = tuple(spread(0.45, 1.7, 12))
WIDE_LAST_SHARES = tuple(spread(0.3, 3.0, 36))

# A planet is tried only if its orbit is within these times the nearer end's and the farther's.
INNERMOST, OUTERMOST = 0.6, 1.0

# The beam: the flybys that are followed further, the m/s that part one from another of a date, and the most of those.
BEAM = 22
SPEED_BAND = 300.0
BANDS = 4

# m/s of a flyby's burn that are put down to the grid.
GRID_SLACK = 150.0

# The share of the speed that a flyby lacks for the last leg, which is counted against it while the search goes on.
SPEED_WORTH = 0.3

# m/s for each flyby's corrections, and for each second until the arrival.
FLYBY_PRICE = 30.0
HASTE = 3e-6

POLISHED = 10

# The ways round: whole laps, and which of the two conics that make them.
Way = tuple[int, int]
DIRECT: Way = (0, 1)
WAYS: Sequence[Way] = (DIRECT, (1, 1), (1, -1))


@dataclass(frozen=True)
class Chain:
    """From the origin, by each flyby, to the destination."""

    bodies: Sequence[Body]
    dates: Point
    ways: Sequence[Way]  # Of each leg.
    periapsis: float | None = None  # Of every flyby, where that is not free.

    def velocities(self) -> list[tuple[Vec, Vec]] | None:
        """Of each leg: against the body that it leaves, and the one that it meets."""
        stops = pairwise(zip(self.bodies, self.dates, strict=True))
        legs = [_leg(*start, *end, way) for (start, end), way in zip(stops, self.ways, strict=True)]
        return None if None in legs else list(filter(None, legs))

    def burns(self, legs: Sequence[tuple[Vec, Vec]]) -> list[float]:
        """After each flyby."""
        turns = zip(self.bodies[1:-1], pairwise(legs), strict=True)
        return [swing_delta_v(body, before[1], after[0], self.periapsis) for body, (before, after) in turns]

    def score(self, ends: Ends) -> float:
        legs = self.velocities()
        if legs is None:
            return math.inf
        on_the_way = sum(self.burns(legs)) + FLYBY_PRICE * (len(legs) - 1)
        return ends.parking.delta_v(legs[0][0]) + on_the_way + _arrive(ends, legs[-1][1]) + HASTE * self.dates[-1]


@dataclass(frozen=True)
class _Partial:
    cost: float
    chain: Chain
    arriving: Vec


def cheapest_chain(parking: Parking, arrival: Arrival, earliest: float, by: Arrival | None = None) -> Chain | None:
    """From a planet. With `by`, there is that one flyby and no other."""
    origin = parking.body
    first = math.floor(earliest / _epoch_length(origin))
    usual = Parking(origin, origin.low_orbit)
    chains = [each for epoch in range(first, first + EPOCHS) for each in _best_of_epoch(usual, arrival, epoch, by)]
    ends = Ends(parking, arrival)
    # One that has only just gone may still be caught.
    near = [each for each in chains if each.dates[0] > earliest - origin.orbit.period / DATES_A_YEAR]
    best = sorted(near, key=lambda each: each.score(ends))[:2]
    return min((_polished(each, ends, earliest, 0.1) for each in best), key=lambda each: each.score(ends), default=None)


def _epoch_length(origin: Body) -> float:
    return EPOCH_YEARS * origin.orbit.period


def _arrive(ends: Ends, arriving: Vec) -> float:
    """A chain may end where it began."""
    arrival = ends.arrival
    is_at_planet = arrival.body.parent is ends.parking.body.parent
    return arrival.worth(arriving.length) if is_at_planet else ends.arrive(arriving)


@lru_cache(maxsize=16)
def _best_of_epoch(parking: Parking, arrival: Arrival, epoch: int, by: Arrival | None) -> Sequence[Chain]:
    origin, destination = parking.body, arrival.body.lineage[-2]
    planets = [by.body] if by else _helpers(origin, destination)
    if not planets:
        return []
    search = _Beam(Ends(parking, arrival), planets, by.periapsis if by else None)
    start = epoch * _epoch_length(origin)
    beam = search.pruned(search.departures(start, start + _epoch_length(origin)))
    whole = list(search.finished(beam))
    for _ in range(0 if by else MOST_FLYBYS - 1):
        beam = search.pruned(search.extended(beam))
        whole += search.finished(beam)
    seeds: dict[tuple[object, ...], Chain] = {}
    for _, chain in sorted(whole, key=lambda each: each[0]):
        # Neighbours on the grid lead to one bottom.
        seeds.setdefault((*chain.bodies, *chain.ways, round(chain.dates[1] / (5 * search.step))), chain)
    return [_polished(chain, search.ends, -math.inf, 0.5) for chain in list(seeds.values())[:POLISHED]]


def _helpers(origin: Body, destination: Body) -> list[Body]:
    near, far = sorted(mean_radius(body.orbit) for body in (origin, destination))
    assert origin.parent is not None
    within = (
        body for body in origin.parent.satellites if INNERMOST * near <= mean_radius(body.orbit) <= OUTERMOST * far
    )
    return [body for body in within if body is not destination and is_heavy(body)]


def _polished(chain: Chain, ends: Ends, earliest: float, stride: float) -> Chain:
    """`stride` is the first move of a date, in steps of the grid."""
    step = stride * ends.parking.body.orbit.period / DATES_A_YEAR

    def on(dates: Point) -> Chain:
        return replace(chain, dates=(max(dates[0], earliest), *dates[1:]))

    dates = chain.dates
    for share in (1, 0.2):  # A simplex that has shrunk against the kink of a burn of nothing gets on afresh.
        dates = descend(lambda each: on(each).score(ends), dates, [share * step] * len(dates), 0.2, 35 * len(dates))[1]
    return on(dates)


def _leg(origin: Body, start_ut: float, destination: Body, end_ut: float, way: Way) -> tuple[Vec, Vec] | None:
    (start, moving), (end, target_moving) = _place(origin, start_ut), _place(destination, end_ut)
    found = lambert(origin.orbit.mu, start, end, end_ut - start_ut, origin.orbit.normal, *way)
    return (found[0] - moving, found[1] - target_moving) if found else None


@lru_cache(maxsize=2048)
def _place(body: Body, ut: float) -> tuple[Vec, Vec]:
    return body.orbit.at(ut)


class _Beam:
    def __init__(self, ends: Ends, planets: Sequence[Body], periapsis: float | None) -> None:
        self.ends, self._planets, self._periapsis = ends, planets, periapsis
        self._origin, self._destination = ends.parking.body, ends.arrival.body.lineage[-2]
        self.step = min(body.orbit.period for body in (self._origin, *planets)) / DATES_A_YEAR

    def departures(self, first: float, last: float) -> Iterator[_Partial]:
        origin = self._origin
        for index in range(math.ceil(first / self.step), math.ceil(last / self.step)):
            ut = index * self.step
            for body in (each for each in self._planets if each is not origin):
                for arrival_ut in self._dates(index, origin, body, 1.8 * usual_flight(origin, body)):
                    if leg := _leg(origin, ut, body, arrival_ut, DIRECT):
                        chain = Chain((origin, body), (ut, arrival_ut), (DIRECT,), self._periapsis)
                        yield _Partial(self.ends.parking.delta_v(leg[0]), chain, leg[1])

    def extended(self, beam: Sequence[Sequence[_Partial]]) -> Iterator[_Partial]:
        for group in beam:
            here, ut = group[0].chain.bodies[-1], group[0].chain.dates[-1]
            for body in self._planets:
                year = max(here.orbit.period, body.orbit.period)
                ways = WAYS if year < 2 * min(here.orbit.period, body.orbit.period) else (DIRECT,)
                longest = LONGEST_LEG * year if ways is WAYS else 1.5 * usual_flight(here, body)
                for date in self._dates(round(ut / self.step), here, body, longest):
                    for way in ways:
                        if (leg := _leg(here, ut, body, date, way)) and (
                            found := self._joined(group, leg, body, date, way)
                        ):
                            yield found

    def finished(self, beam: Sequence[Sequence[_Partial]]) -> Iterator[tuple[float, Chain]]:
        end = self._destination
        for group in beam:
            here, ut = group[0].chain.bodies[-1], group[0].chain.dates[-1]
            shares = WIDE_LAST_SHARES if self._periapsis else LAST_SHARES
            for date in (ut + share * usual_flight(here, end) for share in shares):
                if (leg := _leg(here, ut, end, date, DIRECT)) and (
                    found := self._joined(group, leg, end, date, DIRECT)
                ):
                    yield found.cost + _arrive(self.ends, leg[1]) + HASTE * date, found.chain

    def pruned(self, partials: Iterator[_Partial]) -> list[list[_Partial]]:
        """The most promising flybys, each with the cheapest way to it at a few speeds."""
        by_flyby: dict[tuple[Body, float], dict[int, _Partial]] = {}
        for each in partials:
            bands = by_flyby.setdefault((each.chain.bodies[-1], each.chain.dates[-1]), {})
            band = round(each.arriving.length / SPEED_BAND)
            if band not in bands or each.cost < bands[band].cost:
                bands[band] = each
        groups = [sorted(bands.values(), key=self._promise)[:BANDS] for bands in by_flyby.values()]
        # With one flyby nothing is followed further, so all can be kept.
        return sorted(groups, key=lambda group: self._promise(group[0]))[: None if self._periapsis else BEAM]

    def _dates(self, index: int, here: Body, body: Body, longest: float) -> list[float]:
        first, last = math.ceil(0.3 * usual_flight(here, body) / self.step), math.ceil(longest / self.step)
        stride = max(1, (last - first) // 80)  # To a far planet the dates matter less.
        return [(index + each) * self.step for each in range(first, last, stride)]

    def _joined(
        self, group: Sequence[_Partial], leg: tuple[Vec, Vec], body: Body, date: float, way: Way
    ) -> _Partial | None:
        here, speed = group[0].chain.bodies[-1], leg[0].length
        is_free = self._periapsis is None
        near = [each for each in group if not is_free or abs(each.arriving.length - speed) < 3 * SPEED_BAND]
        costs = [
            (each.cost + max(0, swing_delta_v(here, each.arriving, leg[0], self._periapsis) - GRID_SLACK), each)
            for each in near
        ]
        if not costs:
            return None
        cost, best = min(costs, key=lambda each: each[0])
        chain = best.chain
        longer = Chain((*chain.bodies, body), (*chain.dates, date), (*chain.ways, way), self._periapsis)
        return _Partial(cost + FLYBY_PRICE, longer, leg[1])

    def _promise(self, partial: _Partial) -> float:
        here, chain = partial.chain.bodies[-1], partial.chain
        needed = Hohmann.between(here.orbit.mu, mean_radius(here.orbit), mean_radius(self._destination.orbit))
        lacking = max(0.0, needed.leaving_speed - partial.arriving.length)
        return partial.cost + SPEED_WORTH * lacking + HASTE * (chain.dates[-1] - chain.dates[0])
