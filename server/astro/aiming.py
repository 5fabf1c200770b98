"""Where a course is meant to end, how far it misses, and the burn that takes the miss away."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from server.astro.aerocapture import by_air_alone, part_powered
from server.astro.bodies import Body
from server.astro.conics import Patch, State, coast, first_within
from server.astro.kepler import apsis_speed
from server.astro.numeric import least_sampled, root_near
from server.astro.vector import AXES, NORTH, ZERO, Vec, inclined_normal, northmost

# m/s by which a burn is varied to learn its effect, and metres of miss that count as none.
PROBE = 1e-3
HIT = 2.0

# m/s worth spending to enter the air slower by 1 m/s: above escape speed, and besides above `HOT_ENTRY` times that.
FAST_ENTRY_WORTH = 0.1
HOT_ENTRY_WORTH = 0.4
HOT_ENTRY = 1.35

# A course is searched for its closest pass from where it comes within this many times the body's farthest distance.
NEAR_ORBIT = 1.5


@dataclass(frozen=True)
class Arrival:
    """A periapsis round a body, as a radius. With no inclination: prograde, and as low as comes cheaply."""

    body: Body
    periapsis: float
    inclination: float | None = None
    side: int | None = None  # Which of the two planes of that inclination; see `inclined_normal`.
    apoapsis: float | None = None  # That it is captured to. None for a circle, and infinite for a flyby.
    plane: Vec | None = None  # A normal to be as near as the approach allows, in place of an inclination.
    assists: bool = False  # The way to it may lead past other bodies.
    entry_ut: float | None = None  # When to enter the sphere, where that matters.
    onward: "Arrival | None" = None  # Where the journey goes from here.
    is_by_air: bool = False  # The air takes off most of its speed, on the way to a circle of that radius.

    def __post_init__(self) -> None:
        self.body.require_orbit_at(self.periapsis, may_enter_air=True)

    @property
    def is_entry(self) -> bool:
        return self.periapsis < self.body.safe_radius

    @property
    def is_flyby(self) -> bool:
        return self.apoapsis == math.inf

    def normal(self, heading: Vec, side: int = 1) -> Vec:
        """Of the plane that it arrives in, from that heading."""
        if self.plane is not None:
            return self.plane.across(heading).unit
        return inclined_normal(heading, self.inclination or 0, side)

    def in_plane(self, normal: Vec, heading: Vec) -> "Arrival":
        """In the nearest plane that an approach on that heading allows."""
        normal = normal.across(heading).unit
        inclination = normal.angle_to(NORTH)
        side = max((1, -1), key=lambda side: inclined_normal(heading, inclination, side).dot(normal))
        return replace(self, inclination=inclination, side=side)

    def periapsis_speed(self, speed: float, radius: float) -> float:
        return math.sqrt(max(0.0, speed * speed + 2 * self.body.mu * (1 / self.periapsis - 1 / radius)))

    def _fastest(self, speed: float, radius: float | None) -> float:
        return self.periapsis_speed(speed, radius or self.body.sphere)

    def capture_delta_v(self, speed: float, radius: float | None = None) -> float:
        """Given the speed at a radius (the sphere's edge). Air brakes for nothing."""
        if self.is_entry or self.is_flyby:
            return 0
        if self.is_by_air:
            return by_air_alone(self.body, self.periapsis, self._fastest(speed, radius), self.periapsis)
        captured = apsis_speed(self.body.mu, self.periapsis, self.apoapsis or self.periapsis)
        return abs(self.periapsis_speed(speed, radius or self.body.sphere) - captured)

    def worth(self, speed: float, radius: float | None = None) -> float:
        """What every search weighs an arrival by: the m/s of its capture, and those that a cooler entry is worth."""
        if self.is_by_air:  # The craft may not bear a deep pass, so no speed is taken to be free.
            return part_powered(self.body, self.periapsis, self._fastest(speed, radius), self.periapsis)
        capture = self.capture_delta_v(speed, radius)
        if not self.is_entry:
            return capture
        fastest, escape = (
            self.periapsis_speed(speed, radius or self.body.sphere),
            self.body.escape_speed(self.periapsis),
        )
        heat = FAST_ENTRY_WORTH * max(0, fastest - escape) + HOT_ENTRY_WORTH * max(0, fastest - HOT_ENTRY * escape)
        return capture + heat


def sides(arrival: Arrival) -> tuple[int, ...]:
    if arrival.side:
        return (arrival.side,)
    return (1, -1) if arrival.inclination and arrival.plane is None else (1,)


def arrival_patch(state: State, body: Body, clearance: float = 1) -> Patch | None:
    """The patch that holds the periapsis round a body, if the course gets there with no other encounter on the way.

    A clearance over 1 widens the spheres that are to be avoided, leaving room for a burn's error.
    """
    way_in = [each for each in body.lineage if each is body or each not in state.body.lineage]
    for patch in coast(state):
        orbit, start = patch.orbit, patch.start
        is_last = patch.body is body
        end = min(patch.end_ut, orbit.next_periapsis(start.ut)) if is_last else patch.end_ut
        if clearance > 1:
            for moon in patch.body.satellites:
                is_avoided = moon not in way_in and moon not in state.body.lineage
                if is_avoided and first_within(orbit, moon.orbit, moon.sphere * clearance, start.ut, end) is not None:
                    return None
        if is_last:
            return patch if end < patch.end_ut or patch.ending in ("atmosphere", "impact") else None
        if patch.ending == "encounter" and patch.next_body not in way_in:
            return None
        if orbit.lowest_between(start.ut, end) < min(patch.body.safe_radius, start.position.length - 1):
            return None
    return None


def lifted(state: State, body: Body | None) -> State | None:
    """Follows an escape up into the sphere of a body."""
    current: State | None = state
    while current and current.body is not body:
        current = current.escaped()
    return current


def closest_pass(state: State, body: Body) -> float | None:
    """Within a revolution, as if nothing were in the way."""
    cruise = lifted(state, body.parent)
    if cruise is None:
        return None
    orbit, other = cruise.orbit, body.orbit
    near, first = NEAR_ORBIT * max(other.apoapsis, orbit.periapsis), cruise.ut
    if cruise.position.length > near and (ut := orbit.next_at_radius(near, first, rising=False)) < cruise.escape_ut:
        first = ut
    last = min(cruise.escape_ut, cruise.ut + orbit.period, first + 3 * other.period)
    return least_sampled(lambda ut: (orbit.at(ut)[0] - other.at(ut)[0]).length, first, last, 120)


def approach(cruise: State, body: Body, near_ut: float) -> State | None:
    """In the body's frame: the entry to its sphere, or the closest pass outside it. The two meet without a jump."""
    orbit, other = cruise.orbit, body.orbit

    def past_entry(ut: float) -> float:
        (position, velocity), (there, moving) = orbit.at(ut), other.at(ut)
        apart = position - there
        along = apart.dot((velocity - moving).unit)
        return along + math.sqrt(max(0.0, body.sphere**2 - apart.dot(apart) + along * along))

    step = min(other.period / 200, max(near_ut - cruise.ut, 1) / 50)
    ut = root_near(past_entry, near_ut, step, 1e-4)
    return None if ut is None or ut < cruise.ut else cruise.on_conic(ut).seen_from(body)


@dataclass(frozen=True)
class Aim:
    """One way to an arrival. Its miss is in metres, and smooth in the burn."""

    arrival: Arrival
    near_ut: float
    side: int = 1
    is_timed: bool = False  # The sphere is to be entered at `near_ut` itself.

    def miss(self, state: State) -> Vec | None:
        body, periapsis = self.arrival.body, self.arrival.periapsis
        if body in state.body.lineage:
            home = lifted(state, body)
            return None if home is None else Vec(self._offset(home) - self._wanted(home), 0, 0)
        entry = self._entry(state, body)
        if entry is None:
            return None
        heading, speed = entry.velocity.unit, entry.velocity.length
        reach = min(periapsis * self.arrival.periapsis_speed(speed, body.sphere) / speed, 0.98 * body.sphere)
        error = entry.position - heading.cross(self.arrival.normal(heading, self.side)) * reach
        up = northmost(heading)
        late = (entry.ut - self.near_ut) * speed if self.is_timed else 0
        return Vec(error.dot(heading.cross(up)), error.dot(up), late)

    def burn(self, before: State, guess: Vec = ZERO) -> Vec | None:
        """The burn nearest the guess that hits."""
        delta_v, miss = _newton(lambda burn: self.miss(before.pushed(burn)), guess, AXES)
        return delta_v if miss <= HIT else None

    def burn_along(self, before: State, guess: Vec) -> Vec:
        """The best that a change of speed alone can do, for when the plane is better mended later."""
        return _newton(lambda burn: self.miss(before.pushed(burn)), guess, [(before.velocity + guess).unit])[0]

    def _entry(self, state: State, body: Body) -> State | None:
        """A far moon is approached through its planet's sphere."""
        parent = body.parent
        cruise = self._entry(state, parent) if parent and parent not in state.body.lineage else lifted(state, parent)
        return approach(cruise, body, self.near_ut) if cruise else None

    @staticmethod
    def _offset(state: State) -> float:
        return state.position.cross(state.velocity.unit).length

    def _wanted(self, state: State) -> float:
        speed = state.velocity.length
        return self.arrival.periapsis * self.arrival.periapsis_speed(speed, state.position.length) / speed


def _newton(miss_of: Callable[[Vec], Vec | None], burn: Vec, axes: Sequence[Vec]) -> tuple[Vec, float]:
    miss = miss_of(burn)
    if miss is None:
        return burn, math.inf
    for _ in range(25):
        if miss.length <= HIT:
            break
        probes = [miss_of(burn + axis * PROBE) for axis in axes]
        slopes = [(probe - miss) * (1 / PROBE) if probe else ZERO for probe in probes]
        step = (
            axes[0] * (-miss.dot(slopes[0].unit) / (slopes[0].length or 1))
            if len(axes) == 1
            else _least_step(slopes, miss)
        )
        for share in (1, 0.5, 0.2, 0.05, 0.01):
            trial = miss_of(burn + step * share)
            if trial and trial.length < miss.length * (1 - share / 1000):
                burn, miss = burn + step * share, trial
                break
        else:
            break
    return burn, miss.length


def _least_step(slopes: Sequence[Vec], miss: Vec) -> Vec:
    """The shortest step that cancels each part of the miss in turn without undoing the parts before."""
    step, used = ZERO, list[Vec]()
    for index, error in enumerate(miss):
        free = gradient = Vec(*(tuple(slope)[index] for slope in slopes))
        for direction in used:
            free = free.across(direction)
        if free.length > 1e-9 * gradient.length:
            step -= free.unit * ((error + gradient.dot(step)) / free.length)
            used.append(free.unit)
    return step
