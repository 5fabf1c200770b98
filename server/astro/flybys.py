"""Passing a body without stopping, and what the pass does for the next leg."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from server.astro.aiming import Aim, Arrival, arrival_patch
from server.astro.bodies import Body
from server.astro.conics import State, coast
from server.astro.correction import price
from server.astro.ejection import ejection_turn
from server.astro.lambert import lambert
from server.astro.numeric import Point, descend, root_near, spread
from server.astro.plan import Plan
from server.astro.shaping import cheapest_with_apsis
from server.astro.targeting import Climb, burn_to
from server.astro.vector import Vec, northmost
from server.astro.windows import usual_flight

# An assist passes this share of the body's radius above its low orbit, and within this share of its sphere.
PASS_ROOM = 0.05
WIDEST_PASS = 0.5

# m/s that a second of the way after a flyby is worth, and that a way round the parent from west to east is.
HASTE = 2e-5
PROGRADE_WORTH = 50.0

# Flight times from one moon to the next, as shares of the Hohmann transfer's.
HOP_SHARES = tuple(spread(0.15, 1.9, 30))

# The times of arrival that are tried for a flyby, as shares of the plain transfer's; and the angles of the burn.
FLIGHT_SHARES = (0.55, 0.65, 0.75, 0.87, 1.0, 1.2)
BURN_ANGLES = (0, 0.2, 0.4)


@dataclass(frozen=True)
class Onward:
    """The burn after a flyby, where it leaves the sphere."""

    plan: Plan
    entry: State  # To the next arrival's sphere; or just after the burn, if it is in that already.
    score: float


def lowest_pass(body: Body) -> float:
    return body.low_orbit + PASS_ROOM * body.radius


def deflection(body: Body, periapsis: float, speed: float) -> float:
    """The angle between the velocities at the two edges of the sphere."""
    return 2 * ejection_turn(body, periapsis, speed) - math.pi


def swing(body: Body, arriving: Vec, wanted: Vec, periapsis: float | None = None) -> tuple[Arrival, Vec]:
    """The flyby that throws a vessel nearest to that velocity, and the velocity that it gives."""
    speed, angle = arriving.length, arriving.angle_to(wanted)
    normal = arriving.cross(wanted).unit if arriving.cross(wanted).length else northmost(arriving.unit)
    if periapsis is None:
        periapsis = _periapsis_for(body, speed, angle)
    leaving = arriving.turned(normal, deflection(body, periapsis, speed))
    return Arrival(body, periapsis, apoapsis=math.inf, plane=normal), leaving


def swing_delta_v(body: Body, arriving: Vec, wanted: Vec, periapsis: float | None = None) -> float:
    """Of the burn that makes up for what that flyby does not do. It is quicker than to work the flyby out."""
    speed, other = arriving.length, wanted.length
    short = arriving.angle_to(wanted) - deflection(body, periapsis or lowest_pass(body), speed)
    short = short if periapsis else max(0.0, short)
    return math.sqrt(max(0.0, speed**2 + other**2 - 2 * speed * other * math.cos(short)))


def turned_pass(stop: Arrival, heading: Vec, angle: float) -> Arrival:
    """In the plane that is so far round the heading from the prograde one."""
    return replace(stop, plane=northmost(heading).turned(heading, angle), inclination=None, side=None)


def way_on(out: State, arrival: Arrival, duration: float | None = None) -> Onward | None:
    """From the edge of a sphere, down to the body that it is then at, or in that time to one of its moons."""
    if duration is not None:
        found = burn_to(Climb(out, []), Aim(arrival, out.ut + duration))
        if found is None:
            return None
        score = found[0].length + arrival.worth(found[1].velocity.length) + HASTE * duration
        return Onward(Plan.burn(out, found[0]), found[1], score)
    velocity = cheapest_with_apsis(out, arrival.periapsis, out.orbit.normal)
    if velocity is None:
        return None
    plan = Plan.burn(out, velocity - out.velocity)
    orbit = plan.after.orbit
    ut = orbit.next_periapsis(out.ut)
    if ut >= plan.after.escape_ut or orbit.periapsis < arrival.periapsis - 1000:
        return None
    score = plan.delta_v + arrival.worth(velocity.length, out.position.length) + HASTE * (ut - out.ut)
    return Onward(plan, plan.after, score + PROGRADE_WORTH * (orbit.normal.z < 0))


def hops(moon: Body, ut: float, arrival: Arrival) -> Iterator[tuple[float, Vec, float]]:
    """To another moon, with both as points: the flight time, the velocity that it takes, and its arrival's worth."""
    orbit, usual = moon.orbit, usual_flight(moon, arrival.body)
    start, moving = orbit.at(ut)
    for share in HOP_SHARES:
        end, target_moving = arrival.body.orbit.at(ut + share * usual)
        if found := lambert(orbit.mu, start, end, share * usual, orbit.normal):
            yield share * usual, found[0] - moving, arrival.worth((found[1] - target_moving).length)


def leads_on(stop: Arrival) -> bool:
    """Whether the flyby is of a moon, and the next arrival is at its planet or another moon of that."""
    planet, onward = stop.body.parent, stop.onward
    if planet is None or planet.parent is None or onward is None or onward.body is stop.body:
        return False
    return planet in (onward.body, onward.body.parent)


def aimed_onward(plan: Plan, stop: Arrival) -> Plan:
    """A plan for a flyby of a moon, with its last burn changed to leave the least for the next leg: a free return."""
    patch = arrival_patch(plan.after, stop.body)
    if not leads_on(stop) or patch is None or plan.after.body is stop.body:
        return plan
    search = _PassSearch(plan, stop, patch.start)
    found = sorted(descend(search.score, seed, search.steps[: len(seed)], 0.05, 150) for seed in search.seeds())
    return next(filter(None, (search.exact(point) for score, point in found if score < math.inf)), plan)


def timed_pass(after: State, body: Body) -> Arrival | None:
    """The flyby that a course makes, as one to be held to."""
    patch = arrival_patch(after, body)
    if patch is None:
        return None
    orbit = patch.orbit
    return Arrival(body, orbit.periapsis, apoapsis=math.inf, plane=orbit.normal, entry_ut=patch.start.ut)


def _periapsis_for(body: Body, speed: float, angle: float) -> float:
    low, high = lowest_pass(body), WIDEST_PASS * body.sphere
    if angle >= deflection(body, low, speed):
        return low
    if angle <= deflection(body, high, speed):
        return high

    def surplus(logarithm: float) -> float:
        return angle - deflection(body, min(high, math.exp(logarithm)), speed)

    return min(high, math.exp(root_near(surplus, math.log(low), 0.5, 1e-9) or math.log(low)))


class _PassSearch:
    """Over the time of the last burn, the time of the flyby, its plane, and any flight time to the next moon."""

    def __init__(self, plan: Plan, stop: Arrival, entry: State) -> None:
        assert stop.onward is not None
        self._plan, self._stop, self._entry, self._onward = plan, stop, entry, stop.onward
        node = plan.nodes[-1]
        self._course = plan.before if len(plan.nodes) == 1 else plan.nodes[0].applied_to(plan.before)
        self._course = next(patch.start for patch in coast(self._course, node.ut) if patch.end_ut >= node.ut)
        self._frame = next(body for body in stop.body.lineage if body in node.body.lineage)
        patches = plan.patches
        self._leavings = [each.orbit.at(each.end_ut)[1] for each in patches[: node.body.lineage.index(self._frame)]]
        self._flight = entry.ut - node.ut
        # From a parking orbit the place of the burn must follow the moon. On the way, the burn stays where it is.
        self._lap = self._course.orbit.period if self._course.orbit.period < self._flight / 2 else 0
        self._is_hop = self._onward.body is not stop.body.parent
        hop = usual_flight(stop.body, self._onward.body) if self._is_hop else 0
        self.steps = (self._lap / 100, min(self._flight, stop.body.orbit.period) / 50, 0.1, hop / 30)

    def seeds(self) -> list[Point]:
        """The best on each side of the moon."""
        month, ut = self._stop.body.orbit.period, self._plan.nodes[-1].ut
        shifts = [(share - 1) * min(self._flight, month / 2) for share in FLIGHT_SHARES]
        angles = BURN_ANGLES if self._lap else (0,)
        times = [
            (ut + self._lap * (each / month + a / math.tau), self._entry.ut + each) for each in shifts for a in angles
        ]
        sides = ([self._with_hop((*each, side)) for each in times] for side in (0, math.pi))
        return [min(points, key=self.score) for points in sides]

    def score(self, point: Point) -> float:
        found = self._flown(point)
        out = found[1].escaped() if found else None
        onward = way_on(out, self._onward, point[3] if self._is_hop else None) if out else None
        return found[0].length + onward.score if found and onward else math.inf

    def exact(self, point: Point) -> Plan | None:
        found, before = self._flown(point), self._course.on_conic(point[0])
        burn = self._aim(point).burn(before, found[0]) if found else None
        if burn is None:
            return None
        last = Plan.burn(before, burn)
        if price(last, self._stop) == math.inf:
            return None
        return (
            Plan([*self._plan.nodes[:-1], *last.nodes], last.after, self._plan.before) if self._plan.nodes[1:] else last
        )

    def _aim(self, point: Point) -> Aim:
        return Aim(turned_pass(self._stop, self._entry.velocity.unit, point[2]), point[1], is_timed=True)

    def _flown(self, point: Point) -> tuple[Vec, State] | None:
        if point[0] < self._plan.nodes[-1].ut - self._lap / 4 - 1e-3:
            return None
        return burn_to(Climb(self._course.on_conic(point[0]), self._leavings), self._aim(point))

    def _with_hop(self, point: Point) -> Point:
        found = self._flown(point) if self._is_hop else None
        out = found[1].escaped() if found else None
        if out is None:
            return (*point, 0) if self._is_hop else point
        leaving = out.seen_from(self._stop.body).velocity
        chances = hops(self._stop.body, out.ut, self._onward)
        return (*point, min(chances, key=lambda each: (each[1] - leaving).length + each[2], default=(0,))[0])
