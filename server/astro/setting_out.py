"""The burn that begins a voyage, from the orbit that the vessel is really in."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from server.astro.aiming import Arrival
from server.astro.conics import State, coast, first_patch, first_within
from server.astro.crossings import UNTILTED, Crossing, cross, polished
from server.astro.departures import ROUND_A_WINDOW, revolutions, stays_up
from server.astro.ejection import ejection_burn
from server.astro.ends import Ends, Parking, with_midcourse
from server.astro.moons import way_out
from server.astro.numeric import least_between, spread
from server.astro.plan import IMPATIENCE, Plan
from server.astro.targeting import Climb, burn_through, entry_before
from server.astro.vector import Vec
from server.astro.voyages import Voyage, landfall_of, next_voyage
from server.astro.windows import FLIGHT_SHARES, date_steps, mean_radius, usual_flight

# Other moons' spheres are taken as this much wider, since the long first burn is the least exact.
CLEARANCE = 1.15

PLACES_ON_A_REVOLUTION = 16

# From a moon: the revolutions tried about its best place, and the months, as other moons may be in the way.
ROUND_A_PLACE = (0, -1, 1)
MONTHS = (0, 1, -1, 2, 3, 5)

# From an ellipse that is this eccentric, the way that it lies may count for more than the window.
ECCENTRIC = 0.2


@dataclass(frozen=True)
class _Chance:
    score: float
    crossing: Crossing  # It begins `delay` after the burn.


def parking_of(state: State) -> Parking:
    """The circle that stands for an orbit in the search of windows."""
    body, orbit = state.body, state.orbit
    radius = orbit.periapsis if orbit.eccentricity > ECCENTRIC else mean_radius(orbit)
    return Parking(body, min(max(radius, body.safe_radius), 0.9 * body.sphere), orbit.normal)


def first_burns(start: State, arrival: Arrival, *, dives: bool = False) -> Iterator[Plan]:
    """Those that set out clear of other moons, the best first. With `dives`, they lead down to the moon's planet."""
    voyage = next_voyage(parking_of(start), arrival, start.ut)
    if (voyage.dive_delta_v is not None) != dives:
        voyage = next_voyage(voyage.parking, arrival, start.ut, may_dive=False)
    return first_burns_of(start, voyage, arrival)


def first_burns_of(start: State, voyage: Voyage, arrival: Arrival) -> Iterator[Plan]:
    departure = _Departure(start, voyage, arrival)
    for chance in sorted(departure.chances(), key=lambda each: each.score):
        plan = departure.exact(chance.crossing)
        if plan and sets_out_clear(plan.after):
            yield plan


def sets_out_clear(after: State) -> bool:
    """Of the ground and the moons, until it is out of its planet's sphere or at the bottom of a dive."""
    for patch in coast(after):
        start, orbit = patch.start, patch.orbit
        if patch.body.parent is None:
            break
        is_dive = start.escape_ut == math.inf
        end = orbit.next_periapsis(start.ut) if is_dive else start.escape_ut
        for moon in patch.body.satellites:
            reach = moon.sphere * (1 if moon is after.body else CLEARANCE)
            if first_within(orbit, moon.orbit, reach, start.ut, end) is not None:
                return False
        if is_dive:
            return start is not after
        if orbit.lowest_between(start.ut, end) < min(patch.body.safe_radius, start.position.length - 1000):
            return False
    return True


class _Departure:
    def __init__(self, start: State, voyage: Voyage, arrival: Arrival) -> None:
        self._start, self._voyage = start, voyage
        self._ends = Ends(voyage.parking, arrival)
        # Where the arrival is timed for a moon, its date is held.
        self._stop = arrival if arrival.body is voyage.crossing.destination else voyage.landfall.stop
        self._is_far = self._stop.body is not voyage.crossing.destination
        self._is_timed = self._is_far or self._stop.entry_ut is not None
        self._delay = voyage.crossing.departure_ut - voyage.departure_ut
        self._to_edge = voyage.way_out.exit.ut - voyage.departure_ut if voyage.way_out else 0

    def chances(self) -> Iterator[_Chance]:
        start, voyage = self._start, self._voyage
        period = start.orbit.period
        # A course that something ends must be left before then, window or no window.
        is_stable = first_patch(start, voyage.departure_ut + min(period, 1e9)).ending is None
        months = [each * start.body.orbit.period for each in MONTHS] if voyage.way_out else [0]
        for month in months if is_stable else ():
            middle = voyage.departure_ut + month - period / 2
            turns = ROUND_A_PLACE if voyage.way_out else ROUND_A_WINDOW
            for first, last in revolutions(start, middle if month else max(start.ut, middle), turns):
                wait_price = IMPATIENCE * (0.1 * abs(first - middle) / period + abs(month) / start.body.orbit.period)
                yield from self._on_revolution(first, last, [voyage.crossing], wait_price)
        if not is_stable or (start.orbit.eccentricity > ECCENTRIC and voyage.way_out is None):
            for first, last in revolutions(start, start.ut, (0, 1)):
                yield from self._on_revolution(first, last, list(self._any_crossings(first)), 0)

    def exact(self, rough: Crossing) -> Plan | None:
        steps = (self._step, 0 if self._is_timed else date_steps(rough.origin, rough.destination)[1] / 10)
        crossing = polished(rough, self._score, steps)
        before, leavings, _ = self._leaving(crossing)
        if not leavings:
            return None
        if self._voyage.dive_delta_v is not None:
            return Plan.burn(before, ejection_burn(before, leavings[0]))
        burn = burn_through(Climb(before, leavings), self._waypoint(crossing))
        return Plan.burn(before, burn) if burn else None

    @property
    def _step(self) -> float:
        """Seconds in which the vessel goes a few degrees round, where it is fastest."""
        radius = self._voyage.parking.radius
        return 0.05 * radius * math.sqrt(radius / self._start.body.mu)

    def _any_crossings(self, ut: float) -> Iterator[Crossing]:
        bodies = self._ends.bodies
        for share in FLIGHT_SHARES[1::2]:
            dates = (ut, ut + share * usual_flight(*bodies))
            yield from filter(None, (cross(*bodies, dates), cross(*bodies, (*dates, *UNTILTED))))

    def _on_revolution(self, first: float, last: float, kinds: list[Crossing], wait_price: float) -> Iterator[_Chance]:
        orbit = self._start.orbit
        times = spread(first, last, PLACES_ON_A_REVOLUTION)[:-1]
        if orbit.eccentricity > ECCENTRIC:  # Even times would skip the periapsis, where burns are cheapest.
            times += [ut for anomaly in spread(-2, 2, 9) if (ut := orbit.next_at_anomaly(anomaly, first)) < last]

        def score(kind: Crossing, ut: float) -> float:
            crossing = kind.at(ut + self._delay, kind.arrival_ut)
            return self._score(crossing) if crossing else math.inf

        for is_broken in {kind.is_broken for kind in kinds}:
            tries = ((kind, ut) for kind in kinds if kind.is_broken == is_broken for ut in times)
            kind, near = min(tries, key=lambda each: score(*each))
            reach = min((last - first) / PLACES_ON_A_REVOLUTION, 10 * self._step)
            ut = least_between(lambda ut, kind=kind: score(kind, ut), near - reach, near + reach, 6)  # type: ignore[misc]
            crossing = kind.at(min(ut, near, key=lambda ut: score(kind, ut)) + self._delay, kind.arrival_ut)
            if crossing and len(kinds) > 1:
                crossing = polished(crossing, self._score, (self._step, date_steps(*self._ends.bodies)[1]))
            if crossing and (least := self._score(crossing)) < math.inf:
                yield _Chance(least + wait_price, crossing)

    def _leaving(self, crossing: Crossing) -> tuple[State, list[Vec], float]:
        """The vessel at the burn, its velocity at the edge of each sphere on the way out, and any burn in a dive."""
        before = self._start.on_conic(crossing.departure_ut - self._delay)
        if self._voyage.way_out is None:
            return before, [crossing.leaving], 0
        dives = self._voyage.dive_delta_v is not None
        way = way_out(self._voyage.parking, before.ut + self._to_edge, crossing.leaving, dives=dives)
        return (before, [way.exit.velocity, crossing.leaving], way.dive_delta_v or 0) if way else (before, [], 0)

    def _score(self, crossing: Crossing) -> float:
        before, leavings, dive = self._leaving(crossing)
        if not leavings or before.ut < self._start.ut:
            return math.inf
        burn = ejection_burn(before, leavings[0])
        if not stays_up(before.pushed(burn)):
            return math.inf
        # A flyby that is planned on must be met as it was planned.
        astray = 0 if self._stop.entry_ut is None else (crossing.arriving - self._voyage.crossing.arriving).length
        return with_midcourse(crossing, burn.length + dive + astray + self._ends.arrive(crossing.arriving))

    def _waypoint(self, crossing: Crossing) -> State:
        if crossing.is_broken:
            return crossing.turning_point
        entry = landfall_of(crossing, self._stop).entry
        if self._is_far:
            entry = entry_before(entry.seen_from(crossing.destination))
        # The star's pull bends the course within the sphere, so the gate is set off from the crossing's own place.
        on_crossing = crossing.start.on_conic(entry.ut)
        aside = entry.position.across(crossing.arriving.unit)
        return State(on_crossing.body, entry.ut, on_crossing.position + aside, on_crossing.velocity)
