"""When to leave one body for another that circles the same parent, from the bodies alone."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from server.astro.aiming import Arrival
from server.astro.bodies import Body
from server.astro.crossings import UNTILTED, Crossing, cross, polished
from server.astro.ends import Ends, Parking
from server.astro.kepler import Orbit, apsis_speed, period_of
from server.astro.refusal import impossible
from server.astro.vector import NORTH, Vec

# The grid: its dates in a synodic period, and its flight times as shares of the Hohmann transfer's.
DEPARTURES = 60
FLIGHT_SHARES = (0.42, 0.52, 0.62, 0.72, 0.81, 0.9, 0.98, 1.06, 1.15, 1.25, 1.37, 1.52, 1.72)
BROKEN_FLIGHT_SHARES = (0.65, 0.85, 1.05, 1.3)
SHORTEST_FLIGHT, LONGEST_FLIGHT = 0.2, 2.2

# A dip of the grid is followed to its bottom unless it is this many times the best that is known.
HOPELESS = 1.3

# Within this share of a synodic period, any cheaper window is waited for.
SEASON = 0.85

# A window that is this many times the one just gone is only its tail, and has no claim against the next.
TAIL = 1.015

# A later window must be cheaper by this share, and by this much more for each second of waiting.
LATER_SHARE = 0.04
LATER_RATE = 3e-9

# How far past a window a cheaper one is looked for: in seconds, and in synodic periods.
LONGEST_WAIT = 4e7
MOST_PERIODS = 8

# A window that is cheaper by less than this share is the same one, or no better.
SAME = 0.001

MOST_POSTPONEMENTS = 8
REMEMBERED_DATES = 768


@dataclass(frozen=True)
class Window:
    departure_ut: float
    time_of_flight: float
    departure_delta_v: float
    capture_delta_v: float
    leaving: Vec  # The velocity at the edge of the origin's sphere, in the origin's frame.
    arrival_speed: float = 0.0  # At the edge of the destination's.
    midcourse_delta_v: float = 0.0  # That turns the plane on the way.

    @property
    def total_delta_v(self) -> float:
        return self.departure_delta_v + self.midcourse_delta_v + self.capture_delta_v


@dataclass(frozen=True)
class Hohmann:
    """Between circles in one plane. The speeds are what must be gained or lost at each end."""

    time_of_flight: float
    leaving_speed: float
    arriving_speed: float
    phase_angle: float

    @staticmethod
    def between(mu: float, start: float, end: float) -> "Hohmann":
        time = period_of(mu, (start + end) / 2) / 2
        return Hohmann(
            time,
            abs(apsis_speed(mu, start, end) - math.sqrt(mu / start)),
            abs(apsis_speed(mu, end, start) - math.sqrt(mu / end)),
            math.remainder(math.pi - math.tau * time / period_of(mu, end), math.tau),
        )


def mean_radius(orbit: Orbit) -> float:
    return 1 / orbit.inverse_axis


def phase_angle(origin: Orbit, destination: Orbit, ut: float) -> float:
    """How far the destination leads, from -π to π."""
    return origin.at(ut)[0].angle_about(origin.normal, destination.at(ut)[0])


def synodic_period(one: Orbit, other: Orbit) -> float:
    """Capped, since two orbits of one period never change places."""
    way = 1 if one.normal.dot(other.normal) >= 0 else -1
    return 1 / max(abs(1 / one.period - way / other.period), 0.05 / min(one.period, other.period))


def usual_flight(origin: Body, destination: Body) -> float:
    return period_of(origin.orbit.mu, (mean_radius(origin.orbit) + mean_radius(destination.orbit)) / 2) / 2


def date_steps(origin: Body, destination: Body) -> tuple[float, float]:
    """The first moves of a search over the dates of leaving and of arriving."""
    usual = usual_flight(origin, destination)
    return min(synodic_period(origin.orbit, destination.orbit), 2 * usual) / DEPARTURES, usual / 25


def next_window(origin: Body, parking: float, arrival: Arrival, earliest: float, plane: Vec | None = NORTH) -> Window:
    """From a circular orbit of that radius and plane, with the capture counted in."""
    circle = Parking(origin, parking, plane)
    crossing = best_crossing(Ends(circle, arrival), earliest)
    speed = crossing.arriving.length
    return Window(
        crossing.departure_ut,
        crossing.arrival_ut - crossing.departure_ut,
        circle.delta_v(crossing.leaving),
        arrival.capture_delta_v(speed),
        crossing.leaving,
        speed,
        crossing.midcourse_delta_v,
    )


def best_crossing(ends: Ends, earliest: float) -> Crossing:
    """The first window that no later one is worth waiting for.

    That is judged from the window's own date, so a vessel that has waited for one finds it again, and leaves.
    """
    best = _cheapest(ends, earliest, earliest + SEASON * _synodic(ends), math.inf)
    for seed in _lowest_of(ends, _crossings_on(*ends.bodies, earliest)):
        if seed and (best is None or ends.score(seed) < HOPELESS * ends.score(best)):
            at_once = _polished(ends, seed, (0, date_steps(*ends.bodies)[1]))
            best = min(best or at_once, at_once, key=ends.score)
    if best is None:
        raise impossible(f"No course joins {ends.parking.body} and {ends.arrival.body}.", "Try another earliest_ut.")
    for _ in range(MOST_POSTPONEMENTS):
        later = _worth_waiting_for(ends, best)
        if later is None:
            break
        best = later
    return best


def _synodic(ends: Ends) -> float:
    return synodic_period(*(body.orbit for body in ends.bodies))


def _worth_waiting_for(ends: Ends, crossing: Crossing) -> Crossing | None:
    ut, score, synodic = crossing.departure_ut, ends.score(crossing), _synodic(ends)
    floor = _floor(ends)
    is_tail = score / TAIL > floor and _cheapest(ends, ut - synodic / 2, ut, score / TAIL) is not None
    wait = synodic if is_tail else SEASON * synodic
    later = _cheapest(ends, ut, ut + wait, score * (1 - SAME))
    while later is None and wait < min(LONGEST_WAIT, MOST_PERIODS * synodic):
        to_beat = score / (1 + LATER_SHARE + LATER_RATE * (wait + synodic / 4))
        if to_beat < floor:
            break
        later = _cheapest(ends, ut + wait, ut + wait + synodic / 2, to_beat)
        wait += synodic / 2
    return later


def _floor(ends: Ends) -> float:
    """What the best of all windows would take, if the orbits lay in one plane with their apsides in line."""
    home, away = (body.orbit for body in ends.bodies)

    def speed(orbit: Orbit, radius: float, other: float) -> float:
        return abs(apsis_speed(orbit.mu, radius, other) - math.sqrt(orbit.mu * orbit.semi_latus) / radius)

    pairs = ((start, end) for start in (home.periapsis, home.apoapsis) for end in (away.periapsis, away.apoapsis))
    return min(ends.least(speed(home, start, end), speed(away, end, start)) for start, end in pairs)


def _cheapest(ends: Ends, first: float, last: float, to_beat: float) -> Crossing | None:
    """Of the bottoms of basins that leave between those dates."""
    step = _synodic(ends) / DEPARTURES
    # A dip may lie some dates of the grid away from its bottom.
    indices = range(math.floor(first / step) - 3, math.ceil(last / step) + 4)
    best = None
    for score, index, kind in sorted(dip for each in indices for dip in _dips(ends, each)):
        if score > HOPELESS * to_beat:
            break
        for bottom in _bottoms(ends, index, kind):
            if first <= bottom.departure_ut <= last and ends.score(bottom) < to_beat:
                best, to_beat = bottom, ends.score(bottom)
    return best


def _dips(ends: Ends, index: int) -> Iterator[tuple[float, int, int]]:
    rows = zip(*(_lowest(ends, index + shift) for shift in (-1, 0, 1)), strict=True)
    for kind, (before, (score, _), after) in enumerate(rows):
        if score < math.inf and score <= min(before[0], after[0]):
            yield score, index, kind


@lru_cache(maxsize=REMEMBERED_DATES)
def _bottoms(ends: Ends, index: int, kind: int) -> Sequence[Crossing]:
    seed, steps = _lowest(ends, index)[kind][1], date_steps(*ends.bodies)
    assert seed is not None
    bottom = _polished(ends, seed, steps)
    # From node to node the basin is far thinner than the grid. A broken plane leads into it, with a turn of nothing.
    straight = cross(*ends.bodies, bottom.point[:2]) if bottom.is_broken else None
    return (bottom, _polished(ends, straight, (steps[0] / 10, steps[1] / 10))) if straight else (bottom,)


def _polished(ends: Ends, seed: Crossing, steps: tuple[float, float]) -> Crossing:
    usual = usual_flight(*ends.bodies)

    def score(crossing: Crossing) -> float:
        is_allowed = SHORTEST_FLIGHT < (crossing.arrival_ut - crossing.departure_ut) / usual < LONGEST_FLIGHT
        return ends.score(crossing) if is_allowed else math.inf

    return polished(seed, score, steps)


@lru_cache(maxsize=2 * REMEMBERED_DATES)
def _lowest(ends: Ends, index: int) -> Sequence[tuple[float, Crossing | None]]:
    crossings = _crossings_on(*ends.bodies, index * _synodic(ends) / DEPARTURES)
    return [(ends.score(each) if each else math.inf, each) for each in _lowest_of(ends, crossings)]


def _lowest_of(ends: Ends, crossings: Sequence[Crossing]) -> list[Crossing | None]:
    """Of each kind: the ridge at 180° parts the short ways round from the long, and a broken plane has no ridge."""
    short = [each for each in crossings if not each.is_broken and each.sweep < math.pi]
    long = [each for each in crossings if not each.is_broken and each.sweep >= math.pi]
    broken = [each for each in crossings if each.is_broken]
    return [min(kind, key=ends.score, default=None) for kind in (short, long, broken)]


@lru_cache(maxsize=REMEMBERED_DATES)
def _crossings_on(origin: Body, destination: Body, ut: float) -> Sequence[Crossing]:
    usual = usual_flight(origin, destination)
    points: list[tuple[float, ...]] = [(ut, ut + share * usual) for share in FLIGHT_SHARES]
    points += [(ut, ut + share * usual, *UNTILTED) for share in BROKEN_FLIGHT_SHARES]
    return [crossing for point in points if (crossing := cross(origin, destination, point))]
