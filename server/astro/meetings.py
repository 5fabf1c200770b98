"""Corrections that choose when to arrive, as well as where.

The time is what puts a far moon where the course touches its orbit, and it sets the speed of any arrival.
"""

import math
from collections.abc import Iterator, Sequence

from server.astro.aiming import Aim, Arrival, closest_pass, lifted, sides
from server.astro.conics import Patch, State, coast
from server.astro.moons import meeting_ut
from server.astro.numeric import Point, descend, spread
from server.astro.plan import Plan
from server.astro.plane_capture import usual_turn
from server.astro.targeting import Climb, burn_to

# Where along a patch a burn is tried. The early ones are close together, because speed falls quickly there.
SHARES = (0, 0.01, 0.04, 0.1, 0.2, 0.35, 0.5, 0.7, 0.85)

# Seconds after entering a sphere before a burn in it, so that the game agrees on which sphere it is.
SETTLING = 30.0

# The times of arrival that are tried at a moon: so many over these months on each side.
TIMES = 27
MONTHS = 1.1

# Months by which the best time is then moved, for a smaller burn or where another moon is in the way.
MONTH_SHIFTS = (0, 1, -1, 2, -2, 3, -3, 5, -5)

# m/s that it is worth to burn at the start of the way and not at its end, which leaves time to mend the error.
EARLY = 0.3

# m/s that a second's change to the time of arrival must save, since later steps were priced for that time.
KEEPING_TIME = 4e-5
LEEWAY = 0.03  # Of the time that is left, for which that is not counted.


def meetings(start: State, arrival: Arrival) -> Iterator[Plan]:
    """The best burn for each chance of arriving, the cheapest first. Nothing is checked to be out of the way."""
    patches = list(coast(start))
    for met in reversed([body for body in arrival.body.lineage[:2] if body not in start.body.lineage]):
        entered = next((index for index, patch in enumerate(patches) if met in patch.body.lineage), len(patches))
        outside = [patch for patch in patches[:entered] if met.parent in patch.body.lineage]
        cruise = next((patch.start for patch in outside if patch.body is met.parent), lifted(start, met.parent))
        near_ut = closest_pass(cruise, met) if cruise else None
        if outside and cruise and near_ut is not None:
            speed = cruise.on_conic(near_ut).seen_from(met).velocity.length
            is_far = met is not arrival.body
            natural = meeting_ut(arrival.body, near_ut, speed) if is_far else near_ut - met.sphere / speed
            yield from _Search(start, outside, arrival, arrival.entry_ut or natural).plans(cruise, is_far)


def burn_points(patch: Patch, start: State, end: float) -> list[State]:
    first = patch.start.ut + (0 if patch.start is start else SETTLING)
    last = min(end, patch.end_ut)
    return [patch.start.on_conic(first + share * (last - first)) for share in SHARES] if first < last else []


class _Search:
    """Over the time of the burn and the time of entering the arrival's sphere."""

    def __init__(self, start: State, patches: Sequence[Patch], arrival: Arrival, entry_ut: float) -> None:
        self._start, self._patches, self._arrival, self._entry_ut = start, patches, arrival, entry_ut
        self._frame = next(body for body in arrival.body.lineage if body in patches[0].body.lineage)
        self._leeway = LEEWAY * (entry_ut - start.ut)
        self._times = [each.ut for patch in patches for each in burn_points(patch, start, entry_ut)]

    def plans(self, cruise: State, is_far: bool) -> Iterator[Plan]:
        if not self._times:
            return
        if self._arrival.entry_ut is not None:
            for cost, ut in sorted((self._cost((ut, self._entry_ut)), ut) for ut in self._times)[:2]:
                if cost < math.inf:
                    yield from self._exact(ut, self._entry_ut)
            return
        left = self._entry_ut - self._start.ut
        if not is_far and cruise.orbit.is_closed:
            yield from self._near(self._entry_ut, left / 50)
            return
        month = self._arrival.body.orbit.period
        ut = self._best_time(self._entry_ut)
        entries = spread(self._entry_ut - MONTHS * month, self._entry_ut + MONTHS * month, TIMES)
        row = [(self._cost((ut, entry)), entry) for entry in entries]
        dips = sorted(each for index, each in enumerate(row) if each == min(row[max(0, index - 1) : index + 2]))
        chances = [entry for cost, entry in dips if cost < math.inf]
        if not chances:
            return
        # The grid is too coarse to tell the months apart, so the best place is found first, and then its month.
        step = min(month, left) / 40
        ut, best = self._settled(chances[0], step)[1]
        months = sorted((best + shift * month for shift in MONTH_SHIFTS), key=lambda entry: self._cost((ut, entry)))
        for entry in (*months, *chances[1:]):
            yield from self._near(entry, step / 4)

    def _near(self, entry_ut: float, step: float) -> Iterator[Plan]:
        cost, point = self._settled(entry_ut, step)
        if cost < math.inf:
            yield from self._exact(*point)

    def _settled(self, entry_ut: float, step: float) -> tuple[float, Point]:
        ut = self._best_time(entry_ut)
        later = min((each for each in self._times if each > ut), default=ut - step)
        return descend(self._cost, (ut, entry_ut), ((later - ut) / 2, step), 0.05, 40)

    def _best_time(self, entry_ut: float) -> float:
        return min(self._times, key=lambda ut: self._cost((ut, entry_ut)))

    def _before(self, ut: float) -> State | None:
        for patch in self._patches:
            if patch.start.ut + (0 if patch.start is self._start else SETTLING) <= ut < patch.end_ut - SETTLING:
                return patch.start.on_conic(ut)
        return None

    def _cost(self, point: Point) -> float:
        ut, entry_ut = point
        before = self._before(ut)
        climb = Climb.under_way(before, self._frame) if before else None
        found = burn_to(climb, Aim(self._arrival, entry_ut, sides(self._arrival)[0])) if climb else None
        if found is None:
            return math.inf
        lateness = (ut - self._start.ut) / (self._entry_ut - self._start.ut)
        shift = max(0.0, abs(entry_ut - self._entry_ut) - self._leeway)
        arriving = found[1].velocity
        at_arrival = self._arrival.worth(arriving.length) + usual_turn(self._arrival, arriving)
        return found[0].length + at_arrival + EARLY * lateness + KEEPING_TIME * shift

    def _exact(self, ut: float, entry_ut: float) -> Iterator[Plan]:
        before = self._before(ut)
        assert before is not None
        for side in sides(self._arrival):
            aim = Aim(self._arrival, entry_ut, side, is_timed=True)
            climb = Climb.under_way(before, self._frame)
            found = climb and burn_to(climb, aim)
            if found and (burn := aim.burn(before, found[0])):
                yield Plan.burn(before, burn)
