"""When to leave the ground. A wait there runs at full warp, where low orbit allows little."""

import math
from collections.abc import Sequence
from functools import partial

from server.astro.conics import State
from server.astro.numeric import spread
from server.astro.refusal import RefusalError
from server.astro.vector import NORTH, Vec
from server.itinerary.lookahead import (
    Outbound,
    departure_to_climb_for,
    meeting_to_climb_for,
    take_off_ut,
    wait_for_spin,
)
from server.itinerary.steps import Orbit, Step
from server.mission.pilot import Pilot
from server.planning.take_off import shortfall_to_orbit
from server.wire.guidance import GuidanceOptions

# Off a target's plane by no more than this, it is not worth waiting for the plane to come overhead.
IN_PLANE = math.radians(0.3)

# In radii of a low orbit: under this apoapsis a target is waited for, until it is well placed along its orbit too.
LOW_TARGET = 1.05

# How much farther off the plane that wait may leave the site, and how far ahead of the target the climb is to end.
WORTH_A_PHASE = math.radians(1)
LEAD_ANGLE = math.radians(12)

# The share of its burn's time by which a climb through air falls behind a vessel in orbit.
LAG_IN_AIR = 0.8

# The times in a day at which that is looked for, and the seconds that stand for a day on a body that hardly turns.
PLANE_SAMPLES = 1441
LONGEST_DAY = 1e7

# The same for the plane of a departure, and the seconds that a climb must leave before that.
WAY_OUT_SAMPLES = 91
CLIMB_AND_LAP = 3600.0

# The share of its charge that a vessel should take off with, and how often in a day that is looked at.
CHARGED = 0.5
LOOKS_A_DAY = 12

# Passes under a plane that are waited for. One of any two comes by day.
MOST_NODES = 3


def require_fuel_for(step: Orbit, pilot: Pilot) -> None:
    """A landing may have cost more than the check foresaw, and a climb that is cut short ends in a crash."""
    if pilot.is_forced or pilot.state().situation == "PRELAUNCH":
        return
    shortfall = shortfall_to_orbit(pilot.call, step, GuidanceOptions())
    if shortfall is not None:
        hint = "It is still on the ground. Refuel it, or replace the steps with force: true to lift off all the same."
        raise RefusalError("not_enough_delta_v", shortfall, hint)


def wait_for_window(pilot: Pilot, later: Sequence[Step]) -> int | None:
    """If the next journey is to another planet. Returns the seconds waited, if any."""
    vessel = pilot.vessel()
    state = vessel.state
    ut = take_off_ut(state.body, state.ut, later, pilot.system, vessel.acceleration_after)
    if ut is None:
        return None
    pilot.wait_until(ut)
    _wait_for_charge(pilot, abs(state.body.rotation_period))
    return round(pilot.look().ut - state.ut)


def wait_for_plane(pilot: Pilot, later: Sequence[Step]) -> float | None:
    """If the next step meets a vessel here, or leaves for another planet: waits, and gives the inclination to fly."""
    state = pilot.vessel().state
    if outbound := departure_to_climb_for(state.body, state.ut, later, pilot.system):
        return _wait_for_way_out(pilot, state, outbound)
    meeting = meeting_to_climb_for(later)
    if meeting is None:
        return None
    target = pilot.course_of(meeting.target)
    if target.body is not state.body:
        return None
    normal = target.orbit.normal
    miss = partial(_off_plane, state, normal)
    ut, near_enough = _next_pass(state, normal)
    if target.orbit.apoapsis < LOW_TARGET * state.body.low_orbit:
        in_phase = _times_in_phase(state, target, ut, pilot.vessel().burn_time(target.velocity.length))
        ut = next((each for each in sorted(in_phase, key=miss) if miss(each) <= near_enough + WORTH_A_PHASE), ut)
    pilot.wait_until(ut)
    up = _overhead(state, ut)
    return _inclination(normal.across(up).unit, up)


def wait_for_node(pilot: Pilot, normal: Vec) -> float:
    """Until the site is in that plane with the batteries charged. Gives the inclination to fly."""
    for _ in range(MOST_NODES):
        state = pilot.vessel().state
        ut, _ = _next_pass(state, normal)
        pilot.wait_until(ut)
        if _is_charged(pilot):
            break
        _wait_for_charge(pilot, abs(state.body.rotation_period))
    up = pilot.vessel().state.position.unit
    return _inclination(normal.across(up).unit, up)


def _next_pass(grounded: State, normal: Vec) -> tuple[float, float]:
    """When the site next comes near enough to a plane, and how near that is."""
    miss = partial(_off_plane, grounded, normal)
    day = min(abs(grounded.body.rotation_period), LONGEST_DAY)
    times = spread(grounded.ut, grounded.ut + day, PLANE_SAMPLES)
    near_enough = max(min(map(miss, times)) + IN_PLANE / 3, IN_PLANE)
    return next(ut for ut in times if miss(ut) <= near_enough), near_enough


def _off_plane(grounded: State, normal: Vec, ut: float) -> float:
    return abs(_overhead(grounded, ut).dot(normal))


def _times_in_phase(grounded: State, target: State, near: float, burn_time: float) -> list[float]:
    """The two about that time, from now on, at which a climb would end a little ahead of a target in a low orbit.

    It cannot go lower to catch up, so from behind it would have to let the target gain nearly a whole lap.
    """
    orbit = target.orbit
    lag = burn_time * (LAG_IN_AIR if grounded.body.air_depth else 1 / 2)
    behind = math.tau * lag / orbit.period + LEAD_ANGLE

    def seconds_to_go(ut: float) -> float:
        place, site = target.on_conic(ut).position, _overhead(grounded, ut)
        angle = math.atan2(place.cross(site).dot(orbit.normal), place.dot(site))
        return (angle - behind) / math.tau * orbit.period

    first = near + seconds_to_go(near) % orbit.period
    # The site turns meanwhile.
    times = (ut + math.remainder(seconds_to_go(ut), orbit.period) for ut in (first - orbit.period, first))
    return [ut for ut in times if ut >= grounded.ut]


def _wait_for_way_out(pilot: Pilot, grounded: State, outbound: Outbound) -> float:
    """Until the plane that holds the site and the way out is the least inclined."""
    latest = max(grounded.ut, min(grounded.ut + wait_for_spin(grounded.body), outbound.ut - CLIMB_AND_LAP))
    ut = max(
        spread(grounded.ut, latest, WAY_OUT_SAMPLES), key=lambda ut: outbound.plane_through(_overhead(grounded, ut)).z
    )
    pilot.wait_until(ut)
    up = _overhead(grounded, ut)
    return _inclination(outbound.plane_through(up), up)


def _inclination(plane: Vec, up: Vec) -> float:
    """As guidance takes it: in degrees, and negative for a climb to the south."""
    northward = plane.cross(up).z
    return math.copysign(math.degrees(plane.angle_to(NORTH)), northward)


def _overhead(grounded: State, ut: float) -> Vec:
    return grounded.position.unit.turned(NORTH, math.tau * (ut - grounded.ut) / grounded.body.rotation_period)


def _wait_for_charge(pilot: Pilot, day: float) -> None:
    """A wait that ends at night may have drained the batteries."""
    for _ in range(LOOKS_A_DAY):
        if _is_charged(pilot):
            return
        pilot.wait_until(pilot.state().ut + day / LOOKS_A_DAY)


def _is_charged(pilot: Pilot) -> bool:
    charge = pilot.state().resources.get("ElectricCharge")
    return charge is None or charge.amount >= CHARGED * charge.capacity
