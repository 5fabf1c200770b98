"""The burns by which a weak engine comes out on the course that one impulse would have given, and at its time."""

import math
from collections.abc import Sequence

from server.astro.aiming import lifted
from server.astro.bodies import Body
from server.astro.conics import State, coast
from server.astro.ends import declination
from server.astro.long_burns import (
    LongBurn,
    Split,
    Thrust,
    burn_along_path,
    lap_time,
    speeds_of_kicks,
    split_departure,
    way_out_of,
)
from server.astro.numeric import least_between
from server.astro.plan import Plan, fly
from server.astro.setting_out import ECCENTRIC
from server.astro.targeting import Climb, burn_through
from server.astro.vector import X_AXIS, Vec

# A burn on an ellipse is split only if it lies within this angle of the periapsis.
NEAR_PERIAPSIS = math.radians(50)

# A second node that comes within this share of the way is taken as part of the first.
EARLY_NODE = 0.2

# The last burn is moved by no more than this share of its length, or of a circle's lap, to point it.
LARGEST_SHIFT = 0.25

# m/s that the last kick may add beyond what was planned, to be on time.
SPARE_SPEED = 2.0

ROUNDS = 3


class SplitDeparture:
    def __init__(self, plan: Plan, split: Split) -> None:
        self.split = split
        self.due = plan.before.ut
        self._after = fly(plan.before, plan.nodes[:1])
        self._leavings = _leavings_of(self._after)
        self._waypoint = _waypoint_of(plan, len(self._leavings)) if self._leavings else None
        self._to_periapsis = self._place_of_kicks(plan.before) if split.kicks else plan.before.position.unit

    @staticmethod
    def of(plan: Plan, thrust: Thrust) -> "SplitDeparture | None":
        """None where the plan's first burn is best flown as it is."""
        before, after = plan.before, fly(plan.before, plan.nodes[:1])
        orbit, leavings = before.orbit, _leavings_of(after)
        is_askew = orbit.eccentricity > ECCENTRIC and before.position.angle_to(orbit.to_periapsis) > NEAR_PERIAPSIS
        if is_askew or not orbit.is_closed or before.body.parent is None:
            return None
        angle = declination(leavings[0], orbit.normal) if leavings else 0
        speeds = before.velocity.length, after.velocity.length
        split = split_departure(before.body, before.position.length, speeds, thrust, plan.nodes[0].delta_v, angle)
        return SplitDeparture(plan, split) if split else None

    @property
    def escapes(self) -> bool:
        return self._waypoint is not None

    def kick(self, state: State, left: int, earliest: float) -> Plan:
        """The next of so many. Each is sized so that the last lap ends when the departure is due."""
        there = state.on_conic(state.orbit.next_towards(self._to_periapsis, earliest))
        radius, speed = there.position.length, there.velocity.length

        def laps(top_speed: float) -> float:
            return sum(lap_time(state.body, radius, each) for each in speeds_of_kicks(speed, top_speed, left))

        # It is the size of the last ellipse that counts, and the kicks may be at another height than the node.
        planned = self._after.position.length
        fastest = math.sqrt(self.split.top_speed**2 + 2 * state.body.mu * (1 / radius - 1 / planned)) + SPARE_SPEED
        there = state.on_conic(state.orbit.next_towards(self._to_periapsis, max(earliest, self.due - laps(fastest))))
        top_speed = least_between(lambda each: abs(there.ut + laps(each) - self.due), min(speed, fastest), fastest)
        return Plan.burn(there, there.velocity.unit * ((top_speed - speed) / left))

    def turn(self, state: State, thrust: Thrust, earliest: float) -> Plan | None:
        """Opposite the last burn, into the plane that holds the way out. None if that place has gone by."""
        burn, leaving = self._aimed(state, thrust, earliest)
        bottom = state.on_conic(burn.start.ut + self._lead)
        up = -bottom.position.unit
        top = state.on_conic(state.orbit.next_towards(up, bottom.ut - state.orbit.period))
        if top.ut < earliest:
            return None
        normal = up.cross(leaving).unit
        normal *= math.copysign(1, normal.dot(state.orbit.normal))
        level = top.velocity.across(up)
        return Plan.burn(top, normal.cross(up) * level.length - level)

    def last_burn(self, state: State, thrust: Thrust, earliest: float) -> tuple[LongBurn, float]:
        """With the energy that it is to end on."""
        burn, leaving = self._aimed(state, thrust, earliest)
        return burn, _energy_at_edge(state.body, leaving)

    def make_good(self, before: State) -> Plan | None:
        """What the last burn has left undone, by one more there."""
        assert self._waypoint is not None
        climbed = self._after.body.lineage.index(before.body)
        burn = burn_through(Climb(before, self._leavings[climbed:]), self._waypoint)
        return Plan.burn(before, burn) if burn else None

    @property
    def _lead(self) -> float:
        """Seconds from ignition to the periapsis."""
        return -self.split.burn.start.ut if self.split.burn else 0

    def _place_of_kicks(self, before: State) -> Vec:
        """A long burn turns the course by another angle than an impulse, so its periapsis lies elsewhere."""
        ideal, normal = self.split.burn, before.orbit.normal
        if ideal is None or not self.escapes:
            return before.position.unit
        turn = X_AXIS.angle_about(ideal.end.orbit.normal, way_out_of(ideal))
        leaving, up = self._leavings[0], before.position.unit
        for _ in range(ROUNDS):
            level = leaving.unit.across(normal)
            angle = math.acos(max(-1.0, min(1.0, math.cos(turn) / max(level.length, 1e-9))))
            up = level.unit.turned(normal, -math.copysign(angle, turn))
            ahead = leaving.across(up).unit * math.copysign(1, turn)
            position, velocity = (up * each.x + ahead * each.y for each in (ideal.end.position, ideal.end.velocity))
            leaving = self._wanted(State(before.body, self.due + ideal.end.ut, position, velocity), leaving)
        return up

    def _aimed(self, state: State, thrust: Thrust, earliest: float) -> tuple[LongBurn, Vec]:
        """The last burn, moved until it points as nearly as its plane allows; and the way out that is wanted."""
        orbit, leaving = state.orbit, self._leavings[0]
        soonest = max(earliest + self._lead, self.due - orbit.period / 2)
        usual = orbit.next_towards(self._to_periapsis, soonest) - self._lead
        assert self.split.burn is not None
        length = self.split.burn.end.ut - self.split.burn.start.ut
        reach = LARGEST_SHIFT * length if orbit.eccentricity > ECCENTRIC else orbit.period / 2

        def burn_at(ut: float) -> LongBurn:
            return burn_along_path(state.on_conic(ut), _energy_at_edge(state.body, leaving), thrust, state.body.sphere)

        def error(ut: float) -> float:
            return abs(way_out_of(burn_at(ut)).angle_about(orbit.normal, leaving))

        burn = burn_at(usual)
        for _ in range(ROUNDS):
            middle = usual
            if orbit.eccentricity <= ECCENTRIC:  # On a circle, to wait only turns the way out.
                middle = burn.start.ut + way_out_of(burn).angle_about(orbit.normal, leaving) * orbit.period / math.tau
                middle += orbit.period * (middle < earliest)
                reach = orbit.period / 10
            burn = burn_at(least_between(error, max(earliest, middle - reach), middle + reach, 18))
            leaving = self._wanted(burn.end, leaving)
        return burn, leaving

    def _wanted(self, after: State, guess: Vec) -> Vec:
        """The velocity that leads on to the waypoint from where that course leaves its sphere."""
        out = after.escaped()
        assert self._waypoint is not None
        burn = burn_through(Climb(out, self._leavings[1:]), self._waypoint) if out else None
        return out.velocity + burn - after.body.orbit.at(out.ut)[1] if out and burn else guess


def _energy_at_edge(body: Body, leaving: Vec) -> float:
    return leaving.dot(leaving) / 2 - body.mu / body.sphere


def _leavings_of(after: State) -> Sequence[Vec]:
    """The velocity at the edge of each sphere that the course leaves."""
    leavings = []
    for patch in coast(after):
        if patch.ending != "escape":
            break
        leavings.append(patch.orbit.at(patch.end_ut)[1])
    return leavings


def _waypoint_of(plan: Plan, spheres: int) -> State:
    """A place far along the planned course, outside those spheres."""
    frame = plan.before.body.lineage[spheres]
    cruise = next(patch for patch in plan.patches if patch.body is frame)
    end = min(cruise.end_ut, cruise.orbit.next_periapsis(cruise.start.ut) if frame.parent else math.inf)
    first = lifted(fly(plan.before, plan.nodes[:1]), frame)
    assert first is not None
    turn_ut = plan.nodes[-1].ut
    if turn_ut > first.ut + EARLY_NODE * (end - first.ut):
        return first.on_conic(turn_ut)
    return cruise.start.on_conic(end if cruise.ending == "encounter" else (cruise.start.ut + end) / 2)
