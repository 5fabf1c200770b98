"""Burns that are too long to be taken as impulses, and what splitting them saves.

As far as an orbit stays closed, it is raised or lowered by short kicks at its periapsis. The rest must be one burn,
which is flown along the path. That never lowers a periapsis on the way out, and it loses less than a fixed direction.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.kepler import apsis_speed, period_of
from server.astro.numeric import spread
from server.astro.vector import X_AXIS, Vec

# The acceleration at full throttle once so much Δv is spent. Zero when there is none left.
Thrust = Callable[[float], float]

# Radians of a circle that a burn lasts: a kick's, the least that may be worth splitting, and the most left whole.
KICK_ARC = 0.6
SHORT_ARC = 0.8
LONG_ARC = 1.3
MOST_KICKS = 24

# Past this share of a burn, Robbins's estimate of its loss no longer holds.
LARGEST_LOSS = 0.5

# m/s that a split must save, and besides for each kick.
WORTH_A_SPLIT = 25.0
WORTH_A_KICK = 3.0

# The last ellipse: in radii of its periapsis, as a share of the sphere and of the way to any moon's, and in months.
HIGHEST_TOP = 20.0
SHARE_OF_SPHERE = 0.6
SHARE_OF_ROOM = 0.9
SHARE_OF_MONTH = 0.25

# The shares of a long burn that may come before the periapsis.
LEADS = (0.12, 0.28, 0.44)

# A capture begins within this share of the sphere, which leaves time to trim its aim.
BRAKING_ROOM = 0.7

# Steps of the integration: the least in a burn, and the most that one moves, as a share of the radius.
STEPS = 12
LONGEST_STEP = 0.15
MOST_STEPS = 400


@dataclass(frozen=True)
class LongBurn:
    start: State
    end: State
    delta_v: float
    unmade: float  # m/s that it still lacked where it had to stop, at the edge of the sphere.


@dataclass(frozen=True)
class Split:
    """A way out from a periapsis. Taken backwards, it is a capture."""

    kicks: int
    top_speed: float  # At the periapsis, after the last kick.
    duration: float  # Of the laps between.
    burn: LongBurn | None  # From an ellipse in the equator whose periapsis is on the x axis, at time 0.
    delta_v: float


def energy_of(state: State) -> float:
    return state.velocity.dot(state.velocity) / 2 - state.body.mu / state.position.length


def arc_of(body: Body, radius: float, delta_v: float, thrust: Thrust) -> float:
    """How far round a circle of that radius the burn would last."""
    accelerations = [each for share in spread(0.05, 0.95, 10) if (each := thrust(share * delta_v))]
    return math.sqrt(body.mu / radius**3) * sum(delta_v / 10 / each for each in accelerations)


def robbins_loss(arc: float) -> float:
    """The share that a burn in one direction loses by lasting that arc."""
    return min(LARGEST_LOSS, arc**2 / 24)


def speeds_of_kicks(before: float, after: float, kicks: int) -> list[float]:
    return [before + (after - before) * (index + 1) / kicks for index in range(kicks)]


def lap_time(body: Body, radius: float, speed: float) -> float:
    return period_of(body.mu, 1 / (2 / radius - speed**2 / body.mu))


def burn_along_path(start: State, energy: float, thrust: Thrust, reach: float) -> LongBurn:
    """Prograde until that energy, or that radius, by Runge and Kutta's method in the orbit's plane."""
    mu, x = start.body.mu, start.position.unit
    y = start.orbit.normal.cross(x)
    position, velocity = complex(start.position.length), complex(start.velocity.dot(x), start.velocity.dot(y))
    ut, spent, acceleration = start.ut, 0.0, thrust(0)

    def lacking() -> float:
        return math.sqrt(max(0.0, 2 * (energy + mu / abs(position)))) - abs(velocity)

    def pull(place: complex, moving: complex) -> complex:
        return acceleration * moving / abs(moving) - mu * place / abs(place) ** 3

    piece = lacking() / STEPS
    for _ in range(MOST_STEPS):
        left = lacking()
        if left < 1e-3 or abs(position) >= reach or not acceleration:
            break
        # The last step out ends just past the reach.
        room = min(LONGEST_STEP * abs(position), 1.001 * reach - abs(position))
        gain = min(left, piece, acceleration * room / abs(velocity))
        acceleration = thrust(spent + gain / 2) or acceleration
        step = gain / acceleration
        first = pull(position, velocity)
        second = pull(position + velocity * step / 2, velocity + first * step / 2)
        third = pull(position + (velocity + first * step / 2) * step / 2, velocity + second * step / 2)
        fourth = pull(position + (velocity + second * step / 2) * step, velocity + third * step)
        position += (velocity + (first + second + third) * step / 6) * step
        velocity += (first + 2 * second + 2 * third + fourth) * step / 6
        ut, spent = ut + step, spent + gain
    end = State(start.body, ut, x * position.real + y * position.imag, x * velocity.real + y * velocity.imag)
    return LongBurn(start, end, spent, max(0.0, lacking()))


def split_departure(
    body: Body, radius: float, speeds: tuple[float, float], thrust: Thrust, impulse: float, declination: float = 0
) -> Split | None:
    """Of an impulse between those speeds at a periapsis. None where one burn does about as well.

    The way out may lie at an angle to the orbit's plane. That is turned at the top of the last ellipse.
    """
    return _Impulse(body, radius, *speeds, impulse, thrust, declination).split()


def split_capture(body: Body, radius: float, speeds: tuple[float, float], thrust: Thrust) -> Split | None:
    """From the first speed down to the second. Its `burn` is the capture with time reversed."""
    fast, slow = speeds

    def backwards(spent: float) -> float:
        return thrust(max(0.0, fast - slow - spent)) or thrust(0)

    return _Impulse(body, radius, slow, fast, fast - slow, backwards, is_capture=True).split()


def count_kicks(body: Body, radius: float, delta_v: float, thrust: Thrust) -> int:
    return min(MOST_KICKS, math.ceil(arc_of(body, radius, delta_v, thrust) / KICK_ARC))


@dataclass(frozen=True)
class _Impulse:
    body: Body
    radius: float
    before: float  # The speeds that it joins.
    after: float
    delta_v: float
    thrust: Thrust
    declination: float = 0.0
    is_capture: bool = False

    def split(self) -> Split | None:
        if self.after <= self.before or self.radius >= self._reach or not self.thrust(0):
            return None
        arc = arc_of(self.body, self.radius, self.delta_v, self.thrust)
        # Past a small body a fast course is nearly straight, and the burn may be longer than the sphere is wide.
        is_cramped = self._seconds(arc) * self.after / 2 > self._reach
        is_turning = self.delta_v - (self.after - self.before) > 2 * WORTH_A_SPLIT and not self._is_aimed_by_node
        if arc < SHORT_ARC and not is_cramped and not is_turning:
            return None
        split = self._in_parts()
        saving = self.delta_v * (1 + robbins_loss(arc)) - split.delta_v
        return split if arc > LONG_ARC or is_cramped or saving > WORTH_A_SPLIT + WORTH_A_KICK * split.kicks else None

    @property
    def _reach(self) -> float:
        return self.body.sphere * (BRAKING_ROOM if self.is_capture else 1)

    @property
    def _is_aimed_by_node(self) -> bool:
        """A departure that stays in the sphere ends with an ordinary burn."""
        return not self.is_capture and self.after < apsis_speed(self.body.mu, self.radius, min(self.body.sphere, 1e16))

    def _seconds(self, arc: float) -> float:
        return arc * math.sqrt(self.radius**3 / self.body.mu)

    def _top_speed(self) -> float:
        """One kick's worth at least is left for the last burn."""
        whole = self.after - self.before
        highest = apsis_speed(self.body.mu, self.radius, _highest_top(self.body, self.radius))
        speed = min(highest, self.after - whole / max(2, count_kicks(self.body, self.radius, whole, self.thrust)))
        return speed if speed > self.before + WORTH_A_SPLIT else self.before

    def _in_parts(self) -> Split:
        body, radius, top_speed = self.body, self.radius, self._top_speed()
        gained = top_speed - self.before
        kicks = count_kicks(body, radius, gained, self.thrust)
        raising = gained * (1 + robbins_loss(arc_of(body, radius, gained, self.thrust) / max(1, kicks)))
        duration = sum(lap_time(body, radius, speed) for speed in speeds_of_kicks(self.before, top_speed, kicks))

        def onward(spent: float) -> float:
            return self.thrust(raising + spent) or self.thrust(0)

        arc = arc_of(body, radius, self.after - top_speed, onward)
        if self._is_aimed_by_node:
            last = (self.delta_v - gained) * (1 + robbins_loss(arc))
            return Split(kicks, top_speed, duration, None, raising + last)
        bottom = State(body, 0, X_AXIS * radius, Vec(0, top_speed, 0))
        energy = self.after**2 / 2 - body.mu / radius
        leads = (min(share * self._seconds(arc), bottom.orbit.period / 4) for share in LEADS)
        burns = (burn_along_path(bottom.on_conic(-lead), energy, onward, self._reach) for lead in leads)
        burn = min(burns, key=lambda each: each.delta_v + each.unmade)
        turning = _turn_at_top(bottom, burn, self.declination)
        return Split(kicks, top_speed, duration, burn, raising + turning + burn.delta_v + burn.unmade)


def _highest_top(body: Body, radius: float) -> float:
    limits = [HIGHEST_TOP * radius, SHARE_OF_SPHERE * body.sphere]
    limits += [
        SHARE_OF_ROOM * (moon.orbit.periapsis - moon.sphere) for moon in body.satellites if moon.orbit.apoapsis > radius
    ]
    if body.parent:
        limits.append(2 * math.pow(body.mu * (SHARE_OF_MONTH * body.orbit.period / math.tau) ** 2, 1 / 3) - radius)
    return max(radius, min(limits))


def _turn_at_top(bottom: State, burn: LongBurn, declination: float) -> float:
    """The plane hinges about the line of apsides, until it holds the way out."""
    if not declination:
        return 0
    way_out = way_out_of(burn)
    sideways = abs(way_out.unit.y)
    tilt = math.asin(min(1.0, abs(math.sin(declination)) / max(sideways, 1e-9)))
    # What no tilt reaches is left for a correction outside the sphere.
    beyond = max(0.0, abs(declination) - math.asin(min(1.0, sideways))) * way_out.length
    return 2 * bottom.velocity.length * bottom.position.length / bottom.orbit.apoapsis * math.sin(tilt / 2) + beyond


def way_out_of(burn: LongBurn) -> Vec:
    """The velocity at the edge of the sphere, if it comes there."""
    end = burn.end
    return end.on_conic(end.escape_ut).velocity if end.escape_ut < math.inf else end.velocity
