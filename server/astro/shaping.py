"""Single burns that change the size, shape or plane of an orbit."""

import math
from typing import Literal

from server.astro.bodies import Body
from server.astro.conics import Patch, State, advance, coast, first_patch
from server.astro.kepler import period_of
from server.astro.numeric import least_sampled
from server.astro.plan import Plan, ready
from server.astro.refusal import RefusalError, impossible
from server.astro.vector import NORTH, Vec, inclined_normal

Place = Literal["apoapsis", "periapsis", "now"]

# Below this eccentricity no place on an orbit is worth waiting for.
ROUND = 1e-5


def circularize(state: State, at: Place | float | None = None, earliest: float | None = None) -> Plan:
    """At a place or a radius; by default at the apoapsis, or at the periapsis of an orbit that leaves the sphere."""
    if isinstance(at, int | float):
        state.body.require_orbit_at(at)
    start = ready(state, earliest)
    there = _at(start, at or ("apoapsis" if start.escape_ut == math.inf else "periapsis"))
    return _level(there, there.body.require_orbit_at(there.position.length))


def capture(
    state: State, body: Body | None = None, apoapsis: float | None = None, earliest: float | None = None
) -> Plan:
    """At the next periapsis round the body, or at once if that has gone by. Circular unless an apoapsis is given."""
    patches = list(coast(ready(state, earliest)))
    # With no body named: the one being passed, else the next one met.
    met = [patch.next_body for patch in patches if patch.ending == "encounter"]
    first = patches[0]
    is_passing = first.start.escape_ut < math.inf and first.orbit.next_periapsis(first.start.ut) < first.start.escape_ut
    body = body or (first.body if is_passing or not met else met[0])
    visits = [patch for patch in patches if patch.body is body]
    if not visits:
        raise impossible(f"The vessel's course does not meet {body}.", "Plan transfer or correct_course first.")
    patch = next((each for each in visits if _reaches_bottom(each)), visits[0])
    ut = patch.orbit.next_periapsis(patch.start.ut)
    if ut < patch.start.escape_ut and patch.orbit.periapsis < patch.body.safe_radius:
        raise impossible(
            f"The periapsis at {body}, {patch.orbit.periapsis - patch.body.radius:.0f} m, is too low for an orbit.",
            "Raise it with correct_course first.",
        )
    there = patch.start.on_conic(ut) if ut <= patch.end_ut else patch.start
    return _level(there, there.body.require_orbit_at(apoapsis or there.position.length))


def set_apoapsis(state: State, radius: float, at: Place | None = None, earliest: float | None = None) -> Plan:
    """By default at the periapsis."""
    state.body.require_orbit_at(radius)
    there = _at(ready(state, earliest), at or "periapsis")
    if radius < there.position.length - 1:
        raise _wrong_side(there, "An apoapsis cannot be below", "set_periapsis")
    return _with_apsis(there, radius)


def set_periapsis(state: State, radius: float, at: Place | None = None, earliest: float | None = None) -> Plan:
    """By default at the apoapsis, or at once if there is none. It may be underground, to come down."""
    if radius <= 0:
        raise impossible(f"That periapsis is past the centre of {state.body}.", "Choose a higher one.")
    start = ready(state, earliest)
    patch = first_patch(start)
    there = _at(start, at or ("apoapsis" if start.orbit.next_apoapsis(start.ut) <= patch.end_ut else "now"))
    if radius > there.position.length + 1:
        raise _wrong_side(there, "A periapsis cannot be above", "set_apoapsis")
    return _with_apsis(there, radius)


def set_period(state: State, period: float, at: Place | None = None, earliest: float | None = None) -> Plan:
    """By default at the periapsis to lengthen it and at the apoapsis to shorten it, which leaves the most room."""
    start, body = ready(state, earliest), state.body
    is_shorter = period < start.orbit.period and start.escape_ut == math.inf
    there = _at(start, at or ("apoapsis" if is_shorter else "periapsis"))
    radius, axis = there.position.length, math.pow(body.mu, 1 / 3) * math.pow(max(period, 0) / math.tau, 2 / 3)
    if body.safe_radius <= 2 * axis - radius < min(body.sphere, 1e16):
        plan = Plan.burn(there, there.velocity.unit * math.sqrt(body.mu * (2 / radius - 1 / axis)) - there.velocity)
        if plan.after.orbit.periapsis >= body.safe_radius and plan.after.orbit.apoapsis < body.sphere:
            return plan
    least, most = (period_of(body.mu, (radius + far) / 2) for far in (body.safe_radius, min(body.sphere, 1e16)))
    raise impossible(
        f"No burn there gives a period of {period:.7g} s and a safe orbit of {body}.",
        f"One burn gives from about {least:.0f} to {most:.0f} s.",
    )


def set_inclination(state: State, inclination: float, earliest: float | None = None) -> Plan:
    """At the cheaper crossing of the equator."""
    start = ready(state, earliest)
    options = [
        _into_plane(there, inclined_normal(there.position.unit, inclination, side))
        for there in _crossings(start, NORTH)
        for side in (1, -1)
    ]
    return min(options, key=lambda plan: round(plan.delta_v, 1))


def match_plane(state: State, normal: Vec, earliest: float | None = None) -> Plan:
    options = [_into_plane(there, normal) for there in _crossings(ready(state, earliest), normal)]
    return min(options, key=lambda plan: round(plan.delta_v, 1))


def velocity_with_apsis(state: State, radius: float, normal: Vec, climb: float) -> Vec | None:
    """The velocity in a plane, with a given rate of climb, that puts an apsis at a radius."""
    here, up = state.position.length, state.position.unit
    if abs(here - radius) < 1e-3:
        return None
    square = (climb * climb + 2 * state.body.mu * (1 / radius - 1 / here)) / ((here / radius) ** 2 - 1)
    return up * climb + normal.cross(up) * math.sqrt(square) if square > 0 else None


def cheapest_with_apsis(state: State, radius: float, normal: Vec) -> Vec | None:
    def cost(climb: float) -> float:
        velocity = velocity_with_apsis(state, radius, normal, climb)
        return (velocity - state.velocity).length if velocity else math.inf

    now = state.velocity.dot(state.position.unit)
    reach = min(cost(now), cost(0))
    if reach == math.inf:
        return None
    return velocity_with_apsis(state, radius, normal, least_sampled(cost, now - reach, now + reach, 9))


def _reaches_bottom(patch: Patch) -> bool:
    return patch.ending in ("atmosphere", "impact") or patch.orbit.next_periapsis(patch.start.ut) <= patch.end_ut


def _with_apsis(there: State, radius: float) -> Plan:
    velocity = cheapest_with_apsis(there, radius, there.orbit.normal)
    return Plan.burn(there, velocity - there.velocity) if velocity else _level(there, radius)


def _level(there: State, opposite: float) -> Plan:
    """Makes this place one apsis, with the other at the given radius."""
    radius = there.position.length
    speed = math.sqrt(2 * there.body.mu * opposite / (radius * (radius + opposite)))
    return Plan.burn(there, there.orbit.normal.cross(there.position.unit) * speed - there.velocity)


def _at(start: State, place: Place | float) -> State:
    orbit, name = start.orbit, place if isinstance(place, str) else "such altitude"
    if isinstance(place, str):
        if place == "now" or orbit.eccentricity < ROUND:
            return start
        ut = orbit.next_apoapsis(start.ut) if place == "apoapsis" else orbit.next_periapsis(start.ut)
    else:
        ut = min(orbit.next_at_radius(place, start.ut, rising=way) for way in (True, False))
        if ut == math.inf and abs(start.position.length - place) < 1:
            return start
        if not orbit.periapsis <= place <= orbit.apoapsis:
            raise never_crosses(start, place)
    if ut >= start.escape_ut or first_patch(start, ut).next_body:
        raise impossible(f"The vessel comes to no {name} round {start.body}.", "Burn at another place, such as now.")
    return advance(start, ut)


def never_crosses(state: State, radius: float) -> RefusalError:
    orbit, body = state.orbit, state.body
    is_above = radius > orbit.apoapsis
    apsis, nearest = ("apoapsis", orbit.apoapsis) if is_above else ("periapsis", orbit.periapsis)
    return impossible(
        f"circularize is one burn, where the orbit crosses the altitude. This one never comes to "
        f"{radius - body.radius:.0f} m: its {apsis} is {nearest - body.radius:.0f} m.",
        f"In a mission, give the step orbit that altitude. By hand, use set_{apsis} first, then circularize there.",
    )


def _crossings(start: State, normal: Vec) -> list[State]:
    line = normal.cross(start.orbit.normal)
    if line.length < 1e-9:
        return [_at(start, "apoapsis") if first_patch(start).ending is None else start]
    end = first_patch(start).end_ut
    crossings = (start.orbit.next_towards(way, start.ut) for way in (line, -line))
    times = sorted(ut for ut in crossings if ut <= end)
    if not times:
        raise impossible("The vessel does not cross that plane on this orbit.", "Get into a closed orbit first.")
    return [start.on_conic(ut) for ut in times]


def _into_plane(there: State, normal: Vec) -> Plan:
    up = there.position.unit
    level = there.velocity.across(up)
    return Plan.burn(there, normal.cross(up).unit * level.length - level)


def _wrong_side(there: State, rule: str, other_goal: str) -> Exception:
    altitude = there.position.length - there.body.radius
    return impossible(f"{rule} the burn's own altitude, {altitude:.0f} m.", f"Use {other_goal} first.")
