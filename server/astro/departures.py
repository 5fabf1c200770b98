"""First guesses at the burn that starts a leg: the best one on each of several revolutions."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from server.astro.aiming import Arrival
from server.astro.conics import State, first_patch
from server.astro.ejection import ejection_burn
from server.astro.kepler import Orbit, apsis_speed, period_of
from server.astro.lambert import lambert
from server.astro.numeric import Point, descend, spread
from server.astro.plan import IMPATIENCE, node_axes
from server.astro.shaping import velocity_with_apsis
from server.astro.vector import ZERO, Vec
from server.astro.windows import Hohmann, mean_radius, next_window, synodic_period

PLACES_ON_A_REVOLUTION = 16

# The revolutions tried: from now, and either side of a window. A moon can stand in the way for a dozen or so.
FROM_NOW = (0, 1, 2, 3, 4, 6, 9, 13, 18, 24, 31, 40, 55, 80, 120, 180)
ROUND_A_WINDOW = (0, -1, 1, -3, 3, -7, 7, -13, 13, 24)

# A long ellipse is given this many laps at least, since each has only one good place for the burn.
LAPS_ON_AN_ELLIPSE = 3

# m/s worth spending to come home from a moon sooner by one of its months.
HOMESICKNESS = 40.0


@dataclass(frozen=True)
class Departure:
    estimate: float  # m/s for the whole leg, with the wait priced in.
    wait_price: float
    before: State
    delta_v: Vec
    arrival_ut: float


# The estimate and the burn, given when to leave and how long to fly.
Course = Callable[[float, float], tuple[float, Vec]]


def to_satellite(start: State, arrival: Arrival) -> Iterator[Departure]:
    orbit, target = start.orbit, arrival.body.orbit
    span = max(synodic_period(orbit, target), target.period) if orbit.is_closed else 0
    turns = [
        turn
        for turn in FROM_NOW
        if turn < (LAPS_ON_AN_ELLIPSE if orbit.eccentricity > 0.5 else 1)
        or (turn - 24 * (orbit.period < target.period / 30)) * orbit.period < span
    ]

    def course(is_broken: bool) -> Course:
        def evaluate(ut: float, duration: float) -> tuple[float, Vec]:
            price, change = _cruise(orbit, arrival, ut, duration, is_broken)
            return price + change.length, change

        return evaluate

    for first, last in revolutions(start, start.ut, turns):
        usual = period_of(orbit.mu, (orbit.at(first)[0].length + mean_radius(target)) / 2) / 2
        shares = (0.6, 0.95, 1.3) if orbit.eccentricity < 0.2 else (0.1, 0.3, 0.6, 0.95, 1.3, 1.7)
        durations = [usual * share for share in shares]
        if orbit.eccentricity > 0.5 and orbit.apoapsis < start.body.sphere:
            from_top = period_of(orbit.mu, (orbit.apoapsis + mean_radius(target)) / 2) / 2
            durations += [from_top * share for share in (0.5, 0.7, 0.9, 1.1, 1.3)]
        wait_price = IMPATIENCE * (first - start.ut) / orbit.period
        for is_broken in (False, True):
            yield from _best(start, course(is_broken), first, last, durations, wait_price)


def to_sibling(start: State, arrival: Arrival) -> Iterator[Departure]:
    """Between two moons of one planet."""
    orbit, origin = start.orbit, start.body
    radius = mean_radius(orbit) if start.escape_ut == math.inf else start.position.length
    window = next_window(origin, min(radius, 0.9 * origin.sphere), arrival, start.ut, orbit.normal)
    usual = Hohmann.between(origin.orbit.mu, mean_radius(origin.orbit), mean_radius(arrival.body.orbit))

    def course(is_broken: bool) -> Course:
        def evaluate(ut: float, duration: float) -> tuple[float, Vec]:
            price, leaving = _cruise(origin.orbit, arrival, ut, duration, is_broken)
            if price == math.inf:
                return price, ZERO
            before = start.on_conic(ut)
            burn = ejection_burn(before, leaving)
            return (price + burn.length if stays_up(before.pushed(burn)) else math.inf), burn

        return evaluate

    # A course that something ends must be left before then, window or no window.
    is_stable = first_patch(start, window.departure_ut + min(orbit.period, 1e9)).ending is None
    middle = max(start.ut, window.departure_ut - orbit.period / 2) if is_stable else start.ut
    for first, last in revolutions(start, middle, ROUND_A_WINDOW):
        wait_price = 0.1 * IMPATIENCE * abs(first - middle) / orbit.period
        yield from _best(start, course(False), first, last, [window.time_of_flight], wait_price)
        yield from _best(start, course(True), first, last, [usual.time_of_flight, window.time_of_flight], wait_price)


def to_parent(start: State, arrival: Arrival) -> Iterator[Departure]:
    moon = start.body.orbit

    def burn_of(point: Point) -> tuple[State, Vec]:
        before = start.on_conic(point[0])
        prograde, normal, radial = node_axes(before)
        return before, prograde * point[1] + normal * point[2] + radial * point[3]

    def cost(point: Point, first: float, last: float) -> float:
        """The burn, and what is still to be mended on leaving the sphere."""
        before, burn = burn_of(point)
        after = before.pushed(burn)
        # An orbit that only just leaves the sphere might not, after the burn's error.
        if not first <= point[0] <= last or after.orbit.apoapsis < 1.3 * start.body.sphere or not stays_up(after):
            return math.inf
        out = after.escaped()
        if out is None:
            return math.inf
        wanted = velocity_with_apsis(out, arrival.periapsis, out.orbit.normal, out.velocity.dot(out.position.unit))
        if wanted is None:
            return math.inf
        fall = out.pushed(wanted - out.velocity).orbit
        price = HOMESICKNESS * (fall.next_periapsis(out.ut) - before.ut) / moon.period
        price += arrival.worth(wanted.length, out.position.length)
        return burn.length + 1.2 * (wanted - out.velocity).length + price

    def guess(ut: float) -> Point:
        position, velocity = moon.at(ut)
        leaving = moon.normal.cross(position.unit) * apsis_speed(moon.mu, position.length, arrival.periapsis) - velocity
        speed = max(leaving.length, math.sqrt(start.body.mu / start.body.sphere))
        before = start.on_conic(ut)
        burn = ejection_burn(before, leaving.unit * speed)
        return [ut, *(burn.dot(axis) for axis in node_axes(before))]

    turns = [turn for turn in FROM_NOW if turn < 3 or turn * start.orbit.period < 0.6 * moon.period]
    for first, last in revolutions(start, start.ut, turns):

        def priced(point: Point, first: float = first, last: float = last) -> float:
            return cost(point, max(start.ut, first - (last - first) / 4), last)

        point = min(map(guess, spread(first, last, PLACES_ON_A_REVOLUTION)), key=priced)
        size = 0.03 * math.hypot(*point[1:])
        estimate, point = descend(priced, point, (-(last - first) / 40, size, size, size), 0.05, 120)
        if estimate < math.inf:
            wait_price = IMPATIENCE * (first - start.ut) / start.orbit.period
            yield Departure(estimate + wait_price, wait_price, *burn_of(point), math.inf)


def _cruise(origin: Orbit, arrival: Arrival, ut: float, duration: float, is_broken: bool) -> tuple[float, Vec]:
    """The price of all that follows the departure, and the change of velocity there.

    A broken course leaves in the origin's plane and turns on the way, which near 180° is far cheaper.
    """
    (start, moving), (end, target_moving) = origin.at(ut), arrival.body.orbit.at(ut + duration)
    aim = end.across(origin.normal).unit * end.length if is_broken else end
    found = lambert(origin.mu, start, aim, duration, origin.normal) if aim.length else None
    if found is None:
        return math.inf, ZERO
    first, last = found
    price = arrival.worth((last - target_moving).length)
    if is_broken:
        price += 1 + start.cross(first).length * (aim - end).length / end.length / math.sqrt(start.length * end.length)
    parent = arrival.body.parent
    if parent and start.dot(first) < 0 and start.length < 20 * parent.safe_radius:
        lowest = Orbit(origin.mu, start, first, ut).lowest_between(ut, ut + duration)
        price += max(0.0, min(parent.safe_radius + 2000, start.length) - lowest) / 10
    return price, first - moving


def stays_up(after: State) -> bool:
    return after.position.dot(after.velocity) >= 0 or after.orbit.periapsis >= min(
        after.body.safe_radius + 1000, after.position.length - 500
    )


def revolutions(start: State, origin_ut: float, turns: "tuple[int, ...] | list[int]") -> Iterator[tuple[float, float]]:
    """The spans of those revolutions that the vessel lives to fly."""
    if not start.orbit.is_closed:
        yield start.ut, first_patch(start).end_ut
        return
    period = start.orbit.period
    end = first_patch(start, origin_ut + (max(turns) + 1.1) * period).end_ut
    for turn in turns:
        first = origin_ut + turn * period
        if start.ut <= first < end:
            yield first, min(first + 1.1 * period, end)


def _best(
    start: State, course: Course, first: float, last: float, durations: list[float], wait_price: float
) -> Iterator[Departure]:
    def cost(point: Point) -> float:
        is_allowed = first <= point[0] <= last and min(durations) / 2 < point[1] < 1.4 * max(durations)
        return course(*point)[0] if is_allowed else math.inf

    times = spread(first, last, PLACES_ON_A_REVOLUTION)[:-1]
    if start.orbit.eccentricity > 0.2:  # Even times would skip the periapsis, where burns are cheapest.
        times += [start.orbit.next_at_anomaly(anomaly, first) for anomaly in spread(-2, 2, 9)]
    point = min(((ut, duration) for ut in times for duration in durations), key=cost)
    estimate, (ut, duration) = descend(cost, point, ((last - first) / 60, point[1] / 20), 0.1, 50)
    if estimate < math.inf:
        yield Departure(estimate + wait_price, wait_price, start.on_conic(ut), course(ut, duration)[1], ut + duration)
