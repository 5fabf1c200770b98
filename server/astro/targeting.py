"""Burns that lead to a place at a time, through the spheres between.

Each conic is solved in closed form, and the places where they join are then moved until they agree.
"""

import math
from collections.abc import Callable, Sequence

from server.astro.aiming import Aim, Arrival
from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.ejection import ejection_burn
from server.astro.kepler import Orbit
from server.astro.lambert import lambert
from server.astro.vector import X_AXIS, ZERO, Vec

MOST_ROUNDS = 20
ROUNDS_AT_A_MOON = 3

# m/s by which a burn still moves when it counts as found.
SETTLED = 0.01

# Under this sine of the angle to be flown, a burn has too little hold on the plane to be worth spending on it.
RIDGE = 0.25

# A course passes within this share of a sphere's radius, however slow it is.
WIDEST_PASS = 0.98


class Climb:
    """The way up from a burn, out through one sphere after another."""

    def __init__(self, before: State, leavings: Sequence[Vec]) -> None:
        """`leavings` guess the velocity at the edge of each sphere."""
        self._before = before
        self._leavings = list(leavings)
        self._inside: list[State] = []

    @staticmethod
    def under_way(before: State, frame: Body | None) -> "Climb | None":
        """Of a course that leads up to that body's sphere already."""
        state, leavings = before, []
        while state.body is not frame:
            above = state.escaped()
            if above is None:
                return None
            leavings.append(above.velocity - state.body.orbit.at(above.ut)[1])
            state = above
        return Climb(before, leavings)

    def top(self) -> State | None:
        """Where it comes out of the last sphere."""
        state = self._before
        self._inside = []
        for leaving in self._leavings:
            self._inside.append(state.pushed(ejection_burn(state, leaving)))
            above = self._inside[-1].escaped()
            if above is None:
                return None
            state = above
        return state

    def steer(self, top: State, velocity: Vec) -> Vec:
        """The burn that gives that velocity at the top."""
        exit_ut = top.ut
        for level, state in reversed(list(enumerate(self._inside))):
            self._leavings[level] = velocity - state.body.orbit.at(exit_ut)[1]
            velocity, exit_ut = state.velocity + ejection_burn(state, self._leavings[level]), state.ut
        return velocity - self._before.velocity


def burn_through(climb: Climb, waypoint: State) -> Vec | None:
    """To the waypoint's place at its time. Near 180° it keeps the waypoint's plane, and leaves the rest for later."""
    burn: Vec | None = None
    plane = waypoint.orbit.normal
    is_on_ridge = None
    for _ in range(MOST_ROUNDS):
        top = climb.top()
        if top is None:
            return None
        up, end = top.position.unit, waypoint.position
        if is_on_ridge is None:
            is_on_ridge = up.cross(end.unit).length < RIDGE
        if is_on_ridge:
            end = end.across(plane.across(up).unit)
        found = lambert(top.body.mu, top.position, end, waypoint.ut - top.ut, plane)
        if found is None:
            return None
        last, burn = burn, climb.steer(top, found[0])
        if last is not None and (burn - last).length < SETTLED:
            break
    return burn


def burn_to(climb: Climb, aim: Aim, laps: int = 0) -> tuple[Vec, State] | None:
    """Into the arrival's sphere at the aim's time, and the state there. It may be a moon of the body that is met."""
    arrival, top = aim.arrival, climb.top()
    if top is None:
        return None
    met = next(body for body in arrival.body.lineage if body.parent is top.body)
    arriving = top.orbit.at(aim.near_ut)[1] - met.orbit.at(aim.near_ut)[1]
    plane, burn = top.orbit.normal, None
    ut, offset = _gate(aim, met, arriving)[:2]
    for _ in range(MOST_ROUNDS):
        there, moving = met.orbit.at(ut)
        found = _nearest_conic(top, there + offset, ut, plane, laps)
        if found is None:
            return None
        arriving = found[1] - moving
        last, burn = burn, climb.steer(top, found[0])
        new_ut, new_offset, entry = _gate(aim, met, arriving)
        if last is not None and (burn - last).length < SETTLED:
            return burn, entry
        # To move the gate turns the course, which moves the gate back: by more, the nearer the burn is.
        share = (ut - top.ut) / (ut - top.ut + met.sphere / arriving.length)
        ut, offset = ut + (new_ut - ut) * share, offset + (new_offset - offset) * share
        top = climb.top()
        if top is None:
            return None
    return None


def edge(arrival: Arrival, velocity: Vec, side: int = 1, way: int = -1) -> Vec:
    """Where a course with that periapsis and that velocity enters the sphere (`way` -1), or leaves it (1)."""
    sphere, speed, heading = arrival.body.sphere, velocity.length or 1e-9, velocity.unit
    reach = min(arrival.periapsis * arrival.periapsis_speed(speed, sphere) / speed, WIDEST_PASS * sphere)
    return heading.cross(arrival.normal(heading, side)) * reach + heading * (way * math.sqrt(sphere**2 - reach**2))


def time_in_sphere(body: Body, periapsis: float, speed: float) -> float:
    """Between the edge, where it has that speed, and the periapsis."""
    fastest = math.sqrt(speed**2 + 2 * body.mu * (1 / periapsis - 1 / body.sphere))
    orbit = Orbit(body.mu, X_AXIS * periapsis, Vec(0, fastest, 0), 0)
    return min(orbit.next_at_radius(body.sphere, 0, rising=True), orbit.period / 2)


def at_moon(
    arrival: Arrival, ut: float, way: int, velocity_at: Callable[[State], Vec | None], side: int = 1
) -> State | None:
    """On the edge of a moon's sphere, in its frame: coming in (`way` -1), or going out (1).

    `velocity_at` gives the course round the planet that passes through a place. The state there moves with the moon.
    """
    moon, planet = arrival.body, arrival.body.parent
    assert planet is not None
    position, moving = moon.orbit.at(ut)
    found, offset = None, ZERO
    for _ in range(ROUNDS_AT_A_MOON):
        velocity = velocity_at(State(planet, ut, position + offset, moving))
        if velocity is None:
            return None
        found = State(moon, ut, offset, velocity - moving)
        offset = edge(arrival, found.velocity, side, way)
    return found


def straight_in(arrival: Arrival, ut: float, arriving: Vec, side: int = 1) -> State:
    """Into a moon's sphere at that time, on a course that entered its planet's with that velocity."""

    def velocity_at(place: State) -> Vec:
        return place.velocity - ejection_burn(_reversed(place), -arriving)

    entry = at_moon(arrival, ut, -1, velocity_at, side)
    assert entry is not None
    return entry


def entry_before(inbound: State) -> State:
    """Where a course came into the sphere that it is in."""
    backwards = _reversed(inbound)
    ut = min(backwards.escape_ut, backwards.orbit.next_apoapsis(inbound.ut))
    position, velocity = backwards.orbit.at(ut)
    return State(inbound.body, 2 * inbound.ut - ut, position, -velocity)


def _reversed(state: State) -> State:
    return State(state.body, state.ut, state.position, -state.velocity)


def _gate(aim: Aim, met: Body, arriving: Vec) -> tuple[float, Vec, State]:
    """When and where to enter the sphere of the body that is met, and the entry to the arrival's own."""
    if met is aim.arrival.body:
        entry = State(met, aim.near_ut, edge(aim.arrival, arriving, aim.side), arriving)
        return entry.ut, entry.position, entry
    entry = straight_in(aim.arrival, aim.near_ut, arriving, aim.side)
    outer = entry_before(entry.seen_from(met))
    return outer.ut, outer.position, entry


def _nearest_conic(start: State, end: Vec, ut: float, plane: Vec, laps: int) -> tuple[Vec, Vec] | None:
    branches = (1, -1) if laps else (1,)
    found = (lambert(start.body.mu, start.position, end, ut - start.ut, plane, laps, each) for each in branches)
    return min(filter(None, found), key=lambda conic: (conic[0] - start.velocity).length, default=None)
