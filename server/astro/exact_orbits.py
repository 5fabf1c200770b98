"""The burns from one closed orbit to another whose plane and line of apsides are given."""

import math
from dataclasses import dataclass

from server.astro.bodies import Body
from server.astro.conics import State, first_within
from server.astro.kepler import Orbit, apsis_speed
from server.astro.plan import Plan, ready
from server.astro.refusal import impossible
from server.astro.shaping import match_plane
from server.astro.vector import NORTH, X_AXIS, Vec

# A plane is met within this angle, and a height within this share of itself or these metres.
PLANE_TOLERANCE = math.radians(0.3)
HEIGHT_SHARE, HEIGHT_METRES = 0.006, 250.0

# m/s that it is worth paying to turn the plane first, and so not to wait for a node of the wider orbit.
WORTH_TURNING_FIRST = 25.0

# Times a moon's sphere by which a transfer must clear it, and the laps that it may wait for that.
MOON_CLEARANCE = 1.3
MOST_LAPS = 40

# A turn and two burns will do. The rest mend what long burns have missed.
MOST_BURNS = 8


@dataclass(frozen=True)
class ExactOrbit:
    """The apsides are radii."""

    body: Body
    periapsis: float
    apoapsis: float
    normal: Vec
    to_periapsis: Vec | None  # None where the apsides may lie anywhere.

    @staticmethod
    def of(
        body: Body, periapsis: float, apoapsis: float, inclination: float, lan: float, argument: float | None
    ) -> "ExactOrbit":
        node = X_AXIS.turned(NORTH, lan)
        normal = NORTH.turned(node, inclination)
        return ExactOrbit(
            body, periapsis, apoapsis, normal, None if argument is None else node.turned(normal, argument)
        )

    @property
    def semi_latus(self) -> float:
        return 2 * self.periapsis * self.apoapsis / (self.periapsis + self.apoapsis)

    def is_met_by(self, orbit: Orbit) -> bool:
        return orbit.normal.angle_to(self.normal) <= PLANE_TOLERANCE and self.has_shape_of(orbit)

    def has_shape_of(self, orbit: Orbit) -> bool:
        """Three radii fix an ellipse: those at the two apsides, and one between."""
        low = self.low_side(orbit)
        wanted = (low, self.periapsis), (-low, self.apoapsis), (orbit.normal.cross(low), self.semi_latus)
        return all(self.is_at(orbit, direction, radius) for direction, radius in wanted)

    def low_side(self, orbit: Orbit) -> Vec:
        """Where the periapsis is to lie, in the plane of that orbit."""
        if self.to_periapsis is None:
            return orbit.to_periapsis
        nodes = self.normal.cross(orbit.normal)
        if nodes.length < 1e-9:
            return self.to_periapsis.across(orbit.normal).unit
        return self.to_periapsis.turned(nodes.unit, self.normal.angle_to(orbit.normal))

    def is_at(self, orbit: Orbit, direction: Vec, radius: float) -> bool:
        there = orbit.semi_latus / (1 + orbit.eccentricity * orbit.to_periapsis.dot(direction))
        return abs(there - radius) <= max(HEIGHT_METRES, HEIGHT_SHARE * (radius - self.body.radius))


def next_burn(state: State, wanted: ExactOrbit, earliest: float | None = None) -> Plan:
    """For an orbit that is not yet the wanted one. It needs no memory of the burns before."""
    start = ready(state, earliest)
    if start.body is not wanted.body or start.escape_ut < math.inf:
        raise impossible(f"The vessel is not in a closed orbit of {wanted.body}.", "Put a transfer step first.")
    orbit = start.orbit
    if orbit.normal.angle_to(wanted.normal) > PLANE_TOLERANCE:
        turn = match_plane(start, wanted.normal, start.ut)
        if wanted.has_shape_of(orbit) or turn.delta_v <= _turn_at_last(orbit, wanted) + WORTH_TURNING_FIRST:
            return turn
    low = wanted.low_side(orbit)
    if wanted.is_at(orbit, -low, wanted.apoapsis):
        return _level(start.on_conic(orbit.next_towards(-low, start.ut)), wanted.periapsis)
    first = orbit.next_towards(low, start.ut)
    transfers = (_level(start.on_conic(first + lap * orbit.period), wanted.apoapsis) for lap in range(MOST_LAPS))
    plan = next(filter(_clears_the_moons, transfers), None)
    if plan is None:
        raise impossible("A moon lies in the way of every transfer to that orbit.", "Wait some days, or go lower.")
    return plan


def burns_to(state: State, wanted: ExactOrbit) -> list[Plan]:
    """Each taken as an impulse."""
    plans: list[Plan] = []
    while not wanted.is_met_by(state.orbit) and len(plans) < MOST_BURNS:
        plans.append(next_burn(state, wanted))
        state = plans[-1].after
    return plans


def _turn_at_last(orbit: Orbit, wanted: ExactOrbit) -> float:
    """The m/s of the same turn, at the slower node of the wanted orbit."""
    eccentricity = (wanted.apoapsis - wanted.periapsis) / (wanted.apoapsis + wanted.periapsis)
    node_cosine = abs(wanted.normal.cross(orbit.normal).unit.dot(wanted.low_side(orbit)))
    level_speed = math.sqrt(orbit.mu / wanted.semi_latus) * (1 - eccentricity * node_cosine)
    return 2 * level_speed * math.sin(orbit.normal.angle_to(wanted.normal) / 2)


def _level(there: State, opposite: float) -> Plan:
    """Makes this place one apsis, with the other at that radius."""
    speed = apsis_speed(there.body.mu, there.position.length, opposite)
    return Plan.burn(there, there.orbit.normal.cross(there.position.unit) * speed - there.velocity)


def _clears_the_moons(transfer: Plan) -> bool:
    after = transfer.after
    end = after.ut + after.orbit.period / 2
    passes = (
        first_within(after.orbit, moon.orbit, MOON_CLEARANCE * moon.sphere, after.ut, end)
        for moon in after.body.satellites
    )
    return all(ut is None for ut in passes)
