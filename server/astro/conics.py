"""Patched conics: where a coasting vessel goes, from one sphere of influence to the next."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from server.astro.bodies import Body
from server.astro.kepler import Orbit
from server.astro.refusal import impossible
from server.astro.vector import NORTH, Vec

Ending = Literal["escape", "encounter", "atmosphere", "impact"]

MOST_PATCHES = 8
MOST_ENCOUNTER_STEPS = 20_000


@dataclass(frozen=True)
class State:
    body: Body
    ut: float
    position: Vec
    velocity: Vec

    @cached_property
    def orbit(self) -> Orbit:
        return Orbit(self.body.mu, self.position, self.velocity, self.ut)

    def on_conic(self, ut: float) -> "State":
        """As if nothing were in the way."""
        return State(self.body, ut, *self.orbit.at(ut))

    def pushed(self, delta_v: Vec) -> "State":
        return State(self.body, self.ut, self.position, self.velocity + delta_v)

    def seen_from(self, body: Body) -> "State":
        """The body is this one's parent, or one of its satellites."""
        if body is self.body.parent:
            position, velocity = self.body.orbit.at(self.ut)
            return State(body, self.ut, self.position + position, self.velocity + velocity)
        position, velocity = body.orbit.at(self.ut)
        return State(body, self.ut, self.position - position, self.velocity - velocity)

    @property
    def escape_ut(self) -> float:
        if self.position.length >= self.body.sphere and self.position.dot(self.velocity) > 0:
            return self.ut
        return self.orbit.next_at_radius(self.body.sphere, self.ut, rising=True)

    def escaped(self) -> "State | None":
        """In the parent's frame on leaving the sphere, as if nothing were in the way."""
        ut = self.escape_ut
        return self.on_conic(ut).seen_from(self.body.parent) if self.body.parent and ut < math.inf else None


@dataclass(frozen=True)
class Patch:
    start: State
    end_ut: float
    ending: Ending | None  # None where it was followed no further.
    next_body: Body | None = None

    @property
    def body(self) -> Body:
        return self.start.body

    @property
    def orbit(self) -> Orbit:
        return self.start.orbit


def parked(body: Body, radius: float, ut: float, normal: Vec = NORTH) -> State:
    """In a circular orbit, by default over the equator."""
    node = math.atan2(normal.x, -normal.y) if normal.x or normal.y else 0
    return State(body, ut, *Orbit.from_elements(body.mu, radius, 0, normal.angle_to(NORTH), node).at(ut))


def coast(state: State, until: float | None = None) -> Iterator[Patch]:
    """With no end given, a closed orbit is followed for one revolution."""
    for _ in range(MOST_PATCHES):
        patch = first_patch(state, until)
        yield patch
        if patch.next_body is None:
            return
        state = state.on_conic(patch.end_ut).seen_from(patch.next_body)


def advance(state: State, ut: float) -> State:
    *_, last = coast(state, ut)
    if last.ending:
        event = {"atmosphere": "enters the air of", "impact": "hits"}.get(last.ending, "cannot be followed past")
        raise impossible(
            f"The vessel {event} {last.body.name} in {last.end_ut - state.ut:.0f} s, before the burn.",
            "Burn earlier, or raise the periapsis first.",
        )
    return last.start.on_conic(ut)


def first_patch(state: State, until: float | None = None) -> Patch:
    body, orbit = state.body, state.orbit
    floor = body.radius + body.air_depth
    is_sinking = state.position.length <= floor and state.position.dot(state.velocity) <= 0
    down = state.ut if is_sinking else orbit.next_at_radius(floor, state.ut, rising=False)
    if orbit.apoapsis <= floor:
        down = min(down, orbit.next_apoapsis(state.ut))
    patch = Patch(state, state.escape_ut, "escape", body.parent)
    if down < patch.end_ut:
        patch = Patch(state, down, "atmosphere" if body.air_depth else "impact")
    if until is None and patch.end_ut == math.inf:
        longest = max((each.orbit.period for each in body.satellites), default=0)
        until = state.ut + (orbit.period if orbit.is_closed else longest)
    if until is not None and until <= patch.end_ut:
        patch = Patch(state, until, None)
    for satellite in body.satellites:
        ut = first_within(orbit, satellite.orbit, satellite.sphere, state.ut, patch.end_ut)
        if ut is not None:
            patch = Patch(state, ut, "encounter", satellite)
    return patch


def first_within(orbit: Orbit, other: Orbit, reach: float, start: float, end: float) -> float | None:
    """When two orbits first close to within reach. No step is longer than gravity could make the gap last."""
    low, high = max(other.periapsis - reach, other.periapsis / 10), other.apoapsis + reach
    if orbit.apoapsis < low or orbit.periapsis > high:
        return None
    pull = orbit.mu / max(low, orbit.periapsis) ** 2 + orbit.mu / other.periapsis**2
    ut = start
    for _ in range(MOST_ENCOUNTER_STEPS):
        if ut >= end:
            return None
        position, velocity = orbit.at(ut)
        if not low - 1 <= position.length <= high + 1:
            is_below = position.length < low
            ut = max(ut + 1e-3, orbit.next_at_radius(low if is_below else high, ut, rising=is_below))
            continue
        there, moving = other.at(ut)
        apart = position - there
        gap, rate = apart.length - reach, (velocity - moving).dot(apart.unit)
        if gap < 0.01 and rate < 0:
            return ut
        step = (rate + math.sqrt(rate * rate + 2 * pull * max(gap, 0.01))) / pull
        # Below the band the pull is stronger than was allowed for.
        ut = min(ut + step, orbit.next_periapsis(ut + 1) if orbit.periapsis < low else math.inf)
    raise impossible("The orbit crosses a moon's too many times to be followed that far.", "Plan for an earlier time.")
