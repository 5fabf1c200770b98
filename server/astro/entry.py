"""The ways from a course into a body's air: as it is, slowed or steepened, by a low orbit, or in shallow passes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.kepler import apsis_speed
from server.astro.numeric import spread
from server.astro.plan import LEAD, Plan
from server.astro.refusal import RefusalError
from server.astro.shaping import set_periapsis
from server.astro.vector import NORTH, X_AXIS

# Seconds from the end of the burn to the air: time to trim the course, drop the stage and turn round.
CLEARANCE = 300.0

# m/s kept for that trim, and the least that is worth a burn.
RESERVE = 30.0

# The share of a braking burn that slows the vessel. The rest turns its path, to keep the periapsis.
BRAKING_SHARE = 0.95

# Times the speed at which the burn's place would be the apoapsis. It is braked no further, so that it still falls.
SLOWEST_FALL = 1.05

# m/s between the speeds that it may be braked to, and the most of them.
SPEED_STEP = 40.0
MOST_SPEEDS = 40

# Periapses to try, as shares of the depth of the air. Those above the usual one come first, and each takes more passes.
LEVEL_STEP = 0.02
LOWEST_LEVEL = 0.1
HIGHEST_LEVEL = 0.92

# Of the depth of the air: a periapsis that is as near as this to the one wanted is left as it is.
ON_AIM = 0.01

# The way by a low orbit needs this many times its impulses, and this share of the orbital speed to come down.
LOW_ORBIT_LOSSES = 1.1
DEORBIT_SHARE = 0.03

# A deorbit burn may be made longer in steps of this share of the speed, and in so many of them.
STEEPER_STEP = 0.04
MOST_STEEPER = 22


@dataclass(frozen=True)
class Way:
    course: State  # Once its burns are done.
    delta_v: float = 0.0
    periapsis: float | None = None  # That it first aims for.
    speed: float | None = None  # At the top of the air, that it then brakes to.
    is_by_low_orbit: bool = False
    may_deorbit: bool = False  # Guidance chooses its own periapsis, if this one would not bring it down.
    is_guided: bool = False  # Guidance makes the burn to its periapsis, at the time that its place calls for.


@dataclass(frozen=True)
class Approach:
    """A vessel that is to come down through the air of the body that it is at."""

    course: State
    delta_v: float  # That it can spend on this.
    burn_time: Callable[[float], float]
    periapsis: float | None = None  # To aim for unless it is too hot. None leaves that to guidance.
    is_periapsis_fixed: bool = False
    may_steepen: bool = False  # From a lasting orbit, it may burn off much of its speed and fall steeply.
    is_placed: bool = False  # It is to come down at a place, which only guidance's own burn can aim for.

    def plain_way(self) -> Way:
        as_it_is = Way(self.course, may_deorbit=self.delta_v > 0)
        return as_it_is if self.periapsis is None else self._aimed_at(self.periapsis) or as_it_is

    def other_ways(self) -> Iterator[list[Way]]:
        """By kind, and within a kind, from the simplest to the most trouble."""
        is_lasting = time_to_air(self.course) == math.inf and self.course.orbit.is_closed
        if is_lasting and self.is_placed:
            yield self._steeper_ways()
            return
        yield self._braked_ways(self.plain_way())
        if not self.is_periapsis_fixed:
            yield self._by_low_orbit()
            aimed = filter(None, map(self._aimed_at, self._levels()))
            yield [self._braked(way, 0) or way for way in (*aimed, Way(self.course))]
        if is_lasting and self.may_steepen:
            yield self._steeper_ways()

    def _steeper_ways(self) -> list[Way]:
        top = self.course.on_conic(self.course.orbit.next_apoapsis(self.course.ut))
        cuts = (top.velocity * (STEEPER_STEP * step) for step in range(1, MOST_STEEPER + 1))
        courses = ((top.pushed(-cut), cut.length) for cut in cuts if cut.length < self.delta_v - RESERVE)
        # Half of the burn comes after its node, and must end above the air.
        in_time = ((course, cut) for course, cut in courses if self.burn_time(cut) / 2 < time_to_air(course))
        return [Way(course, cut, course.orbit.periapsis, is_guided=True) for course, cut in in_time]

    def _levels(self) -> list[float]:
        body = self.course.body
        count = round((HIGHEST_LEVEL - LOWEST_LEVEL) / LEVEL_STEP) + 1
        levels = [body.radius + share * body.air_depth for share in spread(LOWEST_LEVEL, HIGHEST_LEVEL, count)]
        clear = [level for level in levels if level > body.radius + body.highest_terrain]
        usual = self.periapsis or body.radius
        return sorted(clear, key=lambda level: (level < usual, abs(level - usual)))

    def _aimed_at(self, periapsis: float) -> Way | None:
        course = self.course
        if abs(course.orbit.periapsis - periapsis) < ON_AIM * course.body.air_depth:
            return Way(course, periapsis=periapsis)
        plan = aiming(course, periapsis)
        return Way(plan.after, plan.delta_v, periapsis) if plan and plan.delta_v < self.delta_v else None

    def _braked(self, way: Way, speed: float) -> Way | None:
        plan = braking(way.course, speed, self.delta_v - way.delta_v, self.burn_time)
        if plan is None:
            return None
        return replace(way, course=plan.after, delta_v=way.delta_v + plan.delta_v, speed=entry_speed(plan.after))

    def _braked_ways(self, way: Way) -> list[Way]:
        slowest = self._braked(way, 0)
        if slowest is None:
            return []
        fast, slow = entry_speed(way.course), entry_speed(slowest.course)
        count = min(MOST_SPEEDS, math.ceil((fast - slow) / SPEED_STEP))
        between = (self._braked(way, fast + (slow - fast) * index / count) for index in range(1, count))
        return [*filter(None, between), slowest]

    def _by_low_orbit(self) -> list[Way]:
        body = self.course.body
        plan = aiming(self.course, body.low_orbit)
        if plan is None:
            return []
        orbit = plan.after.orbit
        circular = math.sqrt(body.mu / body.low_orbit)
        delta_v = plan.delta_v + periapsis_speed(plan.after) - circular + DEORBIT_SHARE * circular
        if LOW_ORBIT_LOSSES * delta_v > self.delta_v:
            return []
        up = orbit.to_periapsis
        circle = State(body, plan.after.ut, up * body.low_orbit, orbit.normal.cross(up) * circular)
        return [Way(circle, delta_v, body.low_orbit, is_by_low_orbit=True, may_deorbit=True)]


def periapsis_speed(course: State) -> float:
    """As if there were no air."""
    return math.sqrt(course.body.mu * course.orbit.semi_latus) / course.orbit.periapsis


def entry_speed(course: State) -> float:
    """At the top of the air."""
    body = course.body
    return math.sqrt(max(0.0, body.mu * (2 / (body.radius + body.air_depth) - course.orbit.inverse_axis)))


def time_to_air(course: State) -> float:
    """Infinite for a course that does not dip into it."""
    top = course.body.radius + course.body.air_depth
    if course.position.length <= top:
        return 0.0
    return course.orbit.next_at_radius(top, course.ut, rising=False) - course.ut


def usual_course(body: Body, periapsis: float, speed: float, inclination: float, ut: float) -> State:
    """One that meets the air at that speed, from about as far out as it has come."""
    top = body.radius + body.air_depth
    fastest = math.sqrt(speed**2 + 2 * body.mu * (1 / periapsis - 1 / top))
    heading = NORTH.cross(X_AXIS).turned(X_AXIS, inclination)
    lowest = State(body, 0, X_AXIS * periapsis, heading * fastest)
    far = top + 0.9 * (min(lowest.orbit.apoapsis, body.sphere) - top)
    start = lowest.on_conic(-lowest.orbit.next_at_radius(far, 0, rising=True))
    return replace(start, ut=ut)


def aiming(course: State, periapsis: float) -> Plan | None:
    """At the apoapsis if that is still to come. None where it is too late."""
    if time_to_air(course) < CLEARANCE:
        return None
    try:
        return set_periapsis(course, periapsis)
    except RefusalError:
        return None


def braking(course: State, speed: float, available: float, burn_time: Callable[[float], float]) -> Plan | None:
    """Towards that speed at the top of the air, as far as the fuel and the time allow, keeping the periapsis.

    None if no burn is worth making.
    """
    body, orbit = course.body, course.orbit
    wait = time_to_air(course)
    if not 0 < wait < math.inf:
        return None
    top, entry_ut = body.radius + body.air_depth, course.ut + wait
    slowest = body.escape_speed(top) / math.sqrt(2)
    half_burn = burn_time(max(0.0, min(available, entry_speed(course) - max(speed, slowest)))) / 2
    before = course.on_conic(max(entry_ut - CLEARANCE - half_burn, course.ut + LEAD + half_burn))
    radius, up = before.position.length, before.position.unit
    if before.ut + half_burn > entry_ut - LEAD or before.velocity.dot(up) >= 0:
        return None
    kept = max(
        math.sqrt(max(0.0, speed**2 + 2 * body.mu * (1 / radius - 1 / top))),
        before.velocity.length - BRAKING_SHARE * (available - RESERVE),
        SLOWEST_FALL * apsis_speed(body.mu, radius, orbit.periapsis),
    )
    if kept > before.velocity.length - RESERVE:
        return None

    def slowed_to(kept: float) -> Plan:
        at_periapsis = math.sqrt(kept**2 + 2 * body.mu * (1 / orbit.periapsis - 1 / radius))
        across = at_periapsis * orbit.periapsis / radius
        after = before.velocity.across(up).unit * across - up * math.sqrt(kept**2 - across**2)
        return Plan.burn(before, after - before.velocity)

    plan = slowed_to(kept)
    while plan.delta_v > available - RESERVE / 2:  # A deep cut turns the path by more than its share.
        kept += (before.velocity.length - kept) * (1 - BRAKING_SHARE)
        plan = slowed_to(kept)
    return plan
