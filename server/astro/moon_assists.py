"""Letting a heavy moon take off the speed of an arrival at its planet, or at another of its moons."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from server.astro.aiming import Arrival, arrival_patch
from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.crossings import Crossing
from server.astro.ends import with_midcourse
from server.astro.flybys import WIDEST_PASS, Onward, hops, lowest_pass, swing, swing_delta_v, turned_pass, way_on
from server.astro.moons import meeting_ut
from server.astro.numeric import Point, descend, spread
from server.astro.setting_out import CLEARANCE
from server.astro.targeting import entry_before, straight_in, time_in_sphere
from server.astro.vector import northmost
from server.astro.voyages import Cost

# A body can assist if its escape speed is this share of the speed of its own orbit.
HEAVY_SHARE = 0.25

# The dates of arrival that are tried: so many in each of the moon's months, over these months on each side.
DATES_A_MONTH = 16
MONTHS = 3

SEEDS_POLISHED = 4
HOP_STRETCHES = (0.7, 0.85, 1, 1.15, 1.3)


@dataclass(frozen=True)
class MoonAssist:
    crossing: Crossing  # With its arrival timed for the moon.
    flyby: Arrival
    entry: State  # To the moon's sphere.
    onward: Onward
    score: float  # Of the crossing and all that follows it.


def is_heavy(body: Body) -> bool:
    orbit = body.orbit
    return body.escape_speed(body.low_orbit) > HEAVY_SHARE * math.sqrt(orbit.mu * orbit.inverse_axis)


def cheapest_moon_assist(crossing: Crossing, arrival: Arrival, leaving_cost: Cost) -> MoonAssist | None:
    moons = [moon for moon in crossing.destination.satellites if moon is not arrival.body and is_heavy(moon)]
    searches = [_Search(crossing, moon, arrival, leaving_cost) for moon in moons]
    seeds = sorted(((*seed, search) for search in searches for seed in search.seeds()), key=lambda each: each[0])
    found = (search.polished(point) for _, point, search in seeds[:SEEDS_POLISHED])
    return min(filter(None, found), key=lambda each: each.score, default=None)


class _Search:
    """Over the crossing's date of arrival, the flyby's periapsis and plane, and any flight time to the next moon."""

    def __init__(self, crossing: Crossing, moon: Body, arrival: Arrival, leaving_cost: Cost) -> None:
        self._crossing, self._moon, self._arrival, self._leaving_cost = crossing, moon, arrival, leaving_cost
        self._lowest = Arrival(moon, lowest_pass(moon), apoapsis=math.inf)
        self._is_hop = arrival.body is not moon.parent

    def seeds(self) -> Iterator[tuple[float, Point]]:
        """The best of each month."""
        month, middle = self._moon.orbit.period, self._crossing.arrival_ut
        months = range(-MONTHS, MONTHS) if self._is_hop else (-0.5,)
        for first in (middle + each * month for each in months):
            dates = spread(first, first + month, DATES_A_MONTH + 1)[1:]
            chances = [each for ut in dates for each in (self._hop_on(ut) if self._is_hop else self._fall_on(ut))]
            if chances:
                yield min(chances)

    def polished(self, seed: Point) -> MoonAssist | None:
        """None if another moon is in the way."""
        if self._is_hop:  # The moons' spheres take up a part of the hop that is hard to foresee.
            seed = min(((*seed[:3], share * seed[3]) for share in HOP_STRETCHES), key=self._score)
        steps = (self._moon.orbit.period / 60, 0.2, 0.05, seed[-1] / 20)[: len(seed)]
        for _ in range(2):  # A simplex that has shrunk against the kink of a burn of nothing gets on afresh.
            seed = descend(self._score, seed, steps, 0.2, 70)[1]
        found = self._assist(seed)
        if found is None:
            return None
        inbound = entry_before(found.entry.seen_from(self._crossing.destination))
        is_clear = arrival_patch(inbound, self._moon, CLEARANCE) and arrival_patch(
            found.onward.plan.after, self._arrival.body
        )
        return found if is_clear else None

    def _met(self, ut: float, flyby: Arrival) -> tuple[Crossing, State] | None:
        crossing = self._crossing.at(self._crossing.departure_ut, ut)
        if crossing is None:
            return None
        return crossing, straight_in(flyby, meeting_ut(self._moon, ut, crossing.arriving.length), crossing.arriving)

    def _hop_on(self, ut: float) -> Iterator[tuple[float, Point]]:
        """With the moons as points."""
        if (met := self._met(ut, self._lowest)) is None:
            return
        crossing, entry = met
        moon, arriving = self._moon, entry.velocity
        inside = time_in_sphere(moon, self._lowest.periapsis, arriving.length)
        chances = [
            (swing_delta_v(moon, arriving, wanted) + worth, duration, wanted)
            for duration, wanted, worth in hops(moon, entry.ut + inside, self._arrival)
            if duration > 2 * inside
        ]
        if chances:
            cost, duration, wanted = min(chances, key=lambda each: each[0])
            flyby, heading = swing(moon, arriving, wanted)[0], arriving.unit
            angle = northmost(heading).angle_about(heading, flyby.normal(heading))
            point = (ut, math.log(flyby.periapsis / self._lowest.periapsis), angle, duration - 1.5 * inside)
            yield with_midcourse(crossing, self._leaving_cost(crossing) + cost), point

    def _fall_on(self, ut: float) -> Iterator[tuple[float, Point]]:
        for point in ((ut, height, side) for height in (0, 1) for side in (0, math.pi)):
            yield self._score(point), point

    def _assist(self, point: Point) -> MoonAssist | None:
        # A height under the lowest is taken as that, so that the search can rest on the limit.
        periapsis = min(self._lowest.periapsis * math.exp(max(0, min(point[1], 20))), WIDEST_PASS * self._moon.sphere)
        rough = self._met(point[0], self._lowest)
        if rough is None:
            return None
        flyby = turned_pass(replace(self._lowest, periapsis=periapsis), rough[1].velocity.unit, point[2])
        crossing, entry = rough[0], straight_in(flyby, rough[1].ut, rough[0].arriving)
        out = entry.escaped()
        onward = way_on(out, self._arrival, point[3] if self._is_hop else None) if out else None
        if onward is None:
            return None
        score = with_midcourse(crossing, self._leaving_cost(crossing) + onward.score)
        return MoonAssist(crossing, replace(flyby, entry_ut=entry.ut), entry, onward, score)

    def _score(self, point: Point) -> float:
        found = self._assist(point)
        return found.score if found else math.inf
